import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { particlesOf } from './slots.js';

const YEAR = 365 * 86_400 * 60;

// Billions of ticks take too long to run, so these tests set the counters as that many would leave them.

test.each([YEAR, 2 ** 32 - 50, 2 ** 45])('lifetimes are exact from tick %i', async (tick) => {
  const world = await createWorld({ groups: { p: { capacity: 101 } } });
  const { p } = world.groups;
  world.engine.world.tick = tick;
  const immortal = p.spawn(0, 0);
  for (let k = 1; k <= 100; k++) p.spawn(0, 0, 0, 0, { lifetime: k / 60 });
  for (let k = 1; k < 100; k++) {
    world.step();
    expect(p.count).toBe(101 - k);
    expect(p.ageAt(100)).toBeCloseTo(k / 60, 6);
  }
  world.step();
  expect(particlesOf(p).map(({ id }) => id)).toEqual([immortal]);
});

test.each([3, 70_000])(
  'ids pass 2³² and 2³² laps of a ring of %i without repeating',
  async (capacity) => {
    const world = await createWorld({ groups: { p: { capacity } } });
    const { p } = world.groups;
    for (const lap of [Math.floor(2 ** 32 / capacity), 2 ** 32 - 1]) {
      p.clear();
      Object.assign(p.record, { lap, cursor: capacity - 1 });
      const first = (lap + 1) * capacity - 1;
      const ids = [0, 1, 2].map(() => p.spawn(0, 0));
      expect(ids).toEqual([first, first + 1, first + 2]);
      world.restore(world.snapshot());
      expect(ids.map((id) => p.slotOf(id))).toEqual([capacity - 1, 0, 1]);
      expect(p.slotOf((first + 1) % (2 ** 32 * capacity) === 0 ? 0 : first + 1 - capacity)).toBe(
        -1,
      );
    }
  },
);

test.each([0.5, 90, 1000, 7777])(
  'after a year at %f a second, births fall as in the first seconds',
  async (rate) => {
    const e = { group: 'p', rate, speed: 1, angle: 0, lifetime: 2 };
    const scene = { precision: 'f64', groups: { p: { capacity: 16_000 } }, emitters: { e } };
    const [young, old] = [await createWorld(scene), await createWorld(scene)];
    const births = (rate * YEAR) / 60;
    old.engine.world.tick = YEAR;
    Object.assign(old.emitters.e.record, {
      age: YEAR,
      emitted: births,
      streamed: births,
      due: births,
    });
    for (let tick = 1; tick <= 300; tick++) {
      young.step();
      old.step();
      expect(old.emitters.e.emitted - births).toBe(Math.floor((rate * tick) / 60));
      expect(old.groups.p.count).toBe(young.groups.p.count);
    }
    const expected = particlesOf(young.groups.p);
    const errors = particlesOf(old.groups.p).map(({ x }, i) => Math.abs(x - expected[i].x));
    expect(Math.max(...errors)).toBeLessThan(1e-7);
  },
);

test('an emitter really run past 2³² births counts each, and does not repeat its numbers', async () => {
  const e = { group: 'p', rate: 2 ** 30, speed: [0, 1], angle: 0 };
  const world = await createWorld({ dt: 1, groups: { p: { capacity: 64 } }, emitters: { e } });
  world.step();
  const early = [...world.groups.p.vx];
  world.step(4);
  expect(world.emitters.e.emitted).toBe(5 * 2 ** 30);
  expect(early.filter((speed) => world.groups.p.vx.includes(speed))).toEqual([]);
});
