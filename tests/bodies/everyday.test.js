// What any game does with crates, planks and wheels, however the bodies were made.
import { describe, expect, test } from 'vitest';
import {
  BUILDERS,
  box,
  circle,
  energyOf,
  eventsOver,
  floor,
  G,
  quarry,
  speedOf,
} from './worlds.js';

describe.each(BUILDERS)('bodies from %s', (_, build) => {
  test('a box keeps its speed on a smooth plank', async () => {
    const { world, add } = await build({}, { friction: 0 });
    add(box(12, 0.2), { position: [4, 0.1] });
    const crate = add(box(1, 0.3), { position: [0, 0.35], velocity: [2, 0] });
    world.step(240);
    expect(crate.vx).toBeCloseTo(2, 2);
    expect(crate.x).toBeCloseTo(8, 1);
  });

  test.each([0, 0.1, 0.5])(
    'with friction %f a box slips on a plank within half a degree of its angle',
    async (friction) => {
      for (const beyond of friction ? [-0.5, 0.5] : [0.5]) {
        const slope = Math.atan(friction) + (beyond * Math.PI) / 180;
        const [c, s] = [Math.cos(slope), Math.sin(slope)];
        const ramp = { ...floor, normal: [-s, c], friction: 2 };
        const { world, add } = await build({ colliders: { ramp } }, { friction });
        const at = (height) => ({ position: [-s * height, c * height], angle: slope });
        add(box(4, 0.2), at(0.1));
        const crate = add(box(1, 0.3), at(0.35));
        world.step(120);
        const slid = -(crate.x * c + crate.y * s);
        expect(Math.abs(slid - 2 * G * Math.max(0, s - friction * c))).toBeLessThan(0.01);
      }
    },
  );

  test('a wheel keeps rolling on a plank', async () => {
    const { world, add } = await build();
    add(box(14, 0.2), { position: [5, 0.1] });
    const wheel = add(circle(0.5), { position: [0, 0.7], velocity: [2, 0], spin: -4 });
    world.step(300);
    expect(wheel.vx).toBeCloseTo(2, 2);
    expect(wheel.y).toBeCloseTo(0.7, 2);
  });

  test.each([true, false])(
    'a tower of ten storeys stands for a minute, with sleep %s',
    async (sleep) => {
      const { world, add } = await build({ sleep });
      const planks = Array.from({ length: 10 }, (_, k) => {
        for (const side of [-0.8, 0.8])
          add(box(0.2, 1.5), { position: [10 + side, 1.7 * k + 0.75] });
        return add(box(2, 0.2), { position: [10, 1.7 * k + 1.6] });
      });
      world.step(3600);
      expect(Math.abs(planks[9].x - 10)).toBeLessThan(0.02);
      expect(Math.abs(planks[9].y - 16.9)).toBeLessThan(0.1);
      expect(planks[9].asleep).toBe(sleep);
    },
  );

  test('a box is as high as its size', async () => {
    const { world, add } = await build();
    const crate = add(box(1, 0.19), { position: [0, 0.5] });
    const above = add(box(0.5), { position: [0, 1] });
    world.step(120);
    expect([crate.y, above.y]).toEqual([0.095, 0.44].map((y) => expect.closeTo(y, 2.5)));
  });

  test('a car rides level', async () => {
    const { world, add } = await build({}, { friction: 1 });
    const car = add(box(2.5, 0.3), { position: [0, 0.8] });
    for (const x of [-1, 1]) {
      const wheel = add(circle(0.4), { position: [x, 0.4] });
      world.addJoint({
        kind: 'hinge',
        a: wheel.id,
        b: car.id,
        motor: { speed: -10, maxTorque: 0.5 },
      });
    }
    world.step(180);
    while (world.tick < 480) {
      world.step();
      expect(Math.abs(car.y - 0.8) + Math.abs(car.angle)).toBeLessThan(0.002);
    }
    expect(car.vx).toBeCloseTo(4, 2);
  });

  test.each([0.6, Math.PI / 2, 3])(
    'a rod hinged at one end keeps its energy for a minute, from %f rad',
    async (angle) => {
      const { world, add } = await build({ colliders: {} });
      const rod = add(box(0.1, 1), {
        position: [0.5 * Math.sin(angle), -0.5 * Math.cos(angle)],
        angle,
      });
      world.addJoint({ kind: 'hinge', a: rod.id, anchor: [0, 0] });
      const energy = () => energyOf(rod) + rod.mass * G * (rod.y + 0.5);
      const before = energy();
      world.step(3540);
      while (world.tick < 3660) {
        world.step();
        expect(Math.abs(energy() / before - 1)).toBeLessThan(0.05);
      }
    },
  );

  test.each([0.05, 2.3])(
    'a body that is dragged %f past a wall and let go rests against it',
    async (past) => {
      const wall = { shape: 'plane', point: [1, 0], normal: [-1, 0] };
      const { world, add } = await build({ gravity: [0, 0], colliders: { wall } });
      const crate = add(box(1, 0.5));
      const { rocks } = world.groups;
      const pinned = crate.particles.find(
        (id) => Math.abs(rocks.y[id]) < 0.01 && rocks.x[id] > 0.4,
      );
      const grab = rocks
        ? undefined
        : world.addJoint({ kind: 'grab', a: crate.id, anchor: [0.45, 0] });
      rocks?.pin(pinned);
      while (world.tick < 120) {
        const x = 0.45 + (0.5 + past) * Math.min(1, (world.tick + 1) / 60);
        if (rocks) rocks.moveTo(pinned, x, 0);
        else grab.moveTo(x, 0);
        world.step();
        expect(crate.x).toBeLessThan(0.53);
      }
      rocks?.unpin(pinned);
      grab?.remove();
      world.step(60);
      expect(speedOf(crate)).toBeLessThan(0.02);
      expect(Math.abs(crate.x - 0.5)).toBeLessThan(0.02);
    },
  );

  test('a stiff link that pulls a corner against a wall leaves the body at rest', async () => {
    const wall = { shape: 'plane', point: [1, 0], normal: [-1, 0] };
    const groups = { rope: { capacity: 2, links: 1 } };
    const { world, add } = await build({
      colliders: { floor, wall: { ...wall, group: build === quarry ? 'rocks' : [] } },
      groups,
    });
    const { rope } = world.groups;
    const crate = add(box(1), { position: [0.5, 0.5] });
    const [corner, winch] = [rope.spawn(0.95, 0.95), rope.spawn(3, 0.95)];
    rope.attach(corner, crate);
    rope.pin(winch);
    rope.link(corner, winch);
    while (world.tick < 240) {
      rope.moveTo(winch, 3 + Math.min(0.3, world.tick / 100), 0.95);
      world.step();
      // The winch moves at 0.6 m/s.
      expect(speedOf(crate)).toBeLessThan(1.5);
    }
    expect(speedOf(crate)).toBeLessThan(0.01);
    expect(Math.abs(crate.x - 0.5)).toBeLessThan(0.06);
  });

  test('a crate that lands has one hit, with its impulse', async () => {
    const { world, add } = await build({}, { contactEvents: true });
    const crate = add(box(1), { position: [3, 2.5] });
    const events = eventsOver(world, 180).filter(({ type }) => type !== 'contact');
    const speed = Math.sqrt(2 * G * 2);
    expect(events.map(({ type }) => type)).toEqual(['begin', 'hit']);
    expect(events[1]).toMatchObject({
      body: crate.id,
      otherBody: -1,
      source: world.colliders.floor.id,
      normalY: 1,
    });
    expect([events[1].x, events[1].y]).toEqual([expect.closeTo(3, 3), expect.closeTo(0, 1)]);
    expect(events[1].speed / speed).toBeCloseTo(1, 1.5);
    expect(events[1].impulse / (crate.mass * speed)).toBeCloseTo(1, 1.2);
  });

  test.each([0, 300])(
    'a crate that falls through a sensor at %f m/s enters once and leaves once',
    async (speed) => {
      const gate = { shape: 'box', center: [0, 0], size: [4, 0.2], response: 'sense' };
      const { world, add } = await build({ colliders: { gate } });
      const crate = add(box(1), { position: [0, 2], velocity: [0, -speed], spin: 1 });
      const about = { body: crate.id, source: world.colliders.gate.id };
      expect(eventsOver(world, 90)).toMatchObject([
        { type: 'sense', ...about },
        { type: 'leave', ...about },
      ]);
    },
  );
});

test('a rod on a pinned particle keeps its energy for a minute', async () => {
  const { world, add } = await quarry({ colliders: {} });
  const rod = add(box(1, 0.1), { position: [0.45, 0] });
  world.groups.rocks.pin(rod.particles[0]);
  world.step(3600);
  expect(Math.abs(energyOf(rod) / (rod.mass * G * 0.45) + rod.y / 0.45)).toBeLessThan(0.05);
});
