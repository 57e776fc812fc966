// A game of solids and a rope, whose motion a new solver changes. Input 0 sets off a blast.
import { explode } from 'fourbeat';

export const version = 'heap 1';
export const inputCount = 2;

export const scene = {
  gravity: [0, -9.81],
  user: 1,
  groups: {
    sand: { capacity: 60, contact: 'solid', radius: 0.05, friction: 0.4, restitution: 0.3 },
    rope: { capacity: 8, links: 8 },
  },
  colliders: { tray: { shape: 'box', center: [0, 1], size: [1.2, 2], container: true } },
  contents: {
    heap: {
      kind: 'fill',
      group: 'sand',
      region: { shape: 'box', center: [0, 0.5], size: [0.7, 0.7] },
      jitter: 0.2,
    },
    line: {
      kind: 'rope',
      group: 'rope',
      from: [0, 1.8],
      to: [0.5, 1.8],
      segments: 5,
      pin: 'start',
    },
  },
};

export function update(world, [[aim, fires]]) {
  if (fires) explode(world.groups.sand, aim / 3141 - 0.5, 0, 0.5, 2);
  world.user[0] += world.groups.sand.y[0];
}
