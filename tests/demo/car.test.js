import { expect, test } from 'vitest';
import { BRIDGE, DECK, Drive, SAND } from '../../demo/games/car.ts';

function run(drive, ticks, throttle, watch) {
  for (let tick = 0; tick < ticks; tick++) {
    drive.update(throttle);
    drive.world.step();
    watch?.();
  }
}

/** Without the sand, which is nearly all of the cost. */
async function swept() {
  const drive = await Drive.create();
  drive.world.groups.sand.clear();
  return drive;
}

test('the car ploughs through the sand, loses none of it, and crosses the bridge', async () => {
  const drive = await Drive.create();
  const { bodies, groups } = drive.world;
  const { count } = groups.sand;
  let fastestGrain = 0;
  run(drive, 420, 0.8, () => {
    if (bodies.car.x > SAND[0]) fastestGrain = Math.max(fastestGrain, ...groups.sand.vx);
    expect(bodies.car.y).toBeGreaterThan(0);
  });
  expect(bodies.car.x).toBeGreaterThan(BRIDGE[1]);
  expect(fastestGrain).toBeGreaterThan(2);
  expect(groups.sand.count).toBe(count);
});

test('a car that is parked on the bridge pulls the deck down under itself', async () => {
  const drive = await swept();
  const plank = drive.planks[5];
  run(drive, 120, 0);
  const unloaded = plank.y;
  drive.place(plank.x, DECK + 0.7);
  run(drive, 300, 0);
  expect(unloaded - plank.y).toBeGreaterThan(0.02);
  expect(drive.world.bodies.car.y).toBeGreaterThan(plank.y + 0.5);
});

test('a car on its back is set on its wheels', async () => {
  const drive = await swept();
  const { car, rear, front } = drive.world.bodies;
  for (const body of [car, rear, front])
    body.set({ position: [-body.x, 2 - body.y], angle: Math.PI });
  run(drive, 300, 0);
  expect(Math.cos(car.angle)).toBeGreaterThan(0.99);
});
