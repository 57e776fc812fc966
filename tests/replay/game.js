// A small game for the tests. Each player steers a cannon and fires balls, and scores for each ball
// that expires. Input 0 is the aim in thousandths of a radian, and input 1 fires.
// The stored sample replays are of this game, so its rules must stay as they are.
import { cos, sin } from 'fourbeat';

export const version = 'cannons 1';
export const inputCount = 2;

export const scene = {
  gravity: [0, -9.81],
  user: 5,
  groups: {
    balls: { capacity: 48, radius: 0.1, restitution: 0.6, attributes: ['tag'], deathEvents: true },
    dust: { capacity: 16, drag: 1 },
  },
  colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
  emitters: { dust: { group: 'dust', position: [0, 2], rate: 20, speed: [1, 3], lifetime: 0.5 } },
};

export function setup(world) {
  world.user[4] = world.random();
}

export function update(world, inputs) {
  for (let i = 0; i < world.events.count; i++) world.user[world.events.at(i).tag] += 1;
  for (let player = 0; player < inputs.length; player++) {
    const angle = inputs[player][0] / 1000;
    world.user[4] = (world.user[4] * 31 + inputs[player][0] * (player + 1)) % 65521;
    if (!inputs[player][1]) continue;
    const speed = 4 + world.random();
    const options = { lifetime: 0.6, tag: player % 4 };
    world.groups.balls.spawn(player, 0.5, speed * cos(angle), speed * sin(angle), options);
  }
}

/** What a player does on a tick: holds an aim for a while, and now and then fires. */
export function inputAt(player, tick) {
  return [(((tick >> 3) + 1) * (player + 3) * 421) % 3141, (tick + player) % 11 === 0 ? 1 : 0];
}
