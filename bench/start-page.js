import { createWorld } from '../dist/index.js';

const SCENE = {
  gravity: [0, -9.81],
  groups: { sparks: { capacity: 10_000, restitution: 0.5 } },
  colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
  emitters: { fountain: { group: 'sparks', position: [0, 1], rate: 5000, speed: 5, lifetime: 2 } },
};

/** Milliseconds from `createWorld` to the end of the first tick, for each of twenty worlds. */
export async function timeStarts() {
  const times = [];
  while (times.length < 20) {
    const start = performance.now();
    (await createWorld(SCENE)).step();
    times.push(performance.now() - start);
  }
  return times;
}
