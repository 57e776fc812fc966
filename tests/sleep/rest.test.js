import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import {
  awakeIn,
  bed,
  fallAsleep,
  farthest,
  placesOf,
  pour,
  RADIUS,
  slotsOf,
  topSpeed,
  VARIANTS,
} from './beds.js';

/** Steps, and returns the greatest speed seen. */
function watch(world, group, ticks) {
  let top = 0;
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
    top = Math.max(top, topSpeed(group));
  }
  return top;
}

describe.each(VARIANTS)('in $name', (variant) => {
  const radius = RADIUS * variant.unit;

  test('a deep pile sleeps, stays put, and wakes in part or whole with no jolt', async () => {
    const made = await bed(variant, { drag: 1, contactEvents: true });
    const { world, discs, at, unit } = made;
    pour(made, 6, 120);
    fallAsleep(world);
    const places = placesOf(discs);
    expect(watch(world, discs, 300)).toBe(0);
    expect(farthest(discs, places)).toBe(0);
    const resting = world.substeps;

    const feeler = { shape: 'circle', center: at(0.3, 3), radius: 0.1 * unit, response: 'sense' };
    const sensor = world.addCollider(feeler);
    world.step();
    expect(awakeIn(discs)).toBeGreaterThan(0);
    expect(awakeIn(discs)).toBeLessThan(discs.count / 2);
    expect(world.substeps).toBeGreaterThan(resting);
    expect(watch(world, discs, 60)).toBeLessThan(radius);
    sensor.remove();
    world.step();
    fallAsleep(world);

    discs.set({ drag: 0 });
    world.step();
    expect(awakeIn(discs)).toBe(discs.count);
    expect(world.events.count).toBe(0);
    expect(watch(world, discs, 60)).toBeLessThan(radius);
    expect(farthest(discs, places)).toBeLessThan(0.1 * radius);
  });

  test('a chain under a heavy load wakes with no jolt', async () => {
    const group = { contact: 'none', links: 20, drag: 4, capacity: 21 };
    const { world, discs, at } = await bed(variant, group, { colliders: {} });
    const chain = discs.addRope({ from: at(0, 4), to: at(0, 0), segments: 20 });
    discs.pin(chain.particles[0]);
    discs.mass[20] = 1000;
    fallAsleep(world);
    world.step(1200);
    const resting = world.substeps;
    discs.set({ friction: 0.1 });
    world.step();
    expect(world.substeps).toBeGreaterThan(resting);
    expect(watch(world, discs, 30)).toBeLessThan(0.1 * radius);
    expect(awakeIn(discs)).toBe(21);
  });
});

test('a stream at one end of a pile leaves the other end asleep', async () => {
  const made = await bed({}, { friction: 0.2, drag: 1 });
  const { world, discs } = made;
  pour(made, 100, 8);
  fallAsleep(world);
  const far = slotsOf(discs).filter((slot) => discs.x[slot] > 6);
  for (let tick = 0; tick < 240; tick++) {
    if (tick % 8 === 0) discs.spawn(0.5 + tick / 1000, 1.5, 0, -1);
    world.step();
    expect(far.every((slot) => discs.asleepAt(slot))).toBe(true);
  }
});

test('with sleep off nothing sleeps', async () => {
  const { world, discs } = await bed({}, {}, { sleep: false });
  discs.spawn(0, RADIUS);
  world.step(120);
  expect(discs.asleepAt(0)).toBe(false);
});

test('a sleep that is no flag is refused by name', async () => {
  await expect(createWorld({ sleep: 'yes' })).rejects.toThrow(/sleep.*yes/s);
});

test.each(['f32', 'f64'])('sleep takes at most 24 bytes a slot in %s', async (precision) => {
  const capacity = 2 ** 17 + 256;
  const groups = { discs: { capacity, contact: 'solid', radius: 1 } };
  const [on, off] = await Promise.all(
    [true, false].map((sleep) => createWorld({ precision, sleep, groups })),
  );
  expect((on.byteLength - off.byteLength) / capacity).toBeLessThanOrEqual(24);
});
