// Smooth tiles are one surface: nothing along it changes a body's speed.
import { castRay, createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';

/** In pixels, with y down. */
const G = 1000;
const tile = (x, y) => ({ shape: 'box', center: [x, y], size: [32, 32] });
const run = (place) => Object.fromEntries(Array.from({ length: 30 }, (_, k) => [k, place(32 * k)]));
const GROUND = run((x) => tile(x + 16, 416));

describe.each([
  ['crate', { shape: 'box', size: [20, 20] }],
  ['ball', { shape: 'circle', radius: 10 }],
])('a smooth %s', (_, shape) => {
  async function launch(colliders, position, velocity) {
    const body = { shapes: [shape], position, velocity, friction: 0, fixedRotation: true };
    const world = await createWorld({ gravity: [0, G], colliders, bodies: { body } });
    return [world, world.bodies.body];
  }

  test.each([20, 500])('falls freely while steered at %i into a wall of tiles', async (speed) => {
    const wall = run((y) => tile(116, y));
    const [world, body] = await launch(wall, [90, 20], [0, 0]);
    for (let tick = 0; tick < 60; tick++) {
      body.setVelocity(speed, body.vy);
      world.step();
    }
    expect([body.x, body.vy]).toEqual([expect.closeTo(90, 0), expect.closeTo(G, 1)]);
  });

  test('keeps its run wherever it lands on tiles', async () => {
    for (let x = 30; x < 62; x += 2) {
      const [world, body] = await launch(GROUND, [x, 300], [300, 0]);
      world.step(60);
      expect([body.vx, body.y]).toEqual([expect.closeTo(300, 1), expect.closeTo(390, 1)]);
      world.dispose();
    }
  });

  test('is stopped by a step, and by a tile that it meets beside one that it does not', async () => {
    const ghost = { ...tile(208, 384), response: 'sense' };
    const colliders = { ...GROUND, ghost, step: tile(240, 384) };
    const [world, body] = await launch(colliders, [40, 390], [900, 0]);
    for (let tick = 0; tick < 30; tick++) {
      world.step();
      expect(body.x).toBeLessThan(214.5);
    }
  });
});

test('a crate that falls on its corner onto a seam is borne there', async () => {
  const shapes = [{ shape: 'box', size: [20, 20] }];
  const body = { shapes, position: [64, 300], angle: Math.PI / 4, fixedRotation: true };
  const world = await createWorld({ gravity: [0, G], colliders: GROUND, bodies: { body } });
  world.step(60);
  expect(world.bodies.body.y).toBeCloseTo(400 - 10 * Math.SQRT2, 0);
});

/** Square tiles in metres, 12 wide and 3 deep, whose top is y = 0. */
function tiles(side) {
  const colliders = {};
  for (let x = -6; x < 6; x += side)
    for (let y = 0; y > -3; y -= side)
      colliders[`t${Object.keys(colliders).length}`] = {
        shape: 'box',
        center: [x + side / 2, y - side / 2],
        size: [side, side],
      };
  return colliders;
}
const box = (width, height) => [{ shape: 'box', size: [width, height] }];
const speedOf = (body) => Math.hypot(body.vx, body.vy, body.spin);

describe.each([1, 0.25])('on tiles of %f m', (side) => {
  const open = (gravity) => createWorld({ gravity, colliders: tiles(side), limits: { bodies: 4 } });

  test('a crate that is sunk across a seam rises straight out, and gains no speed', async () => {
    const world = await open([0, 0]);
    for (const x of [0, 0.1, 0.4, 0.7]) {
      const body = world.addBody({ shapes: box(1.5, 1.5), position: [x, 0.4] });
      for (let tick = 0; tick < 40; tick++) {
        world.step();
        expect(speedOf(body)).toBeLessThan(1e-3);
      }
      expect(Math.abs(body.x - x)).toBeLessThan(0.03);
      expect(body.y).toBeCloseTo(0.75, 1);
      body.remove();
    }
  });

  test('an elastic crate that lands flat is mirrored, wherever the seams are', async () => {
    const world = await open([0, 0]);
    for (let x = 0; x < 1; x += 0.09) {
      const start = { position: [x, 1], velocity: [3, -6], restitution: 1, friction: 0 };
      const body = world.addBody({ shapes: box(0.6, 0.6), ...start });
      world.step(15);
      expect([body.vx, body.vy, body.spin]).toEqual([3, 6, 0].map((v) => expect.closeTo(v, 2)));
      body.remove();
    }
  });

  test('a smooth plank that tumbles keeps its run', async () => {
    const world = await open([0, -10]);
    for (let k = 0; k < 40; k++) {
      const start = {
        position: [k / 40 - 4, 1.5],
        velocity: [4, -k / 5],
        angle: k,
        spin: (k % 7) - 3,
      };
      const body = world.addBody({ shapes: box(2.4, 0.2), friction: 0, ...start });
      world.step(90);
      expect(body.vx).toBeCloseTo(4, 1);
      body.remove();
    }
  });

  test.each([0.3, 0.9])(
    'a car that is buried %f m deep comes up onto its wheels',
    async (depth) => {
      const world = await open([0, -10]);
      const chassis = world.addBody({ shapes: box(1.5, 0.3), position: [0.1, -depth] });
      const wheels = [-0.4, 0.6].map((x) =>
        world.addBody({ shapes: [{ shape: 'circle', radius: 0.2 }], position: [x, -depth - 0.3] }),
      );
      for (const wheel of wheels) world.addJoint({ kind: 'hinge', a: wheel.id, b: chassis.id });
      world.step(180);
      expect([chassis, ...wheels].map((body) => body.y)).toEqual(
        [0.5, 0.2, 0.2].map((y) => expect.closeTo(y, 2)),
      );
    },
  );

  test('a ray passes along their tops as far as a wall, and is stopped at once between two', async () => {
    const wall = { shape: 'box', center: [4.5, 0.5], size: [1, 1] };
    const world = await createWorld({ colliders: { ...tiles(side), wall } });
    const hit = {};
    expect(castRay(world, -4.1, 0, 3.5, 0, hit)).toBe(false);
    expect(castRay(world, -4.1, 0, 5.5, 0, hit)).toBe(true);
    expect([hit.x, hit.normalX]).toEqual([expect.closeTo(4, 6), expect.closeTo(-1, 6)]);
    expect(castRay(world, 1, -0.1, 1, -0.2, hit)).toBe(true);
    expect(hit.fraction).toBe(0);
  });
});

// By Galileo's principle, a body does on tiles that move steadily what it does on still ones.
describe.each([
  [2, 0],
  [12, -8],
])('on tiles that move at %i, %i', (ux, uy) => {
  async function open(gravity) {
    const colliders = tiles(0.5);
    for (const tile of Object.values(colliders)) tile.velocity = [ux, uy];
    const world = await createWorld({ gravity, colliders, limits: { bodies: 4 } });
    const add = (shapes, [x, y], [vx, vy], options) => {
      const position = [x + ux * world.time, y + uy * world.time];
      const velocity = [vx + ux, vy + uy];
      return world.addBody({ shapes, position, velocity, friction: 0, ...options });
    };
    return { world, add, motionOf: ({ vx, vy, spin }) => [vx - ux, vy - uy, spin] };
  }
  const near = (...values) => values.map((value) => expect.closeTo(value, 2));

  test('an elastic crate that lands flat is mirrored', async () => {
    const { world, add, motionOf } = await open([0, 0]);
    for (let x = 0; x < 0.5; x += 0.09) {
      const body = add(box(0.6, 0.6), [x, 1], [3, -6], { restitution: 1 });
      world.step(15);
      expect(motionOf(body)).toEqual(near(3, 6, 0));
      body.remove();
    }
  });

  test('a smooth plank that tumbles keeps its run', async () => {
    const { world, add } = await open([0, -10]);
    for (let k = 0; k < 6; k++) {
      const body = add(box(2.4, 0.2), [k / 8 - 3, 1.5], [4, -k], { angle: k, spin: k - 3 });
      world.step(45);
      expect(body.vx - ux).toBeCloseTo(4, 1);
      body.remove();
    }
  });

  test.each([
    ['sunk', 1.5, 0.4],
    ['buried', 0.3, -0.6],
  ])('a crate that is %s rises out, and gains no speed', async (_, side, y) => {
    const { world, add, motionOf } = await open([0, 0]);
    for (const x of [0, 0.13, 0.25]) {
      const body = add(box(side, side), [x, y], [0, 0]);
      world.step(40);
      const [vx, vy, spin] = motionOf(body);
      expect([vx, vy, (spin * side) / 2]).toEqual(near(0, 0, 0));
      expect(body.y - uy * world.time).toBeCloseTo(side / 2, 1);
      body.remove();
    }
  });
});

test('a crate lands and slides on a deck of tiles that tilts as on one of a single piece', async () => {
  const motion = { spin: 0.15, pivot: [0, 0] };
  const deck = { deck: { shape: 'box', center: [0, -1.5], size: [12, 3] } };
  for (let x = -3; x < -2; x += 0.13) {
    const ends = [];
    for (const colliders of [tiles(1), structuredClone(deck)]) {
      for (const collider of Object.values(colliders)) Object.assign(collider, motion);
      const start = { position: [x, 1.2], velocity: [5, -4], friction: 0, fixedRotation: true };
      const bodies = { crate: { shapes: box(0.6, 0.6), ...start } };
      const world = await createWorld({ gravity: [0, -10], colliders, bodies });
      world.step(45);
      ends.push(world.bodies.crate.vx);
    }
    expect(ends[0]).toBeCloseTo(ends[1], 2);
  }
});

test('a piston that comes up through a floor strikes the ball that lies on it', async () => {
  const colliders = {
    floor: { shape: 'box', center: [0, -1], size: [10, 2] },
    piston: { shape: 'box', center: [0, -0.55], size: [1, 1], velocity: [0, 6], restitution: 1 },
  };
  const bodies = { ball: { shapes: [{ shape: 'circle', radius: 0.3 }], position: [0, 0.3] } };
  const world = await createWorld({ gravity: [0, 0], colliders, bodies });
  world.step();
  expect(world.bodies.ball.vy).toBeCloseTo(12, 2);
});

test('a body that starts across the bend of a chain gains no speed', async () => {
  const points = [
    [0.193, 0.054],
    [-0.118, 0.095],
    [-0.004, -0.333],
  ];
  const shapes = [{ shape: 'circle', center: [-0.168, 0], radius: 0.168 }, ...box(0.335, 0.084)];
  const world = await createWorld({
    gravity: [0, 0],
    colliders: { bend: { shape: 'chain', points, restitution: 1, friction: 0 } },
    bodies: { body: { shapes, position: [-0.133, -0.042], angle: 2.574 } },
  });
  for (let tick = 0; tick < 60; tick++) {
    world.step();
    expect(speedOf(world.bodies.body)).toBeLessThan(1e-3);
  }
});

test('sensors over a floor of tiles change nothing for a fast plank', async () => {
  const tiles = Array.from({ length: 16 }, (_, k) => ({
    shape: 'box',
    center: [(k >> 1) - 4, -0.5 - (k & 1)],
    size: [1, 1],
  }));
  const sensors = [0, 1, 2, 3].map((k) => ({
    shape: 'box',
    center: [0.1 * k, 0],
    size: [12, 3 + k],
    response: 'sense',
  }));
  const named = (list) => Object.fromEntries(list.map((collider, k) => [`c${10 + k}`, collider]));
  const worlds = await Promise.all(
    [tiles, [...tiles, ...sensors]].map((list) =>
      createWorld({ colliders: named(list), limits: { bodies: 2 } }),
    ),
  );
  for (let k = 0; k < 30; k++) {
    const shapes = [{ shape: 'box', size: [1.4, 0.15] }];
    const plank = {
      shapes,
      position: [0, 0.04 * k],
      angle: k,
      velocity: [3, -20 - k],
      spin: 5 * k - 75,
    };
    const [plain, sensed] = worlds.map((world) => {
      const body = world.addBody(plank);
      world.step(6);
      const place = [body.x, body.y];
      body.remove();
      return place;
    });
    expect(sensed).toEqual(plain);
  }
});
