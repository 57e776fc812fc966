// Faults that stories and fuzzers found, each cut down to its cause.
import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { readSnapshot } from '../../src/replay/read-snapshot.ts';
import { rewriteBody } from '../state/reseal.js';
import { findFault } from './check.js';
import { energyOf } from './physics.js';

test('a force accelerates bodies of solids, in a group that has room for links', async () => {
  const box = { kind: 'body', group: 'rocks', region: { shape: 'box', size: [1, 1] } };
  const world = await createWorld({
    sleep: false,
    groups: { rocks: { capacity: 200, contact: 'solid', links: 9, bodies: 2, radius: 0.05 } },
    contents: { a: box, b: { ...box, position: [0, 2] } },
    forces: { push: { kind: 'formula', code: 'ax = 3' } },
  });
  world.step(60);
  expect(world.contents.a.vx).toBeCloseTo(3, 2);
  expect(world.contents.b.vx).toBeCloseTo(3, 2);
});

test('a snapshot that gives a collider the id 0, which stands for none, is refused', async () => {
  const world = await createWorld({
    colliders: { peg: { shape: 'circle', center: [0, 0], radius: 1 } },
  });
  const saved = world.snapshot();
  const { tables } = readSnapshot(saved);
  tables.get('colliders').columns.set('id', Float64Array.of(0));
  expect(() => world.restore(rewriteBody(saved, tables))).toThrow('ids of its colliders');
});

test('a free particle meets a body however long its move is', async () => {
  const world = await createWorld({
    groups: { shots: { capacity: 200, radius: 0.01, restitution: 1 } },
    bodies: { wall: { shapes: [{ shape: 'box', size: [1, 1] }], restitution: 1 } },
  });
  const { shots } = world.groups;
  for (let k = 0; k < 200; k++) shots.spawn(0.52, 0, -1e8 * 1.07 ** k, 0);
  world.step();
  expect([...shots.vx.subarray(0, 200)].filter((vx) => vx < 0)).toEqual([]);
});

test('water that wraps leaves the contacts of solids far from it alone', async () => {
  const heights = [];
  for (const edge of ['kill', 'wrap']) {
    const world = await createWorld({
      gravity: [0, -9.81],
      substeps: 16,
      sleep: false,
      groups: {
        sand: { capacity: 3, contact: 'solid', radius: 0.05, friction: 0.5 },
        water: { capacity: 100, contact: 'fluid', radius: 0.05, bounds: { size: [1, 9], edge } },
      },
      colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
    });
    const { sand, water } = world.groups;
    water.fill({ region: { shape: 'box', center: [0, 0.5], size: [1, 1] } });
    sand.fill({ region: { shape: 'box', center: [9, 0.15], size: [0.1, 0.3] } });
    world.step(60);
    heights.push([...sand.y]);
  }
  expect(heights[1]).toEqual(heights[0]);
});

test.each([0, 0.5, 1])(
  'heavy grains gain no energy from a light flap, at restitution %f',
  async (restitution) => {
    const world = await createWorld({
      gravity: [0, -9.81],
      groups: { sand: { capacity: 60, contact: 'solid', radius: 0.06, mass: 3, restitution } },
      colliders: { room: { shape: 'box', center: [0, 1], size: [1, 2], container: true } },
      contents: {
        heap: {
          kind: 'fill',
          group: 'sand',
          region: { shape: 'circle', center: [0, 1.5], radius: 0.4 },
        },
      },
      bodies: {
        flap: { shapes: [{ shape: 'box', size: [0.4, 0.05] }], position: [0, 0.5], restitution },
      },
      joints: { hinge: { kind: 'hinge', a: 'flap', anchor: [-0.2, 0.5], range: [-0.2, 0.2] } },
    });
    const { sand } = world.groups;
    const energy = () =>
      sand.y
        .subarray(0, sand.count)
        .reduce((sum, y, i) => sum + 9.81 * y + (sand.vx[i] ** 2 + sand.vy[i] ** 2) / 2, 0);
    const [start, count] = [energy(), sand.count];
    for (let tick = 0; tick < 120; tick++) {
      world.step();
      expect(energy()).toBeLessThan(1.02 * start);
    }
    expect(sand.count).toBe(count);
  },
);

/** The first fault of a scene in a closed square room, whose floor is at y = −1. */
function faultInRoom(ticks, scene) {
  const wall0 = { shape: 'box', center: [0, 0], size: [2, 2], container: true };
  const points = [1, -1, -1, 1].map((x, k) => [x, k < 2 ? 1 : -1]);
  const whole = { gravity: [0, -9.81], colliders: { wall0 }, ...scene };
  const story = { seed: 0, kind: 'passive', ticks, room: { points }, scene: whole, calls: [] };
  return findFault(story, { skip: ['rollback', 'restore'] });
}

const water = { capacity: 200, contact: 'fluid', radius: 0.04 };
const falling = {
  kind: 'fill',
  group: 'water',
  region: { shape: 'box', center: [0, -0.3], size: [0.8, 0.8] },
  velocity: [0, -5],
};

test.each([0, 1])('water of friction %f does not spin up light grains', async (friction) => {
  const sand = { capacity: 20, contact: 'solid', radius: 0.05, mass: 0.01, attributes: ['spin'] };
  const points = Array.from({ length: 9 }, (_, k) => [0.17 * (k - 4), -0.95]);
  const fault = await faultInRoom(20, {
    groups: { water: { ...water, friction }, sand },
    contents: { falling, bed: { kind: 'fill', group: 'sand', points } },
  });
  expect(fault).toBeUndefined();
});

test('water that lands on a light body gains no energy as it leaves it', async () => {
  const cork = { shapes: [{ shape: 'circle', radius: 0.12 }], position: [-0.05, -0.88] };
  const fault = await faultInRoom(40, {
    groups: { water },
    contents: { falling: { ...falling, velocity: [0, -3] } },
    bodies: { cork },
  });
  expect(fault).toBeUndefined();
});

test('a slab that presses out a film of water gains no energy, at many substeps', async () => {
  const points = Array.from({ length: 24 }, (_, k) => [0.08 * k - 0.92, -0.96]);
  const slab = { shapes: [{ shape: 'box', size: [0.6, 0.3] }], position: [0, -0.7], density: 300 };
  const fault = await faultInRoom(40, {
    substeps: 64,
    groups: { water },
    contents: { film: { kind: 'fill', group: 'water', points } },
    bodies: { slab },
  });
  expect(fault).toBeUndefined();
});

test('a ball that a moving collider crushes stays on its side of a thin floor', async () => {
  for (const speed of [2, 10, 40]) {
    const world = await createWorld({
      colliders: {
        floor: { shape: 'segment', a: [-9, 0], b: [9, 0] },
        press: { shape: 'box', center: [0, 1.2], size: [4, 2], velocity: [0, -speed] },
      },
      bodies: { ball: { shapes: [{ shape: 'circle', radius: 0.05 }], position: [0, 0.05] } },
    });
    for (; world.time * speed < 1; world.step()) expect(world.bodies.ball.y).toBeGreaterThan(0);
  }
});

test('a capsule that is shot along the floor into a corner stays in the room', async () => {
  const points = [1, -1, -1, 1].map((x, k) => [x, k < 2 ? 1 : -1]);
  const shapes = [{ shape: 'capsule', a: [-0.1, 0], b: [0.1, 0], radius: 0.04 }];
  const world = await createWorld({
    groups: { shot: { capacity: 1, contact: 'solid', radius: 0.03, mass: 100 } },
    colliders: { room: { shape: 'chain', points, closed: true } },
    bodies: { pill: { shapes, position: [0, -0.96], fixedRotation: true, friction: 0 } },
  });
  world.groups.shot.spawn(-0.5, -0.96, 500, 0);
  for (const { pill } = world.bodies; world.tick < 5; world.step())
    expect(Math.max(Math.abs(pill.x), Math.abs(pill.y))).toBeLessThan(1);
});

test('a body that rolls over sparks pushes none through the wall of a turning drum', async () => {
  const points = [1, -1, -1, 1].map((x, k) => [x, k < 2 ? 1 : -1]);
  const bed = Array.from({ length: 200 }, (_, k) => [k / 110 - 0.9, -0.99]);
  const world = await createWorld({
    gravity: [0, -9.81],
    groups: { sparks: { capacity: 200, radius: 0 } },
    contents: { bed: { kind: 'fill', group: 'sparks', points: bed } },
    colliders: { drum: { shape: 'chain', points, closed: true, spin: 1 } },
    bodies: { ball: { shapes: [{ shape: 'circle', radius: 0.2 }], position: [0, -0.5] } },
  });
  world.step(180);
  const { x, y } = world.groups.sparks;
  const [cos, sin] = [Math.cos(world.time), Math.sin(world.time)];
  const reach = (i) =>
    Math.max(Math.abs(cos * x[i] + sin * y[i]), Math.abs(cos * y[i] - sin * x[i]));
  expect(Math.max(...bed.map((_, i) => reach(i)))).toBeLessThan(1.001);
});

test('a ball of water with a restitution of 1 gains no energy from a wall', async () => {
  const region = { shape: 'circle', center: [0, 0.6], radius: 0.4 };
  const fault = await faultInRoom(36, {
    gravity: [0, 0],
    substeps: 16,
    groups: { water: { ...water, radius: 0.05, restitution: 1 } },
    contents: { ball: { kind: 'fill', group: 'water', region, velocity: [0, -2.237] } },
  });
  expect(fault).toBeUndefined();
});

test('a ball on a rope gains no energy from knocking a box into a third body', async () => {
  const circle = (radius) => [{ shape: 'circle', radius }];
  const world = await createWorld({
    gravity: [0, -9.81],
    groups: { rope: { capacity: 40, links: 40, radius: 0.01 } },
    contents: {
      line: { kind: 'rope', group: 'rope', from: [0.6, 0], to: [1.16, 0], pin: 'start' },
    },
    bodies: { ball: { shapes: circle(0.14), position: [1.3, 0], mass: 18, fixedRotation: true } },
  });
  const { ball } = world.bodies;
  world.groups.rope.attach(world.contents.line.particles.at(-1), ball);
  world.step(40);
  const shapes = [{ shape: 'box', size: [0.36, 0.36] }];
  world.addBody({
    shapes,
    position: [ball.x - 0.33, ball.y + 0.24],
    mass: 13,
    fixedRotation: true,
  });
  world.addBody({ shapes: circle(0.13), position: [ball.x - 0.73, ball.y + 0.28], mass: 50 });
  const [saved, room] = [world.snapshot(), { radius: 2 }];
  for (let speed = 30; speed <= 70; speed += 8) {
    world.restore(saved);
    ball.setVelocity(-0.87 * speed, 0.5 * speed);
    const given = energyOf(world, room).energy;
    for (let tick = 0; tick < 6; tick++) {
      world.step();
      expect(energyOf(world, room).energy, `at ${speed} m/s`).toBeLessThan(given);
    }
  }
});

test.each([2, 20])(
  'a weight of %d kg on a string comes back no faster than it went, when a pin holds the light body at its end',
  async (mass) => {
    const world = await createWorld({
      groups: { beads: { capacity: 3, links: 1, mass, radius: 0.05 } },
      bodies: { ring: { shapes: [{ shape: 'circle', radius: 0.14 }], density: 1 } },
    });
    const { beads } = world.groups;
    const [knot, weight, pin] = [beads.spawn(0, 0), beads.spawn(1, 0, 4, 0), beads.spawn(0.19, 0)];
    beads.attach(knot, world.bodies.ring);
    beads.link(knot, weight, { slack: true });
    beads.pin(pin);
    while (world.tick < 60 && beads.x[weight] > 0.3) {
      world.step();
      expect(Math.abs(beads.vx[weight])).toBeLessThanOrEqual(4);
    }
    expect(beads.vx[weight]).toBeLessThanOrEqual(0);
  },
);

test('a light plate that bounces off a wall, back into water, is not thrown by it', async () => {
  const room = { radius: 9 };
  const shapes = [{ shape: 'box', size: [0.18, 0.026] }];
  for (let gap = 0.1; gap < 0.24; gap += 0.01) {
    const world = await createWorld({
      substeps: 32,
      groups: { water: { capacity: 60, contact: 'fluid', radius: 0.05, mass: 1 } },
      colliders: { lid: { shape: 'plane', point: [0, 0.15 + gap], normal: [0, -1] } },
      bodies: {
        plate: { shapes, position: [0, 0.11 + gap], velocity: [0, 12], mass: 0.2, restitution: 1 },
      },
    });
    const region = { shape: 'box', center: [0, 0], size: [0.6, 0.3] };
    world.groups.water.fill({ region, velocity: [0, 5] });
    const given = energyOf(world, room).energy;
    world.step();
    expect(energyOf(world, room).energy, `from ${gap} m`).toBeLessThan(given);
  }
});

test('a soft chain that lands on its end, so that its beads pass through each other, gains no energy', async () => {
  const line = { from: [0, 0.2], to: [0, 1], segments: 40, compliance: 1e-3 };
  const world = await createWorld({
    gravity: [0, -10],
    substeps: 40,
    groups: { beads: { capacity: 41, links: 40, mass: 0.04, restitution: 1 } },
    contents: { chain: { kind: 'rope', group: 'beads', ...line } },
    colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
  });
  const room = { points: [[0, 0]] };
  const given = energyOf(world, room).energy;
  while (world.tick < 240) {
    world.step(10);
    expect(energyOf(world, room).energy).toBeLessThan(1.02 * given);
  }
});

test('two bouncy beads on a rod gain no energy when a blow drives them together', async () => {
  for (let speed = 6; speed <= 16; speed += 0.125) {
    const world = await createWorld({
      groups: { beads: { capacity: 2, links: 1, contact: 'solid', radius: 0.06, restitution: 1 } },
      bodies: {
        ball: {
          shapes: [{ shape: 'circle', radius: 0.1 }],
          position: [-0.3, 0],
          velocity: [speed, 0],
          mass: 1,
          restitution: 1,
        },
      },
    });
    const { beads } = world.groups;
    beads.link(beads.spawn(0, 0), beads.spawn(0.138, 0));
    while (world.tick < 4) {
      world.step();
      expect(energyOf(world, { radius: 9 }).energy).toBeLessThan((1.02 * speed ** 2) / 2);
    }
  }
});
