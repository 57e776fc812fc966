import { expect, test } from 'vitest';
import { BREAK_SPEED, HALF_LENGTH, HALF_WIDTH, RADIUS, Table } from '../../demo/games/pool.ts';
import { createRandom } from '../random.js';

function play(table, shot) {
  table.shoot(shot);
  for (let tick = 0; tick < 3600; tick++) {
    table.update();
    if (table.isStill) return;
    table.world.step();
  }
  throw new Error('the balls never stopped');
}

/** A table with only the cue ball, at this place. */
async function alone(x, y) {
  const table = await Table.create();
  const { balls } = table;
  for (let ball = 1; ball < 15; ball++) balls.kill(balls.idAt(table.slotOf(ball)));
  balls.x[table.slotOf(15)] = 0.8;
  balls.y[table.slotOf(15)] = 0.2;
  balls.x[table.slotOf(0)] = x;
  balls.y[table.slotOf(0)] = y;
  return table;
}

test('a ball rolls v² / 2μg and stops', async () => {
  const table = await alone(-1, 0);
  play(table, { angle: 0, speed: 1 });
  expect(table.balls.x[table.slotOf(0)] + 1).toBeCloseTo(1 / (2 * 0.04 * 9.81), 1);
});

test.each([-1, 0, 1].flatMap((x) => [-1, 1].map((y) => [x, y])))(
  'the cue ball drops into pocket (%i, %i) at any speed, and comes back at the cost of a shot',
  async (x, y) => {
    for (const speed of [0.7, BREAK_SPEED]) {
      const table = await alone(x * (HALF_LENGTH - 0.2), y * (HALF_WIDTH - 0.2));
      play(table, { angle: Math.atan2(y, x), speed });
      expect([table.shots, table.balls.x[table.slotOf(0)]]).toEqual([
        2,
        Math.fround(-HALF_LENGTH / 2),
      ]);
    }
  },
);

test('hard shots at random leave every ball on the cloth or in a pocket, and none in another', async () => {
  const table = await Table.create();
  const random = createRandom(1);
  const { alive, x, y } = table.balls;
  for (let shot = 0; shot < 60; shot++) {
    if (table.isCleared) table.rack();
    play(table, { angle: shot ? 2 * Math.PI * random() : 0, speed: BREAK_SPEED });
    const slots = [...alive.keys()].filter((slot) => alive[slot]);
    expect(slots.length + table.potted.length).toBe(16);
    for (const i of slots) {
      expect(Math.max(Math.abs(x[i]) - HALF_LENGTH, Math.abs(y[i]) - HALF_WIDTH)).toBeLessThan(
        RADIUS,
      );
      const gaps = slots.map((j) => (i === j ? 1 : Math.hypot(x[i] - x[j], y[i] - y[j])));
      expect(Math.min(...gaps)).toBeGreaterThan(1.99 * RADIUS);
    }
  }
});

test('the computer clears the table, and a rack brings all sixteen back', async () => {
  const table = await Table.create();
  while (!table.isCleared && table.shots < 60) play(table, table.suggest());
  expect(table.potted.toSorted((a, b) => a - b)).toEqual(
    Array.from({ length: 15 }, (_, i) => i + 1),
  );
  table.rack();
  expect([table.balls.count, table.shots, table.canShoot]).toEqual([16, 0, true]);
});
