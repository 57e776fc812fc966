// No force acts in a jump, so a figure that is at rest before one is at rest after it.
import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { open } from '../mixed/play.js';
import { figureIn, G, kinetic, SYSTEMS, stretchOf, total } from './figures.js';

const rmsSpeed = (bits) => Math.sqrt((2 * kinetic(bits)) / total(bits, () => 1));

function worstStrain({ x, y, links }) {
  const { count, a, b, length } = links;
  const strainOf = (i) => Math.hypot(x[b[i]] - x[a[i]], y[b[i]] - y[a[i]]) / length[i] - 1;
  return Math.max(...Array.from({ length: count }, (_, i) => Math.abs(strainOf(i))));
}

/** A jump of 0.1 m in one substep would be 96 m/s. This is a thousandth of that. */
function expectToComeStill(world, bits, unit) {
  for (let tick = 0; tick < 60; tick++) {
    world.step();
    expect(rmsSpeed(bits) / unit).toBeLessThan(0.1);
  }
  expect(worstStrain(bits)).toBeLessThan(0.01);
}

describe.each(SYSTEMS)('in $name', (system) => {
  const { unit } = system;
  const ball = { shape: 'circle', center: [0.01 * unit, 0.1 * unit], radius: 0.2 * unit };
  const line = { from: [-unit, 0], to: [unit, 0] };
  const radius = 0.03 * unit;

  test.each([
    ['a collider', 'none', { colliders: { ball } }],
    ['a collider', 'solid', { colliders: { ball } }],
    ['a body', 'none', { bodies: { ball: { shapes: [ball] } } }],
    ['a body', 'solid', { bodies: { ball: { shapes: [ball] } } }],
  ])(
    'a rope that starts in %s comes out with no speed, with contact %s',
    async (_, contact, scene) => {
      const { world, bits } = await figureIn(system, 0, { radius, contact }, scene);
      bits.addRope(line);
      expectToComeStill(world, bits, unit);
      for (let i = 0; i < bits.count; i++) {
        const distance = Math.hypot(bits.x[i] - ball.center[0], bits.y[i] - ball.center[1]);
        expect(distance).toBeGreaterThan(ball.radius);
      }
    },
  );

  test('a cloth whose hem starts in the floor is not thrown up', async () => {
    const floor = { shape: 'plane', point: [0, 0.15 * unit], normal: [0, 1] };
    const { world, bits } = await figureIn(system, 0, { radius }, { colliders: { floor } });
    bits.addCloth({ corner: [0, unit], size: [unit, unit], columns: 12, rows: 12 });
    expectToComeStill(world, bits, unit);
  });

  test.each([false, true])(
    'a rope follows a pin that is teleported, with slack %s',
    async (slack) => {
      const { world, bits } = await figureIn(system, 0, { radius });
      const { particles } = bits.addRope({ ...line, pin: 'start', slack });
      world.step();
      bits.teleport(particles[0], -2 * unit, 0);
      expectToComeStill(world, bits, unit);
      expect(bits.x[particles.at(-1)] / unit).toBeCloseTo(0, 1);
    },
  );

  test('a link that starts too long draws its ends to their centre of mass, and leaves them still', async () => {
    const { world, bits } = await figureIn(system, 0);
    const [a, b] = [bits.spawn(0, 0), bits.spawn(4 * unit, 0)];
    bits.mass[b] = 3;
    bits.link(a, b, { length: unit });
    expectToComeStill(world, bits, unit);
    expect([bits.x[a] / unit, bits.x[b] / unit]).toEqual(
      [2.25, 3.25].map((x) => expect.closeTo(x, 3)),
    );
  });

  test('a spring that a teleport stretches gives its energy back', async () => {
    const { world, bits } = await figureIn(system, 0);
    const [pin, bob] = [bits.spawn(0, 0), bits.spawn(unit, 0)];
    bits.pin(pin);
    bits.link(pin, bob, { compliance: 1 / 4 });
    world.step();
    bits.teleport(bob, 1.5 * unit, 0);
    // At ω = 2 it passes its length after π / 4 s, at ω times the stretch.
    world.step(47);
    expect(bits.vx[bob] / unit).toBeCloseTo(-1, 2);
  });

  test('a hanging chain that is teleported whole on every tick hangs as before', async () => {
    const { world, bits } = await figureIn(system, G, { drag: 2 }, { sleep: false });
    const { particles } = bits.addRope({ from: [0, 0], to: [0, -unit], pin: 'start' });
    world.step(120);
    const stretch = stretchOf(bits, [...particles], unit);
    for (let tick = 0; tick < 60; tick++) {
      for (const id of particles) bits.teleport(id, bits.x[id] + unit / 64, bits.y[id]);
      world.step();
    }
    expect(rmsSpeed(bits) / unit).toBeLessThan(0.01);
    expect(stretchOf(bits, [...particles], unit)).toBeCloseTo(stretch, 3);
  });

  test.each([
    ['its weight', G, {}],
    ['a wind', 0, { forces: { wind: { kind: 'wind', velocity: [0, -G * unit] } } }],
  ])('a rope that is stretched by %s follows a pin that is teleported', async (_, g, scene) => {
    const { world, bits } = await figureIn(system, g, { drag: 2 }, { substeps: 4, ...scene });
    bits.addRope({ from: [0, 0], to: [0, -unit], segments: 20, pin: 'start' });
    world.step(200);
    const before = bits.y[20];
    expect(worstStrain(bits)).toBeGreaterThan(0.03);
    bits.teleport(0, 0, unit);
    world.step(200);
    expect((bits.y[20] - before) / unit).toBeCloseTo(1, 1);
  });

  test('a winch that is linked ever shorter lifts a heavy load', async () => {
    const { world, bits } = await figureIn(system, G, { drag: 2 }, { substeps: 4 });
    const { particles } = bits.addRope({ from: [0, 0], to: [0, -unit], segments: 10 });
    const [hook, load, drum] = [particles[0], particles[10], bits.spawn(0, 2 * unit)];
    bits.pin(drum);
    bits.mass[load] = 50;
    let cable = bits.link(drum, hook);
    world.step(200);
    const before = bits.y[load];
    for (let turn = 1; turn <= 50; turn++) {
      bits.unlink(cable);
      cable = bits.link(drum, hook, { length: (2 - turn / 50) * unit });
      world.step();
    }
    world.step(200);
    expect((bits.y[load] - before) / unit).toBeCloseTo(1, 1);
  });

  test('a rope of springs that is too short for its pins keeps its tension', async () => {
    const { world, bits } = await figureIn(system, G, { drag: 2 });
    const ids = [-1, 0, 1].map((x) => bits.spawn(x * unit, 0));
    for (const id of [ids[0], ids[2]]) {
      bits.pin(id);
      bits.link(id, ids[1], { length: 0.9 * unit, compliance: 1e-4 });
    }
    world.step(300);
    // It sags by m · g · l / 2T, and T is 0.1 m over the compliance.
    expect(-bits.y[ids[1]] / unit).toBeCloseTo(G / 2000, 3);
  });

  test('a rope that is too short for its pins comes taut', async () => {
    const { world, bits } = await figureIn(system, G, { drag: 2 });
    const ids = Array.from({ length: 11 }, (_, k) => bits.spawn((k * unit) / 5, 0));
    for (const id of ids.slice(1)) bits.link(id - 1, id, { length: (0.9 * unit) / 5 });
    for (const id of [ids[0], ids[10]]) bits.pin(id);
    world.step(240);
    // One that just fitted would stretch by (N · g · h² / l)^⅔ / 24^⅓ under its weight, and sag by 58 mm.
    expect(-bits.y[ids[5]] / unit).toBeLessThan(0.058 / 3);
    expect(rmsSpeed(bits) / unit).toBeLessThan(0.01);
  });

  test.each(['none', 'solid'])(
    'a bouncy cloth with a peg through it only quivers, with contact %s',
    async (contact) => {
      const group = { radius, contact, restitution: 1 };
      const { world, bits } = await figureIn(system, 0, group, { colliders: { ball } });
      bits.addCloth({ corner: [-unit / 2, unit / 2], size: [unit, unit], columns: 12, rows: 12 });
      for (let tick = 0; tick < 40; tick++) {
        world.step();
        expect(rmsSpeed(bits) / unit).toBeLessThan(0.5);
      }
      expect(world.substeps).toBe(16);
    },
  );

  test('bouncy solid ropes that start across each other stay still', async () => {
    const group = { radius: 2 * radius, contact: 'solid', restitution: 1 };
    const { world, bits } = await figureIn(system, 0, group);
    bits.addRope(line);
    bits.addRope({ from: [-unit, -0.2 * unit], to: [unit, 0.3 * unit] });
    for (let tick = 0; tick < 40; tick++) {
      world.step();
      expect(rmsSpeed(bits) / unit).toBeLessThan(0.1);
    }
  });
});

test('a snapshot taken while a jump is being undone goes on with the same bits, on threads too', async () => {
  const cloth = {
    kind: 'cloth',
    group: 'bits',
    corner: [0, 1],
    size: [1, 1],
    columns: 24,
    rows: 24,
  };
  const world = await createWorld({
    gravity: [0, -G],
    groups: { bits: { capacity: 576, links: 1200, radius: 0.01 } },
    contents: { cloth },
    colliders: { floor: { shape: 'plane', point: [0, 0.3], normal: [0.2, 1] } },
  });
  const other = await open(world.snapshot(), { threads: 2 });
  for (let tick = 0; tick < 12; tick++) {
    if (tick === 6) world.groups.bits.teleport(0, -1, 2);
    if (tick % 2 === 0) other.restore(world.snapshot());
    world.step();
    other.step();
    expect(other.hash()).toBe(world.hash());
  }
  other.dispose();
});

test('a blob that starts half in the ground is thrown by no more than the work of its gas', async () => {
  const floor = { shape: 'plane', point: [0, 0], normal: [0, 1] };
  const { world, bits } = await figureIn(SYSTEMS[0], 0, {}, { colliders: { floor } });
  bits.addBlob({ center: [0, 0], radius: 0.5, segments: 32, pressure: 100 });
  world.step(30);
  // It starts with half its area, less what the links that were flattened take from it as they close.
  const work = 100 * Math.PI * 0.25 * Math.LN2;
  expect(kinetic(bits)).toBeGreaterThan(0.1 * work);
  expect(kinetic(bits)).toBeLessThan(1.1 * work);
});

test('a teleport tears a link that it takes past its tear', async () => {
  const { world, bits } = await figureIn(SYSTEMS[0], 0);
  bits.link(bits.spawn(0, 0), bits.spawn(1, 0), { tear: 1.5 });
  for (const [x, count] of [
    [1.4, 1],
    [3, 0],
  ]) {
    bits.teleport(1, x, 0);
    world.step();
    expect(bits.links.count).toBe(count);
  }
});
