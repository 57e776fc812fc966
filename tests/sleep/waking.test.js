import { applyImpulse, explode } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { plane } from '../contacts/solids.js';
import { awakeIn, bed, fallAsleep, farthest, G, pour, RADIUS, slotsOf, VARIANTS } from './beds.js';

const SHELF = 1;
const TALL = 30;

/** A column of discs on a shelf, taller than the regions that one disturbance reaches, and a far disc. */
async function tower(variant, sleep, group) {
  const made = await bed(variant, { capacity: 64, links: 4, friction: 0.4, ...group }, (at) => ({
    sleep,
    substeps: 16,
    colliders: {
      floor: plane([0, 0], at(0, 1)),
      shelf: { shape: 'segment', a: at(-0.5, SHELF), b: at(0.5, SHELF) },
    },
  }));
  const { world, discs, at } = made;
  for (let i = 0; i < TALL; i++) discs.spawn(...at(0, SHELF + (2 * i + 1) * RADIUS));
  discs.spawn(...at(20, RADIUS));
  return { ...made, shelf: world.colliders.shelf };
}

const TOP = TALL - 1;
const FAR = TALL;
const topHeight = SHELF + (2 * TOP + 1) * RADIUS;

const DISTURBANCES = {
  'a hit': ({ discs, at }) => discs.spawn(...at(19, RADIUS), ...at(6, 0)),
  'a hit from afar within one tick': ({ discs, at }) =>
    discs.spawn(...at(10, RADIUS), ...at(900, 0), { mass: 0.01 }),
  'a hit by a tiny disc': ({ discs, at, unit }) =>
    discs.spawn(...at(19.8, RADIUS), ...at(30, 0), { radius: 0.001 * unit, mass: 0.1 }),
  'a hit by a huge disc': ({ discs, at, unit }) =>
    discs.spawn(...at(-3.5, 3), ...at(6, 0), { radius: 2.9 * unit, mass: 1000 }),
  'a disc spawned inside another': ({ discs, at }) => discs.spawn(...at(19.98, RADIUS)),
  'a new force': ({ world, at }) => world.addForce({ kind: 'wind', velocity: at(5, 0), linear: 3 }),
  'a force within a region': ({ world, at, unit }) =>
    world.addForce({
      kind: 'wind',
      velocity: at(0, 9),
      linear: 3,
      region: { shape: 'circle', center: at(20, 0), radius: unit },
    }),
  'a change of gravity': ({ world, at }) => world.set({ gravity: at(0, G) }),
  'a removed collider': ({ shelf }) => shelf.remove(),
  'a removed plane': ({ world }) => world.colliders.floor.remove(),
  'a teleported collider': ({ shelf, at }) => shelf.teleport(...at(5, SHELF)),
  'a collider that glides': ({ shelf, at }) => shelf.moveTo(...at(0, SHELF - 0.5)),
  'a collider that is given a velocity': ({ shelf, at }) => shelf.set({ velocity: at(0, 1) }),
  'a collider that comes from afar': ({ world, at, unit }) =>
    world.addCollider({ shape: 'circle', center: at(17, 0), radius: unit, velocity: at(9, 0) }),
  'a collider that swings round': ({ world, at, variant }) =>
    world.addCollider({
      shape: 'segment',
      a: at(20, 3),
      b: at(17.02, 3),
      pivot: at(20, 3),
      spin: 4 * variant.up,
    }),
  'a collider added on top of it': ({ world, at, unit }) =>
    world.addCollider({ shape: 'circle', center: at(19.9, 0.05), radius: 0.2 * unit }),
  'a reshaped collider': ({ shelf, at }) => shelf.set({ b: at(-0.4, SHELF) }),
  'a collider that becomes a sensor': ({ shelf }) => shelf.set({ response: 'sense' }),
  'a collider that becomes a conveyor': ({ world, unit }) =>
    world.colliders.floor.set({ surfaceSpeed: unit }),
  'a killed neighbour': ({ discs }) => discs.kill(0),
  'a teleported neighbour': ({ discs, unit }) => {
    discs.x[0] = -10 * unit;
  },
  'a neighbour that is shot away': ({ discs, unit }) => {
    discs.vx[0] = -300 * unit;
  },
  'a written velocity': ({ discs, unit }) => {
    discs.vx[FAR] = 2 * unit;
  },
  'a written position': ({ discs, at }) => {
    discs.y[FAR] = at(0, 3)[1];
  },
  'a written radius': ({ discs }) => {
    discs.radius[0] /= 4;
  },
  'an impulse': ({ discs, at, unit }) => applyImpulse(discs, ...at(20, 0), unit, ...at(0, 4)),
  'an explosion': ({ discs, at, unit }) => explode(discs, ...at(20, -0.2), unit, 9 * unit),
  'a change of what it meets': ({ discs }) => discs.set({ meets: [] }),
  'a new link': ({ discs, unit }) => discs.link(FAR, TOP, { length: 15 * unit, compliance: 0.2 }),
  'a pin that is moved': ({ discs, at }) => {
    discs.pin(TOP);
    discs.moveTo(TOP, ...at(0.3, topHeight));
  },
};

describe.each(VARIANTS)('in $name', (variant) => {
  // The same world with sleep off is the reference.
  test.each(Object.keys(DISTURBANCES))('%s moves sleepers as it does the wakeful', async (name) => {
    const [sleeper, wakeful] = await Promise.all([true, false].map((on) => tower(variant, on)));
    fallAsleep(sleeper.world);
    wakeful.world.step(sleeper.world.tick);
    const before = { x: wakeful.discs.x.slice(), y: wakeful.discs.y.slice() };
    for (const made of [sleeper, wakeful]) {
      DISTURBANCES[name]({ ...made, variant });
      made.world.step(24);
    }
    const moved = Math.max(
      ...Array.from({ length: FAR + 1 }, (_, i) =>
        Math.hypot(wakeful.discs.x[i] - before.x[i], wakeful.discs.y[i] - before.y[i]),
      ),
    );
    expect(moved).toBeGreaterThan(0.5 * RADIUS * variant.unit);
    expect(farthest(sleeper.discs, wakeful.discs)).toBeLessThan(0.1 * moved);
  });

  test('a disc that friction holds on a slope slides once that is lowered', async () => {
    const slope = 0.3;
    const { world, discs, at, unit } = await bed(variant, { friction: 0.6 }, (at) => ({
      gravity: at(G * Math.sin(slope), -G * Math.cos(slope)),
    }));
    discs.spawn(...at(0, RADIUS));
    fallAsleep(world);
    discs.set({ friction: 0.1 });
    world.step(60);
    expect(discs.vx[0] / unit).toBeCloseTo(G * (Math.sin(slope) - 0.1 * Math.cos(slope)), 2);
  });

  test('what rests on a disc falls when that expires', async () => {
    const { world, discs, at, unit } = await bed(variant);
    discs.spawn(...at(0, RADIUS), 0, 0, { lifetime: 5 });
    discs.spawn(...at(0, 3 * RADIUS));
    fallAsleep(world, 4);
    world.step(330 - world.tick);
    expect(Math.abs(discs.y[1]) / unit).toBeCloseTo(RADIUS, 3);
  });

  test.each([
    ['its pin is freed', (discs, rope) => discs.unpin(rope.particles[0])],
    ['its pin is killed', (discs, rope) => discs.kill(rope.particles[0])],
    ['its first link is cut', (discs, rope) => discs.unlink(rope.links[0])],
  ])('the far end of a hanging rope falls freely when %s', async (_, edit) => {
    const group = { contact: 'none', radius: 0, links: 50, drag: 2, attributes: [] };
    const { world, discs, at, unit } = await bed(variant, group, { colliders: {} });
    const rope = discs.addRope({ from: at(0, 5), to: at(0, 1), segments: 40 });
    discs.pin(rope.particles[0]);
    fallAsleep(world);
    edit(discs, rope);
    world.step(60);
    const speeds = slotsOf(discs).slice(1);
    const mean = speeds.reduce((sum, slot) => sum + discs.vy[slot], 0) / speeds.length;
    expect(Math.abs(mean) / unit).toBeCloseTo((G / 2) * (1 - Math.exp(-2)), 1);
  });

  test('a spin that is written sets a disc rolling', async () => {
    const { world, discs, at, unit } = await bed(variant, { friction: 0.5, attributes: ['spin'] });
    discs.spawn(...at(0, RADIUS));
    fallAsleep(world);
    discs.spin[0] = 30;
    world.step(30);
    // Angular momentum about the point of contact is kept.
    expect(Math.abs(discs.vx[0]) / unit).toBeCloseTo((30 * RADIUS) / 3, 2);
  });

  test('a heap on a net goes with it when a far pin is freed', async () => {
    const group = { links: 60, drag: 2, friction: 0.5 };
    const { world, discs, at, unit } = await bed(variant, group, { colliders: {} });
    const net = discs.addRope({ from: at(-2.5, 0), to: at(2.5, 0), segments: 49 });
    for (const end of [0, 49]) discs.pin(net.particles[end]);
    const load = discs.spawn(...at(0, 0.3), 0, 0, { radius: 2 * RADIUS * unit });
    fallAsleep(world);
    discs.unpin(net.particles[0]);
    discs.unpin(net.particles[49]);
    world.step(60);
    expect(Math.abs(discs.y[load]) / unit).toBeGreaterThan(2);
  });
});

test('a disc is woken by water', async () => {
  const { world, discs } = await bed({}, undefined, {
    groups: {
      discs: { capacity: 1, contact: 'solid', radius: RADIUS },
      water: { capacity: 100, contact: 'fluid', radius: RADIUS / 2 },
    },
  });
  discs.spawn(0, RADIUS);
  fallAsleep(world);
  const region = { shape: 'box', center: [-2, 0.2], size: [0.4, 0.4] };
  world.groups.water.fill({ region, velocity: [3, 0] });
  world.step(60);
  expect(discs.x[0]).toBeGreaterThan(0.5);
});

test('a disc is woken by a body', async () => {
  const { world, discs } = await bed({}, { bodies: 1 });
  discs.spawn(0, RADIUS);
  fallAsleep(world);
  const region = { shape: 'box', size: [0.4, 0.4] };
  discs.addBody({ region, position: [-2, 0.2], velocity: [3, 0] });
  world.step(60);
  expect(discs.x[0]).toBeGreaterThan(0.5);
});

test('a force that varies in time keeps what it reaches awake', async () => {
  const { world, discs } = await bed({}, { friction: 1 });
  const region = { shape: 'circle', center: [0, 0], radius: 1 };
  world.addForce({ kind: 'turbulence', strength: 0.1, scale: 1, frequency: 0.5, region });
  discs.spawn(0, RADIUS);
  discs.spawn(10, RADIUS);
  world.step(120);
  expect([discs.asleepAt(0), discs.asleepAt(1)]).toEqual([false, true]);
});

test('a sleeper whose position is made NaN is lost', async () => {
  const { world, discs } = await bed({});
  discs.spawn(0, RADIUS);
  discs.spawn(0, 3 * RADIUS);
  fallAsleep(world);
  discs.x[0] = Number.NaN;
  world.step(30);
  expect([discs.count, discs.lost]).toEqual([1, 1]);
  expect(discs.y[1]).toBeCloseTo(RADIUS, 3);
});

test('writing what is there already, and looks, wake nothing', async () => {
  const made = await tower(VARIANTS[0], true, { attributes: ['color', 'tag'] });
  const { world, discs, shelf } = made;
  fallAsleep(world);
  discs.x.set(discs.x.slice());
  discs.color.fill(0xff0000ff);
  discs.tag.fill(7);
  discs.set({ friction: 0.4 });
  world.set({ gravity: [0, -G] });
  shelf.moveTo(0, SHELF);
  world.step();
  expect(awakeIn(discs)).toBe(0);
});

test('hundreds of holes at once leave nothing hanging, and the pile sleeps again', async () => {
  const made = await bed({}, { friction: 0.1 });
  const { world, discs } = made;
  pour(made, 100, 8);
  fallAsleep(world);
  for (let id = 0; id < 400; id += 3) discs.kill(id);
  world.step();
  fallAsleep(world);
  const { x, y, radius } = discs;
  const slots = slotsOf(discs);
  const restsOn = (i, j) =>
    y[j] < y[i] && Math.hypot(x[i] - x[j], y[i] - y[j]) < 1.001 * (radius[i] + radius[j]);
  const hanging = slots.filter(
    (i) => y[i] > 1.001 * radius[i] && !slots.some((j) => restsOn(i, j)),
  );
  expect(hanging).toEqual([]);
});
