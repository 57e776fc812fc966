import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { eventsOf, FLOOR, G, run, SOLID, SYSTEMS, WEIGHTLESS, worldIn } from './worlds.js';

const SLAB = { shape: 'box', center: [0, -0.5], size: [8, 1] };
const SEGMENT = { shape: 'segment', a: [-4, 0], b: [4, 0] };
const FLOORS = [FLOOR, SLAB, SEGMENT];

describe.each(SYSTEMS)('in $name', (system) => {
  test.each(FLOORS)('a solid rides a shaken $shape without slipping', async (floor) => {
    const grain = { ...SOLID, friction: 0.8 };
    for (const way of [1, -1]) {
      const { world, spawn, moveTo, stateOf } = await worldIn(
        system,
        { floor: { ...floor, pivot: [0, 0] } },
        grain,
      );
      spawn(0, 0.05);
      let slip = 0;
      for (let tick = 1; tick <= 600; tick++) {
        const s = 0.1 * (1 - Math.cos((2 * Math.PI * tick) / 60));
        moveTo(world.colliders.floor, way * s, s);
        world.step();
        slip = Math.max(slip, Math.hypot(stateOf(0).x - way * s, stateOf(0).y - 0.05 - s));
      }
      expect(slip).toBeLessThan(0.002);
    }
  });

  test.each([
    { floor: FLOOR, friction: 0, attributes: [], angle: 0 },
    { floor: FLOOR, friction: 0.5, attributes: [], angle: 0 },
    { floor: SLAB, friction: 0.5, attributes: ['spin'], angle: 0 },
    { floor: SEGMENT, friction: 0.5, attributes: [], angle: 0.05 },
    { floor: FLOOR, friction: 0.5, attributes: [], angle: 0, contact: 'none' },
  ])('a box lowered onto a disc squeezes it calmly: %j', async ({ floor, angle, ...group }) => {
    const press = { shape: 'box', center: [0, 1.4], size: [2, 1], angle, velocity: [0, -0.3] };
    const disc = { contact: 'solid', radius: 0.4, contactEvents: true, ...group };
    const { world, convert, spawn, stateOf } = await worldIn(system, { floor, press }, disc);
    spawn(0, 0.4);
    let [events, jump, lowest, last] = [0, 0, 1, stateOf(0)];
    const watch = () => {
      const now = stateOf(0);
      events += eventsOf(world).length;
      jump = Math.max(jump, Math.hypot(now.x - last.x, now.y - last.y));
      lowest = Math.min(lowest, now.y);
      last = now;
    };
    // Down until it has passed the disc's centre, and up again.
    run(world, 140, watch);
    world.colliders.press.set(convert({ velocity: [0, 0.3] }));
    run(world, 200, watch);
    expect(events).toBe(1);
    expect(jump).toBeLessThan(0.05);
    expect(lowest).toBeGreaterThan(0.399);
  });

  test('a wedge that closes on a smooth disc drives it out at the speed of its geometry', async () => {
    const press = { shape: 'plane', point: [0, 1], normal: [0.6, -0.8], velocity: [0, -0.3] };
    const disc = { contact: 'solid', radius: 0.4, friction: 0, restitution: 0 };
    const { world, spawn, stateOf } = await worldIn(system, { floor: FLOOR, press }, disc);
    spawn(0, 0.4);
    run(world, 120);
    expect(stateOf(0).vx).toBeCloseTo((0.3 * 0.8) / 0.6, 2);
    expect(stateOf(0).y).toBeCloseTo(0.4, 3);
  });

  const side = 3;
  const WALLS = {
    box: { room: { shape: 'box', center: [0, 0], size: [side, side], container: true } },
    circle: { room: { shape: 'circle', center: [0, 0], radius: 0.75 * side, container: true } },
    planes: Object.fromEntries(
      [0, 1, 2, 3].map((k) => {
        const normal = [(k % 2) * (k - 2), ((k + 1) % 2) * (k - 1)];
        return [`wall${k}`, { shape: 'plane', point: normal.map((n) => (-n * side) / 2), normal }];
      }),
    ),
  };

  test.each(Object.keys(WALLS))('elastic walls take no energy from a gas: %s', async (walls) => {
    const gas = { ...SOLID, capacity: 225, restitution: 1, friction: 0 };
    const { world, spawn, stateOf } = await worldIn(system, WALLS[walls], gas, WEIGHTLESS);
    const random = createRandom(3);
    for (let i = 0; i < 225; i++) {
      const heading = 2 * Math.PI * random();
      const [x, y] = [i % 15, Math.floor(i / 15)].map((k) => (k - 7) * 0.19);
      spawn(x, y, 2 * Math.cos(heading), 2 * Math.sin(heading));
    }
    run(world, 300);
    let energy = 0;
    for (let i = 0; i < 225; i++) energy += stateOf(i).vx ** 2 + stateOf(i).vy ** 2;
    // A twelfth of the 1 % that a minute may cost.
    expect(Math.abs(energy / (225 * 4) - 1)).toBeLessThan(0.01 / 12);
  });

  test('a solid bounces on an elastic floor to the height that it fell from', async () => {
    const ball = { ...SOLID, restitution: 1 };
    const { world, spawn, stateOf } = await worldIn(system, { floor: FLOOR }, ball);
    spawn(0, 1.05);
    run(world, 1200);
    const { y, vy } = stateOf(0);
    expect(Math.abs(y - 0.05 + vy ** 2 / (2 * G) - 1)).toBeLessThan(0.01);
  });
});
