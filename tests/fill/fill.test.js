import fc from 'fast-check';
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';

const box = (size, more) => ({ shape: 'box', size, ...more });

async function groupOf(definition, scene) {
  const groups = { bits: { capacity: 5000, radius: 0.05, ...definition } };
  const world = await createWorld({ groups, ...scene });
  return { world, bits: world.groups.bits };
}

const positions = ({ x, y, count }) => Array.from({ length: count }, (_, i) => [x[i], y[i]]);

function closestPair(points) {
  let closest = Infinity;
  for (const [i, [x, y]] of points.entries()) {
    for (const [u, v] of points.slice(0, i)) closest = Math.min(closest, Math.hypot(x - u, y - v));
  }
  return closest;
}

/** Distance to the outline, positive inside, by the winding angle. */
function depthIn(corners, [x, y]) {
  let turn = 0;
  let distance = Infinity;
  corners.forEach(([px, py], i) => {
    const [qx, qy] = corners[(i + 1) % corners.length];
    const [ax, ay, bx, by] = [px - x, py - y, qx - x, qy - y];
    turn += Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
    const [dx, dy] = [bx - ax, by - ay];
    const t = Math.min(1, Math.max(0, -(ax * dx + ay * dy) / (dx * dx + dy * dy)));
    distance = Math.min(distance, Math.hypot(ax + t * dx, ay + t * dy));
  });
  return Math.abs(turn) > Math.PI ? distance : -distance;
}

test('a box that is a whole number of diameters is filled to its edges, bottom row first', async () => {
  const { bits } = await groupOf();
  const ids = bits.fill({ region: box([0.7, 0.3], { center: [1, 2] }), velocity: [3, 4] });
  expect(ids).toHaveLength(21);
  ids.forEach((id, k) => {
    const slot = bits.slotOf(id);
    expect(bits.x[slot]).toBeCloseTo(0.7 + 0.1 * (k % 7), 6);
    expect(bits.y[slot]).toBeCloseTo(1.9 + 0.1 * Math.floor(k / 7), 6);
    expect([bits.vx[slot], bits.vy[slot]]).toEqual([3, 4]);
  });
});

test('rows turn with a box', async () => {
  const { bits } = await groupOf();
  bits.fill({ region: box([0.3, 0.1], { angle: Math.PI / 6 }) });
  expect(bits.count).toBe(3);
  expect(bits.x[2]).toBeCloseTo(0.1 * Math.cos(Math.PI / 6), 6);
  expect(bits.y[2]).toBeCloseTo(0.05, 6);
});

test.each([
  ['square', 0.01],
  ['hex', 0.01 * Math.sqrt(0.75)],
])('a circle packed %s holds its area of touching discs', async (packing, cell) => {
  const { bits } = await groupOf();
  bits.fill({ region: { shape: 'circle', center: [5, 0], radius: 1.5 }, packing });
  const points = positions(bits);
  expect(Math.abs((points.length * cell) / (Math.PI * 1.45 ** 2) - 1)).toBeLessThan(0.02);
  expect(Math.max(...points.map(([x, y]) => Math.hypot(x - 5, y)))).toBeLessThan(1.45001);
  expect(closestPair(points)).toBeCloseTo(0.1, 5);
});

test('fluid is spaced so that each particle has an area of (2 · radius)², in either packing', async () => {
  const { bits } = await groupOf({ contact: 'fluid' });
  bits.fill({ region: box([1, 1]), packing: 'hex' });
  expect(closestPair(positions(bits)) ** 2 * Math.sqrt(0.75)).toBeCloseTo(0.01, 6);
});

test('a concave polygon of either winding gets exactly the lattice points that fit', async () => {
  const { bits } = await groupOf({}, { precision: 'f64' });
  const radii = fc.array(fc.double({ min: 0.3, max: 1, noNaN: true }), { minLength: 5 });
  const property = fc.property(radii, fc.constantFrom(1, -1), (lengths, way) => {
    const points = lengths.map((length, i) => {
      const angle = 0.3 + (way * 2 * Math.PI * i) / lengths.length;
      return [length * Math.cos(angle), length * Math.sin(angle)];
    });
    bits.clear();
    const slots = bits.fill({ region: { shape: 'polygon', points } }).map((id) => bits.slotOf(id));
    let fitting = 0;
    for (let i = 0; i < 41 * 41; i++) {
      const x = bits.x[slots[0]] + 0.1 * ((i % 41) - 20);
      const y = bits.y[slots[0]] + 0.1 * (Math.floor(i / 41) - 20);
      if (depthIn(points, [x, y]) > 0.05 - 5e-8) fitting++;
    }
    expect(slots).toHaveLength(fitting);
    for (const i of slots) expect(depthIn(points, [bits.x[i], bits.y[i]])).toBeGreaterThan(0.0499);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('ranges and jitter come from the seed, and stay within their bounds', async () => {
  const heap = {
    kind: 'fill',
    group: 'bits',
    region: box([4, 4]),
    jitter: 0.5,
    radius: [0.05, 0.1],
    mass: [1, 3],
    lifetime: [1, 2],
    color: 0x11223344,
    tag: -7,
  };
  const attributes = ['radius', 'mass', 'color', 'tag'];
  const make = (seed) => groupOf({ attributes, capacity: 400 }, { seed, contents: { heap } });
  const { world, bits } = await make(1);
  expect((await make(1)).world.hash()).toBe(world.hash());
  expect((await make(2)).bits.x).not.toEqual(bits.x);
  expect(world.contents.heap).toHaveLength(400);
  const shifts = positions(bits).map(([x, y], k) =>
    Math.hypot(x + 1.9 - 0.2 * (k % 20), y + 1.9 - 0.2 * Math.floor(k / 20)),
  );
  for (const [values, least, most] of [
    [shifts, 0, 0.05],
    [bits.radius, 0.05, 0.1],
    [bits.mass, 1, 3],
    [bits.lifeTicks, 60, 120],
  ]) {
    const share = (value) => (value - least) / (most - least);
    expect(Math.abs(share(Math.min(...values)) - 0.075)).toBeLessThan(0.0751);
    expect(Math.abs(share(Math.max(...values)) - 0.975)).toBeLessThan(0.0251);
  }
  expect([bits.color[399], bits.tag[399]]).toEqual([0x11223344, -7]);
});

test.each([
  [{ region: box([10, 10]), jitter: 1 }, /fill needs more than the 4999 free slots/],
  [{ region: box([1e30, 1]) }, /free slots/],
  [{ region: box([1e30, 1e30]) }, /spacing is 0.1; it must be wide enough/],
  [{ region: box([0.05, 1]) }, /spacing is 0.1; it must be small enough/],
  [{ region: box([0.05, 50_000]) }, /spacing is 0.1; it must be small enough/],
  [{ region: box([0.05, 1e30]) }, /spacing is 0.1; it must be small enough/],
  [{ region: box([1e30, 0.05]) }, /spacing is 0.1; it must be small enough/],
  [
    {
      region: {
        shape: 'polygon',
        points: [
          [0, 0],
          [1e6, 1e6],
          [0.1, 0],
        ],
      },
    },
    /must be small enough/,
  ],
  [{ region: box([1, -1]) }, /fill.region.size is \[1, -1\]/],
  [{ region: box([1, 1]), mass: 2 }, /fill.mass is 2; .*groups.bits.attributes/],
  [{ region: box([1, 1]), lifetime: [1, 1e30] }, /fill.lifetime is 1e\+30/],
  [{ region: box([1, 1]), packing: 'hexx' }, /did you mean "hex"/],
  [{ region: box([9e37, 1e37], { center: [9e37, 0] }), spacing: 1e37 }, /fill.region .* within/],
  [{}, /fill.region is missing/],
])('%j is refused and changes nothing', async (options, message) => {
  const { world, bits } = await groupOf();
  bits.spawn(0, 0);
  const hash = world.hash();
  expect(() => bits.fill(options)).toThrow(message);
  expect(world.hash()).toBe(hash);
});

test('particles with no radius need a spacing', async () => {
  const { bits } = await groupOf({ radius: 0 });
  expect(() => bits.fill({ region: box([1, 1]) })).toThrow(/fill.spacing is missing/);
  expect(bits.fill({ region: box([1, 1]), spacing: 0.25 })).toHaveLength(16);
});

test('a range of masses whose light end a spring would make unstable is refused whole', async () => {
  // At 60 ticks a second, this stiffness needs a mass above k · dt² / 4 = 0.25.
  const forces = { pull: { kind: 'spring', anchor: [0, 0], stiffness: 3600 } };
  const { world, bits } = await groupOf({ attributes: ['mass'] }, { forces });
  const hash = world.hash();
  expect(() => bits.fill({ region: box([2, 2]), mass: [0.2, 2] })).toThrow(/fill.mass .* unstable/);
  expect(world.hash()).toBe(hash);
});

test('a circle that has room for one particle gets it, however the lattice falls', async () => {
  const { bits } = await groupOf();
  bits.fill({ region: { shape: 'circle', center: [3, 4], radius: 0.11 }, packing: 'square' });
  expect(positions(bits)).toEqual([[3, 4]]);
});
