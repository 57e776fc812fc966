import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';

const scene = { groups: { rocks: { capacity: 20, bodies: 3, attributes: ['mass'] } } };
const bar = {
  points: [
    [-1, 0],
    [0, 0],
    [1, 0],
  ],
};
const near = (...values) => values.map((value) => expect.closeTo(value, 4));

async function quarry(more) {
  const world = await createWorld({ ...scene, ...more });
  return { world, rocks: world.groups.rocks };
}

test('points are turned about their origin and then moved, and the pose is of the centre of mass', async () => {
  const { rocks } = await quarry();
  const points = [
    [1, 0],
    [3, 0],
  ];
  const body = rocks.addBody({ points, angle: Math.PI / 2, position: [10, 0], spin: 2, mass: 3 });
  expect([body.x, body.y, body.prevX, body.prevY, body.mass, body.inertia]).toEqual(
    near(10, 2, 10, 2, 6, 6),
  );
  expect([rocks.x[1], rocks.y[1], rocks.prevY[1], rocks.vx[1]]).toEqual(near(10, 3, 3, -2));
});

test('a body is found by its id and by its particles, also after another is removed', async () => {
  const { world, rocks } = await quarry({
    contents: { first: { kind: 'body', group: 'rocks', ...bar } },
  });
  const { first } = world.contents;
  const second = rocks.addBody({ ...bar, position: [0, 5], velocity: [1, 0] });
  const loose = rocks.spawn(0, 0);
  first.remove();
  world.step(60);
  expect([first.exists, rocks.count, rocks.bodyCount, second.particles]).toEqual([
    false,
    4,
    1,
    [3, 4, 5],
  ]);
  expect(world.find(second.id)).toBe(second);
  expect(rocks.bodyOf(4)).toBe(second);
  expect([rocks.bodyOf(0), rocks.bodyOf(loose), world.find(first.id)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect([second.x, rocks.x[4]]).toEqual(near(1, 1));
  expect(() => first.x).toThrow('has been removed');
});

test('what is left of a body keeps its motion, and the last death ends it', async () => {
  const { world, rocks } = await quarry();
  const body = rocks.addBody({ ...bar, spin: 2 });
  rocks.kill(0);
  world.step(60);
  expect([body.mass, body.inertia, body.x, body.y, body.vy, body.spin]).toEqual(
    near(2, 0.5, 0.5, 1, 1, 2),
  );
  rocks.clear();
  expect([body.exists, rocks.bodyCount]).toEqual([false, 0]);
});

test("a particle's own mass moves the centre", async () => {
  const { world, rocks } = await quarry();
  const body = rocks.addBody(bar);
  rocks.mass[2] = 6;
  world.step();
  expect([body.x, body.prevX, body.mass, rocks.x[0]]).toEqual(near(5 / 8, 5 / 8, 8, -1));
});

test('set teleports a body past a wall, or changes only its motion', async () => {
  const { world, rocks } = await quarry({
    colliders: { wall: { shape: 'segment', a: [-9, 2], b: [9, 2] } },
  });
  const body = rocks.addBody(bar);
  body.set({ position: [0, 5], angle: Math.PI });
  expect([body.prevY, body.prevAngle, rocks.x[0], rocks.prevY[0]]).toEqual(near(5, Math.PI, 1, 5));
  body.set({ velocity: [0, 3], spin: 1 });
  world.step(60);
  expect(body.get()).toEqual({
    position: near(0, 8),
    angle: near(Math.PI + 1)[0],
    velocity: near(0, 3),
    spin: near(1)[0],
  });
});

test('a body is dragged by a pinned particle', async () => {
  const { world, rocks } = await quarry({ gravity: [0, -10] });
  const body = rocks.addBody(bar);
  rocks.pin(1);
  rocks.moveTo(1, 0.5, 0.25);
  world.step();
  expect([body.x, body.y, body.angle, body.vx]).toEqual([
    ...near(0.5, 0.25, 0),
    expect.closeTo(30, 2),
  ]);
  world.step(5);
  expect([body.x, body.y]).toEqual(near(0.5, 0.25));
});

test('a handle that a restore undid never touches the body that takes its id', async () => {
  const { world, rocks } = await quarry();
  const kept = rocks.addBody(bar);
  const saved = world.snapshot();
  const undone = rocks.addBody(bar);
  kept.remove();
  world.restore(saved);
  const successor = rocks.addBody(bar);
  expect([successor.id, undone.exists, kept.exists, successor.exists]).toEqual([
    undone.id,
    false,
    true,
    true,
  ]);
});

test.each([
  [(body) => body.applyImpulse(NaN, 0), 'impulseX is NaN'],
  [(body) => body.applyImpulse(1, 0, 2), 'atY is missing'],
  [(body) => body.applyForce(1, '2'), 'forceY is "2"'],
  [(body) => body.setVelocity(0, NaN), 'vy is NaN'],
  [(body) => body.applyForce(1e38, 0, 0, 1e38), 'the force and torque of bodies[1] is'],
  [(body) => body.applyTorque(Infinity), 'is [0, 0, Infinity]'],
  [(body) => body.set({ position: [0] }), 'position is [0]'],
  [(body) => body.set({ mass: 2 }), 'mass is an unknown key'],
])('%s is refused, and changes nothing', async (call, message) => {
  const { world, rocks } = await quarry();
  const body = rocks.addBody(bar);
  const before = world.hash();
  expect(() => call(body)).toThrow(message);
  expect(world.hash()).toBe(before);
});
