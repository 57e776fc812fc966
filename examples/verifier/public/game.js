// The rules, which the page and the server both run. The one input is the aim, in milliradians.
import { sin } from 'fourbeat';

export const version = 1;
export const players = 1;
export const inputCount = 1;

export const TICKS = 300;
/** Places in `world.user`. */
export const [SCORE, PHASE] = [0, 1];

export const scene = {
  gravity: [0, -9.81],
  user: 2,
  groups: { drops: { capacity: 1000, radius: 0.04, restitution: 0.3, deathEvents: true } },
  colliders: {
    floor: { shape: 'plane', point: [0, 0], normal: [0, 1] },
    ball: { shape: 'circle', center: [7, 2.5], radius: 0.5, response: 'kill' },
  },
  emitters: {
    hose: {
      group: 'drops',
      position: [0, 0.5],
      rate: 400,
      speed: [10.5, 11.5],
      angle: [-0.04, 0.04],
      lifetime: 2,
    },
  },
};

export function setup(world) {
  world.user[PHASE] = 6 * world.random();
}

export function update(world, [[aim]]) {
  const { events, user } = world;
  for (let i = 0; i < events.count; i++) if (events.at(i).cause === 'collided') user[SCORE]++;
  // Inputs come from the player's machine, so the rules hold them to what is allowed.
  world.emitters.hose.moveTo(0, 0.5, Math.min(Math.max(aim, 0), 1500) / 1000);
  // The package's sine gives the same bits in every engine, and Math.sin does not.
  world.colliders.ball.moveTo(7, 2.5 + 1.5 * sin(2 * world.time + user[PHASE]));
}
