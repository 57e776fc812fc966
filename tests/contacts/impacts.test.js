import fc from 'fast-check';
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { energy, list, momentum, plane, solids, walledBox } from './solids.js';

const between = (min, max) => fc.double({ min, max, noNaN: true });

test.each(['f32', 'f64'])('an oblique impact follows the impulse law in %s', async (precision) => {
  const { world, discs } = await solids({ capacity: 2 }, { precision });
  const impacts = fc.record({
    restitution: between(0.05, 1),
    offset: between(-0.9, 0.9),
    speed: between(0.3, 20),
    mass: between(0.01, 100),
    radius: between(0.05, 0.5),
  });
  fc.assert(
    fc.property(impacts, ({ restitution, offset, speed, mass, radius }) => {
      discs.clear();
      discs.set({ restitution });
      const reach = radius + 0.05;
      const normal = [Math.sqrt(1 - offset ** 2), offset];
      const a = discs.spawn(-normal[0] * reach - 0.037 * speed, -normal[1] * reach, speed, 0);
      const b = discs.spawn(0, 0, 0, 0, { radius, mass });
      world.step(5);
      const impulse = ((1 + restitution) * speed * normal[0]) / (1 + 1 / mass);
      const [i, j] = [discs.slotOf(a), discs.slotOf(b)];
      const errors = [
        discs.vx[i] - (speed - impulse * normal[0]),
        discs.vy[i] + impulse * normal[1],
        discs.vx[j] - (impulse * normal[0]) / mass,
        discs.vy[j] - (impulse * normal[1]) / mass,
      ];
      expect(Math.hypot(...errors)).toBeLessThan(0.002 * speed);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('an inelastic pair moves on together', async () => {
  const { world, discs } = await solids();
  discs.spawn(-0.3, 0, 4, 0);
  discs.spawn(0, 0, 0, 0, { mass: 3 });
  world.step(30);
  for (const { vx } of list(discs)) expect(vx).toBeCloseTo(1, 3);
});

test.each([3, 5, 8])('%d touching inelastic discs move on together', async (count) => {
  const { world, discs } = await solids();
  discs.spawn(-0.13, 0, 2, 0);
  for (let k = 0; k < count - 1; k++) discs.spawn(0.1 * k, 0, 0, 0);
  world.step(30);
  for (const { vx } of list(discs)) expect(Math.abs(vx - 2 / count)).toBeLessThan(0.02 * 2);
});

test.each([
  { resting: 1, falling: 1, mass: 1 },
  { resting: 1, falling: 1, mass: 20 },
  { resting: 0, falling: 3, mass: 1 },
])('inelastic discs that land in a stack do not bounce: %o', async ({ resting, falling, mass }) => {
  const colliders = { floor: plane([0, 0], [0, 1]) };
  const { world, discs } = await solids({}, { gravity: [0, -9.81], colliders });
  for (const drop of [1, 1.013, 1.04]) {
    discs.clear();
    if (resting) discs.spawn(0, 0.05, 0, 0);
    for (let k = 0; k < falling; k++)
      discs.spawn(0, drop + 0.1 * (resting + k + 0.5), 0, 0, { mass });
    for (let tick = 0; tick < 60; tick++) {
      world.step();
      // They land at 4.4 m/s.
      expect(Math.max(...list(discs).map(({ vy }) => vy))).toBeLessThan(0.05 * 4.4);
    }
  }
});

test('an impact between rolling discs keeps their angular momentum, and stops their rims slipping', async () => {
  const attributes = ['radius', 'mass', 'spin'];
  const { world, discs } = await solids({ attributes, friction: 1, restitution: 0.5 });
  discs.spawn(-0.2, 0, 2, 0, { spin: 12 });
  discs.spawn(0, 0, 0, 0);
  world.step(10);
  // The rims slip at 0.6 m/s. An impulse J along them changes that by 3 J for each disc.
  expect([...discs.vy.subarray(0, 2)]).toEqual([expect.closeTo(-0.1, 3), expect.closeTo(0.1, 3)]);
  expect([...discs.spin.subarray(0, 2)]).toEqual([expect.closeTo(8, 2), expect.closeTo(-4, 2)]);
});

test('a disc rolls down a fixed one at the speed that its fall gives', async () => {
  const attributes = ['radius', 'mass', 'spin'];
  const { world, discs } = await solids({ attributes, friction: 50 }, { gravity: [0, -9.81] });
  discs.pin(discs.spawn(0, 0, 0, 0, { radius: 0.95 }));
  discs.spawn(Math.sin(0.02), Math.cos(0.02), 0, 0);
  while (discs.y[1] > 0.7) world.step();
  // A uniform disc has a third of its energy in its spin.
  const speed = Math.hypot(discs.vx[1], discs.vy[1]);
  expect(speed / Math.sqrt((4 / 3) * 9.81 * (1 - discs.y[1]))).toBeCloseTo(1, 1);
  expect((-discs.spin[1] * 0.05) / speed).toBeCloseTo(1, 1);
});

test('solids that cross many radii in a substep gain no energy', async () => {
  const group = { restitution: 0.95, friction: 0.3 };
  const { world, discs } = await solids(group, { substeps: 4, colliders: walledBox(1) });
  const random = createRandom(15);
  for (const speed of [100, 1000, 10_000]) {
    discs.clear();
    for (let i = 0; i < 32; i++)
      discs.spawn(0.3 + 0.4 * random(), 0.3 + 0.4 * random(), speed * random(), speed * random());
    const start = energy(discs);
    for (let tick = 0; tick < 10; tick++) {
      world.step();
      expect(energy(discs)).toBeLessThan(start);
    }
  }
});

test('two groups meet with their mean restitution', async () => {
  const solid = { capacity: 1, contact: 'solid', radius: 0.1 };
  const world = await createWorld({
    groups: { clay: solid, rubber: { ...solid, restitution: 0.8 } },
  });
  world.groups.clay.spawn(-0.3, 0, 1, 0);
  world.groups.rubber.spawn(0.3, 0, -1, 0);
  world.step(30);
  expect(world.groups.rubber.vx[0]).toBeCloseTo(0.4, 4);
});

test('a sliding impact loses the tangential speed that Coulomb allows', async () => {
  const { world, discs } = await solids({ friction: 0.1, restitution: 0.5 });
  discs.spawn(-0.1 - 0.052, -0.052, 1, 1);
  discs.spawn(0, 0, 0, 0);
  world.step(10);
  const impulse = 1.5 / 2;
  expect(discs.vx[1]).toBeCloseTo(impulse, 3);
  expect(discs.vy[1]).toBeCloseTo(0.1 * impulse, 3);
});

/** Discs of radii up to ten to one, apart, and flying toward the middle. */
async function cloud(group, seed) {
  const { world, discs } = await solids(group);
  const random = createRandom(seed);
  const placed = [];
  while (placed.length < 300) {
    const radius = placed.length < 5 ? 0.3 : 0.03 + 0.04 * random();
    const [x, y] = [6 * random() - 3, 6 * random() - 3];
    if (placed.some((p) => Math.hypot(p.x - x, p.y - y) < p.radius + radius)) continue;
    placed.push({ x, y, radius });
    discs.spawn(x, y, 1 - 2 * x + random(), -2 * y + random(), { radius, mass: 400 * radius ** 2 });
  }
  return { world, discs };
}

test.each([
  { restitution: 0, friction: 0 },
  { restitution: 0.5, friction: 0.6 },
  { restitution: 1, friction: 0 },
  { restitution: 1, friction: 1 },
])('a collapsing cloud keeps its momentum and gains no energy: %o', async (group) => {
  const { world, discs } = await cloud(group, 1);
  const before = momentum(discs);
  const start = energy(discs);
  for (let tick = 0; tick < 120; tick++) {
    world.step();
    expect(energy(discs)).toBeLessThan(start * 1.0001);
  }
  const scale = Math.sqrt(2 * start * list(discs).reduce((sum, { m }) => sum + m, 0));
  const [px, py] = momentum(discs);
  expect(Math.hypot(px - before[0], py - before[1])).toBeLessThan(1e-5 * scale);
});

test('a thin elastic gas keeps its energy', async () => {
  const { world, discs } = await solids({ restitution: 1, contactEvents: true });
  const random = createRandom(2);
  for (let i = 0; i < 400; i++)
    discs.spawn((i % 20) * 0.4, Math.floor(i / 20) * 0.4, 4 * random() - 2, 4 * random() - 2);
  const start = energy(discs);
  let impacts = 0;
  for (let tick = 0; tick < 120; tick++) {
    world.step();
    impacts += world.events.count;
  }
  expect(impacts).toBeGreaterThan(300);
  expect(energy(discs) / start).toBeGreaterThan(0.99);
  expect(energy(discs) / start).toBeLessThan(1.0001);
});

test('a head-on pair meets at any speed up to the sum of the radii in a substep', async () => {
  const { world, discs } = await solids({ restitution: 1 }, { substeps: 10 });
  const limit = 0.1 / (world.dt / 10);
  fc.assert(
    fc.property(between(0.01, 0.99), between(0, 1), (share, phase) => {
      discs.clear();
      const speed = (share * limit) / 2;
      const start = 0.051 + speed * world.dt * phase;
      const left = discs.spawn(-start, 0, speed, 0);
      discs.spawn(start, 0, -speed, 0);
      world.step(3);
      expect(discs.vx[discs.slotOf(left)] / speed).toBeCloseTo(-1, 3);
    }),
    { seed: 4 },
  );
});

test('groups meet only if each lists the other', async () => {
  const solid = { capacity: 2, contact: 'solid', radius: 0.1, restitution: 1 };
  const world = await createWorld({
    groups: { ghosts: { ...solid, meets: 'ghosts' }, rocks: solid },
  });
  const { ghosts, rocks } = world.groups;
  ghosts.spawn(-1, 0, 1, 0);
  rocks.spawn(0, 0, 0, 0);
  ghosts.spawn(1, 0, 0, 0);
  world.step(150);
  expect([rocks.x[0], rocks.vx[0]]).toEqual([0, 0]);
  expect(ghosts.vx[1]).toBeCloseTo(1, 5);
});

test('an impact is one event, with its place, normal, speed and tags', async () => {
  const { world, discs } = await solids({ attributes: ['tag'], contactEvents: true });
  const reader = world.events.reader();
  const a = discs.spawn(-0.51, 2, 3, 0, { tag: 7 });
  const b = discs.spawn(0, 2, 0, 0, { tag: 9 });
  world.step(30);
  const event = reader.next();
  expect(event.type).toBe('contact');
  expect(event.tick).toBe(Math.ceil(0.41 / 3 / world.dt));
  expect([event.particle, event.tag, event.otherParticle, event.otherTag]).toEqual([a, 7, b, 9]);
  expect([event.normalX, event.normalY]).toEqual([-1, 0]);
  expect(event.speed).toBeCloseTo(3, 4);
  expect(event.x).toBeCloseTo(-0.05, 2);
  expect(event.y).toBeCloseTo(2, 5);
  expect(reader.next()).toBeFalsy();
});

test('solids that are spawned or put overlapping report one touch', async () => {
  const { world, discs } = await solids({ contactEvents: true });
  const reader = world.events.reader();
  const touches = () => {
    world.step(3);
    const pairs = [];
    for (let event = reader.next(); event; event = reader.next())
      pairs.push([event.particle, event.otherParticle].sort());
    return pairs;
  };
  const [a, b, c] = [0, 0.03, 5].map((x) => discs.spawn(x, 0, 0, 0));
  expect(touches()).toEqual([[a, b]]);
  expect(touches()).toEqual([]);
  discs.teleport(c, discs.x[1] + 0.05, 0);
  expect(touches()).toContainEqual([b, c]);
});
