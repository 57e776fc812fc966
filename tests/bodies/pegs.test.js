import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';

const crates = { capacity: 100, bodies: 1, contact: 'solid', radius: 0.05 };
const crate = { shape: 'box', size: [1, 1] };

/** How far a point is from a crate's centre, along whichever of its axes that is more. */
function reachOf(body, x, y) {
  const [c, s, dx, dy] = [Math.cos(body.angle), Math.sin(body.angle), x - body.x, y - body.y];
  return Math.max(Math.abs(c * dx + s * dy), Math.abs(c * dy - s * dx));
}

describe.each([30, 100, 1000])('at %f m/s', (speed) => {
  test.each([
    ['a crate that hits a peg', 0],
    ['a crate that a peg hits', -speed],
  ])('%s keeps it outside, and takes the blow', async (_, pegSpeed) => {
    const random = createRandom(5);
    for (let trial = 0; trial < 12; trial++) {
      const peg = { shape: 'circle', center: [0, 0], radius: 0.02, velocity: [pegSpeed, 0] };
      const world = await createWorld({ groups: { crates }, colliders: { peg } });
      const body = world.groups.crates.addBody({
        region: crate,
        position: [-1 - random(), 0.2 * random() - 0.1],
        angle: trial % 2 ? 0.4 * random() - 0.2 : 0,
        velocity: [speed + pegSpeed, 0],
      });
      while (world.tick < 10) {
        world.step();
        // The centres of its outer row are at 0.45.
        expect(reachOf(body, pegSpeed * world.time, 0), `trial ${trial}`).toBeGreaterThan(0.45);
      }
      expect(body.vx - pegSpeed, `trial ${trial}`).toBeLessThan(speed / 2);
    }
  });

  test('a bouncing plank stays in a turning container', async () => {
    const drum = { shape: 'box', center: [0, 0], size: [3, 3], container: true, spin: 20 };
    const peg = { shape: 'circle', center: [0.7, 0], radius: 0.02 };
    const world = await createWorld({
      groups: { crates: { ...crates, restitution: 0.9, friction: 0.3 } },
      colliders: { drum, peg },
    });
    const group = world.groups.crates;
    const region = { shape: 'box', size: [0.6, 0.2] };
    const { particles } = group.addBody({ region, velocity: [speed, speed / 10], spin: 50 });
    while (world.tick < 120) {
      world.step();
      const pose = { x: 0, y: 0, angle: 20 * world.time };
      for (const i of particles) expect(reachOf(pose, group.x[i], group.y[i])).toBeLessThan(1.46);
    }
  });
});
