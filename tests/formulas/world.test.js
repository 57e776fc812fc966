import { createWorld } from 'fourbeat';
import { diffSnapshots } from 'fourbeat/replay';
import { describe, expect, test } from 'vitest';
import { Op, Variable } from '../../src/generated/layout.ts';
import { expectGarbageUnder } from '../garbage.js';
import { catchWarnings } from './harness.js';

const formula = (code, more) => ({ kind: 'formula', code, ...more });
const floor = { shape: 'plane', point: [0, 0], normal: [0, 1] };
const liveOf = (group, view) => [...view].filter((_, slot) => group.alive[slot]);

describe.each(['f32', 'f64'])('in %s', (precision) => {
  const make = (scene) => createWorld({ precision, ...scene });

  test('a turn keeps the speed, in onTick and by a force', async () => {
    const onTick =
      'const c = cos(2 * dt), s = sin(2 * dt), u = vx; vx = c * u + s * vy; vy = c * vy - s * u';
    const world = await make({
      groups: { turned: { capacity: 1, onTick }, pushed: { capacity: 1 } },
      forces: { magnet: formula('ax = 2 * vy; ay = -2 * vx', { group: 'pushed' }) },
    });
    const { turned, pushed } = world.groups;
    for (const group of [turned, pushed]) group.spawn(0, 0, 1, 0);
    world.step(600);
    expect([turned.vx[0], turned.vy[0]]).toEqual(
      [Math.cos(20), -Math.sin(20)].map((value) => expect.closeTo(value, 3)),
    );
    expect(Math.hypot(pushed.vx[0], pushed.vy[0])).toBeCloseTo(1, 4);
  });

  test.each([
    ['free particles', {}],
    ['Verlet particles', { integrator: 'verlet' }],
    ['solids', { contact: 'solid', radius: 0.01 }],
    ['water', { contact: 'fluid', radius: 0.01 }],
    ['a group with links', { links: 1 }],
  ])('a formula swings %s about their own homes with the period 2π / √k', async (_, kind) => {
    const world = await make({
      dt: 1 / 200,
      groups: {
        a: { capacity: 1, fields: ['extra', 'home'], ...kind },
        b: { capacity: 300, fields: ['home'], ...kind },
      },
      forces: { f: formula('ax = k * (home - x)', { params: { k: Math.PI ** 2 } }) },
    });
    const { a, b } = world.groups;
    a.spawn(1, -1, 0, 0, { fields: { home: 3, extra: 99 } });
    for (let i = 0; i < 300; i++) b.spawn(1, i / 10, 0, 0, { fields: { home: i / 300 } });
    world.step(200);
    expect(a.x[0]).toBeCloseTo(5, 2);
    for (let i = 0; i < 300; i++) expect(b.x[i]).toBeCloseTo(i / 150 - 1, 2);
  });

  test('Verlet follows a = time exactly, and substeps each see their own time', async () => {
    const world = await make({
      substeps: 20,
      groups: { verlet: { capacity: 1, integrator: 'verlet' }, solved: { capacity: 1, links: 1 } },
      forces: { f: formula('ax = time; ay = age') },
    });
    const { verlet, solved } = world.groups;
    world.step(60);
    verlet.spawn(0, 0);
    solved.spawn(0, 0, 0, 0, { lifetime: 9 });
    world.step(60);
    expect([verlet.vx[0], verlet.vy[0]]).toEqual([expect.closeTo(1.5, 5), expect.closeTo(0.5, 5)]);
    // Summing from the start of each substep loses half of one.
    expect([solved.vx[0], solved.vy[0]]).toEqual(
      [1.5, 0.5].map((v) => expect.closeTo(v - 1 / 2400, 4)),
    );
  });

  test('a formula that is added to a world with none reads the age since birth', async () => {
    const first = await make({
      groups: { g: { capacity: 2 } },
      emitters: { e: { group: 'g', bursts: [{ time: 1.005, count: 1 }] } },
    });
    first.step(30);
    first.groups.g.spawn(0, 0);
    first.step(91);
    const world = await createWorld(first.snapshot());
    world.groups.g.set({ onTick: 'x = age' });
    world.step();
    expect([...world.groups.g.x]).toEqual([expect.closeTo(91 / 60, 5), expect.closeTo(1, 5)]);
  });

  test('a formula pushes and turns a body through its particles', async () => {
    const world = await make({
      groups: {
        g: { capacity: 16, bodies: 1, radius: 0.05, fields: ['side'], onBirth: 'side = x - 3' },
      },
      forces: { f: formula('ax = 2; ay = side') },
    });
    const body = world.groups.g.addBody({
      points: [
        [-1, 0],
        [1, 0],
      ],
      position: [3, 0],
    });
    world.step(6);
    expect([body.vx, body.vy, body.spin]).toEqual([0.2, 0, 0.1].map((v) => expect.closeTo(v, 3)));
  });

  test('a formula fades at the edge of its region, and leaves other groups alone', async () => {
    const region = { shape: 'circle', radius: 1, fade: 2 };
    const world = await make({
      groups: { a: { capacity: 3 }, b: { capacity: 1 } },
      forces: { f: formula('ay = 60 / mass', { group: 'a', region }) },
    });
    for (const x of [0, 2, 4]) world.groups.a.spawn(x, 0);
    world.groups.b.spawn(0, 0);
    world.step();
    expect([...world.groups.a.vy, ...world.groups.b.vy]).toEqual(
      [1, 0.5, 0, 0].map((v) => expect.closeTo(v, 6)),
    );
  });

  test('onBirth runs once on each particle, in its place, however it is made', async () => {
    const g = {
      capacity: 400,
      links: 99,
      bodies: 1,
      radius: 0.05,
      fields: ['count', 'home', 'given'],
    };
    const region = { shape: 'box', size: [0.5, 0.5] };
    const fields = { given: [2, 3] };
    const world = await make({
      groups: { g: { ...g, onBirth: 'count += 1; home = x + given' }, fuse: { capacity: 1 } },
      contents: { heap: { kind: 'fill', group: 'g', region, fields } },
      emitters: {
        stream: { group: 'g', position: [2, 0], rate: 100, prewarm: 0.1, fields },
        child: { group: 'g', trigger: { on: 'death', group: 'fuse', count: 3 }, fields },
      },
    });
    const group = world.groups.g;
    const counts = [group.count];
    for (const add of [
      () => group.spawn(3, 0, 0, 0, { fields: { given: 2.5 } }),
      () => group.addRope({ from: [4, 0], to: [5, 0] }),
      () => group.addBody({ region, position: [7, 0] }),
      () => world.emitters.stream.burst(5),
      () => world.groups.fuse.spawn(9, 0, 0, 0, { lifetime: 0 }) + world.step(),
    ]) {
      add();
      expect(group.count).toBeGreaterThan(counts.at(-1));
      counts.push(group.count);
    }
    const [count, home, given, x] = [
      group.fields.count,
      group.fields.home,
      group.fields.given,
      group.x,
    ].map((view) => liveOf(group, view));
    expect(new Set(count)).toEqual(new Set([1]));
    expect(home).toEqual(x.map((value, i) => expect.closeTo(value + given[i], 4)));
    expect(given.filter((value) => value >= 2 && value <= 3)).toHaveLength(
      group.count - (counts[3] - counts[1]),
    );
    expect(x.filter((value) => value === 9)).toHaveLength(3);
  });

  test('onBirth follows the ring round, spares the old, and can refuse a particle', async () => {
    const onBirth = 'count += 1; y = 5; alive = x >= 0';
    const { g } = (await make({ groups: { g: { capacity: 5, fields: ['count'], onBirth } } }))
      .groups;
    const ids = Array.from({ length: 8 }, (_, i) => g.spawn(i, 0));
    for (const i of [4, 6, 7]) g.kill(ids[i]);
    expect(g.slotOf(g.spawn(-1, 0))).toBe(-1);
    g.fill({ region: { shape: 'box', center: [9, 0], size: [3, 1] }, spacing: 1 });
    expect([[...g.fields.count], [...g.prevY]]).toEqual([Array(5).fill(1), Array(5).fill(5)]);
  });

  test('onTick sets each of a particle’s numbers, before the forces', async () => {
    const world = await make({
      groups: {
        g: {
          capacity: 2,
          attributes: ['radius', 'mass', 'spin', 'color', 'tag'],
          onTick: `const was = x; x = y; y = was; radius = lifetime; mass = 4; angle = slot; spin = 60
            tag = tag - 2.5; color.r = color.b; color.g = 0.2; color.a = 7`,
        },
      },
      forces: { f: formula('ax = 60 * mass') },
    });
    const { g } = world.groups;
    g.kill(g.spawn(8, 8));
    g.spawn(1, 2, 0, 0, { lifetime: 3, tag: -5, color: 0x11223344 });
    world.step();
    const numbers = [g.prevX, g.prevY, g.radius, g.vx, g.angle].map((view) => view[1]);
    expect(numbers).toEqual([2, 1, 3, 4, 2].map((value) => expect.closeTo(value, 5)));
    expect([g.tag[1], g.color[1]]).toEqual([-7, 0x333333ff]);
  });

  test('alive = 0 is a death like any other: it is an event, sets off emitters and cuts links', async () => {
    const world = await make({
      groups: {
        g: { capacity: 2, links: 1, deathEvents: true, onTick: 'alive = !(x > 0 && age > 0.1)' },
        puff: { capacity: 9 },
      },
      emitters: { e: { group: 'puff', trigger: { on: 'death', group: 'g', count: 4 } } },
    });
    const { g, puff } = world.groups;
    g.link(g.spawn(0, 0), g.spawn(1, 0));
    world.step(6);
    expect(g.count).toBe(2);
    while (g.count === 2 && world.tick < 8) world.step();
    expect([g.count, g.links.count, puff.count, puff.x[0], world.events.count]).toEqual([
      1, 0, 4, 1, 1,
    ]);
  });

  test('a prewarm runs onTick for the ticks that it stands for', async () => {
    const world = await make({
      groups: { g: { capacity: 99, fields: ['ticks', 'seen'], onTick: 'ticks += 1; seen = age' } },
      emitters: { e: { group: 'g', rate: 7, prewarm: 2, lifetime: 5 } },
    });
    world.step();
    const { g } = world.groups;
    expect(g.count).toBe(14);
    for (let slot = 0; slot < 14; slot++) {
      expect(Math.abs(g.fields.ticks[slot] / 60 - g.ageAt(slot))).toBeLessThan(1.01 / 60);
      expect(g.fields.seen[slot]).toBeCloseTo(Math.max(0, g.ageAt(slot) - 1 / 60), 4);
    }
  });

  test('NaN reaches no particle, and the warning names its formula once', async () => {
    const warnings = catchWarnings();
    const world = await make({
      groups: {
        g: {
          capacity: 300,
          contact: 'solid',
          radius: 0.5,
          attributes: ['mass'],
          onTick: 'mass = x ? 1 : -1; vy = 2',
        },
      },
      forces: { sound: formula('ax = 0'), broken: formula('ay = 0 / x') },
    });
    const { g } = world.groups;
    g.spawn(0, 0);
    g.spawn(5, 0);
    world.step();
    world.step(2);
    expect([g.lost, g.vy[0], g.vy[1], g.mass[0]]).toEqual([0, 0, 2, 1]);
    expect([g.faults, world.forces.sound.faults]).toEqual([{ onBirth: 0, onTick: 3 }, 0]);
    expect(world.forces.broken.faults).toBe(3 * world.substeps);
    expect(warnings).toEqual(
      ['forces.broken.code', 'groups.g.onTick'].map((path) => expect.stringContaining(path)),
    );
    world.forces.broken.set({ code: 'ay = 1' });
    expect(world.forces.broken.faults).toBe(0);
  });

  test.each([
    ['a parameter', 'ay = lift', (world) => world.forces.f.setParam('lift', 20)],
    ['a field', 'ay = 20 * heat', (world) => world.groups.g.fields.heat.fill(1)],
    ['a tag', 'ay = 20 * tag', (world) => world.groups.g.tag.fill(1)],
    ['new code', 'ay = 0', (world) => world.forces.f.set({ code: 'ay = 20' })],
    ['onTick', 'ay = 0', (world) => world.groups.g.set({ onTick: 'vy = 1' })],
    ['the time', 'ay = time > 2 ? 20 : 0'],
    ['its age', 'ay = age > 2 ? 20 : 0'],
  ])('%s lifts a disc that has been at rest', async (_, code, change) => {
    const world = await make({
      gravity: [0, -10],
      groups: {
        g: {
          capacity: 1,
          contact: 'solid',
          radius: 0.1,
          attributes: ['tag'],
          fields: ['heat', 'idle'],
          onTick: 'idle += 1',
        },
      },
      colliders: { floor },
      forces: { f: formula(code, { params: { lift: 0 } }) },
    });
    const { g } = world.groups;
    g.spawn(0, 0.1);
    world.step(120);
    expect(g.asleepAt(0)).toBe(Boolean(change));
    change?.(world);
    world.step(6);
    expect(g.vy[0]).toBeGreaterThan(0.7);
  });
});

describe('as state', () => {
  const scene = {
    groups: {
      g: { capacity: 9, fields: ['heat'], params: { gain: 1 }, onTick: 'heat += gain * random()' },
    },
    forces: { f: formula('ax = k * heat + 1', { params: { k: 2 } }) },
    emitters: { e: { group: 'g', rate: 60, fields: { heat: [1, 2] } } },
  };

  test('edited formulas and parameters come back from a snapshot', async () => {
    const world = await createWorld(scene);
    const chain = world.addCollider({
      shape: 'chain',
      points: [
        [9, 9],
        [9, 10],
      ],
    });
    world.groups.g.set({
      params: { b: 1, a: 2, ab: 3 },
      onTick: 'heat = a + ab * random()',
      onBirth: 'y = b',
    });
    world.forces.f.set({ code: 'ay = k * noise(x, time)' });
    chain.remove();
    world.groups.g.setParam('ab', 5);
    world.step(3);
    const copy = await createWorld(world.snapshot());
    expect(copy.groups.g.get()).toMatchObject({ params: { a: 2, ab: 5, b: 1 }, onBirth: 'y = b' });
    expect(copy.forces.f.get()).toEqual(world.forces.f.get());
    expect(copy.emitters.e.get().fields).toEqual({ heat: [1, 2] });
    const saved = world.snapshot();
    world.groups.g.set({ params: { a: 0, aa: 0, ab: 0, b: 0 } });
    world.groups.g.setParam('ab', 9);
    world.restore(saved);
    for (const each of [world, copy]) each.groups.g.setParam('ab', 6);
    for (const each of [world, copy]) each.step(20);
    expect(copy.hash()).toBe(world.hash());
  });

  test('a desync in a field is named', async () => {
    const world = await createWorld(scene);
    world.step(3);
    const before = world.snapshot();
    world.groups.g.fields.heat[1] = 7;
    expect(diffSnapshots(before, world.snapshot()).message).toMatch(
      /^fields.heat of particle 1 in group g is/,
    );
  });

  const instruction = (...bytes) => bytes.reduceRight((rest, byte) => rest * 256 + byte);
  test.each([
    ['an unknown operation', instruction(200)],
    ['a register that there is not', instruction(Op.param, 128)],
    ['a register that was never set', instruction(Op.add, 0, 0, 77)],
    ['a parameter that there is not', instruction(Op.param, 0, 1)],
    ['a field that there is not', instruction(Op.read, 0, 33)],
    ['a write to what is read-only', instruction(Op.write, Variable.time)],
    ['a constant with no value', instruction(Op.constant)],
    ['a fraction', 0.5],
  ])('a snapshot whose program has %s is refused', async (_, last) => {
    for (const owner of [(world) => world.forces.f, (world) => world.groups.g]) {
      const [world, forged] = [await createWorld(scene), await createWorld(scene)];
      const { dataStart, dataLength } = owner(forged).record;
      forged.forces.f.pool.shapeData.values[dataStart + dataLength - 1] = last;
      const hash = world.hash();
      expect(() => world.restore(forged.snapshot())).toThrow(/formula of .* is damaged/);
      expect(world.hash()).toBe(hash);
    }
  });

  test('setParam and a tick make no garbage', async () => {
    const world = await createWorld(scene);
    const [force, group] = [world.forces.f, world.groups.g];
    const loops = [
      () => {
        for (let i = 0; i < 5000; i++) force.setParam('k', i / 7);
      },
      () => {
        for (let i = 0; i < 5000; i++) group.setParam('gain', i / 7);
      },
      () => {
        for (let i = 0; i < 5000; i++) world.step();
      },
    ];
    for (const work of loops) expectGarbageUnder(5000, work);
  });
});

test.each([
  [{ groups: { g: { capacity: 1, fields: ['age'] } } }, 'groups.g.fields[0] is "age"'],
  [{ groups: { g: { capacity: 1, fields: ['my heat'] } } }, 'a name as JavaScript writes one'],
  [{ groups: { g: { capacity: 1, fields: ['a'], params: { a: 1 } } } }, 'groups.g has that field'],
  [{ groups: { g: { capacity: 1, onTick: 'mass = 2' } } }, 'add "mass" to groups.g.attributes'],
  [
    {
      groups: { g: { capacity: 1, fields: ['heat'] } },
      emitters: { e: { group: 'g', fields: { haet: 1 } } },
    },
    'did you mean "heat"',
  ],
  [
    {
      groups: { a: { capacity: 1, fields: ['heat'] }, b: { capacity: 1 } },
      forces: { f: formula('ax = heat') },
    },
    'groups.b.fields, or leave it out of the force',
  ],
])('a scene is refused with the fix: %#', async (scene, words) => {
  await expect(createWorld(scene)).rejects.toThrow(words);
});

test('an empty onTick keeps ages for a formula that is added later', async () => {
  const world = await createWorld({ groups: { dots: { capacity: 1, onTick: '' } } });
  const { dots } = world.groups;
  dots.spawn(0, 0);
  world.step(60);
  dots.set({ onTick: 'x = age' });
  world.step();
  expect(dots.x[0]).toBeCloseTo(1, 5);
});
