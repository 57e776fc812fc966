import { expect, test } from 'vitest';
import {
  BALLS,
  BUMPERS,
  HALF_WIDTH,
  Pinball,
  POINTS,
  ROLLOVERS,
} from '../../demo/games/pinball.ts';
import { createRandom } from '../random.js';

/** Returns the greatest height of the ball. */
function play(game, ticks, buttons) {
  let height = -Infinity;
  for (let tick = 0; tick < ticks; tick++) {
    game.update({ ...buttons });
    game.world.step();
    if (game.ball.exists) height = Math.max(height, game.ball.y);
  }
  return height;
}

test.each([1, 20, 90])('a pull of %i ticks sends the ball through the gate', async (ticks) => {
  const game = await Pinball.create();
  play(game, 40);
  play(game, ticks, { plunger: true });
  expect(play(game, 70)).toBeGreaterThan(8);
  expect(game.ball.x).toBeLessThan(HALF_WIDTH);
});

test.each([
  ['left', -0.55],
  ['right', 0.55],
])('the %s flipper sends a ball up the table, and the other does not', async (side, x) => {
  for (const pressed of ['left', 'right']) {
    const game = await Pinball.create();
    game.ball.set({ position: [x, 0.85] });
    expect(play(game, 20, { [pressed]: true }) > 2.5).toBe(pressed === side);
  }
});

test('a bumper scores, and all three rollovers give the bonus', async () => {
  const game = await Pinball.create();
  game.ball.set({ position: [BUMPERS[2][0], 4.4], velocity: [0, 5] });
  play(game, 8);
  expect(game.score).toBe(POINTS.bumper);
  for (const [x, y] of ROLLOVERS) {
    game.ball.set({ position: [x, y + 0.4], velocity: [0, -4] });
    play(game, 6);
  }
  expect(game.score).toBe(POINTS.bumper + 3 * POINTS.rollover + POINTS.bonus);
});

test('the third ball to drain ends the game', async () => {
  const game = await Pinball.create();
  game.score = 70;
  for (let ball = BALLS; ball > 0; ball--) {
    expect(game.ballsLeft).toBe(ball);
    game.ball.set({ position: [0, 1], velocity: [0, -3] });
    play(game, 40);
  }
  expect([game.lastScore, game.score, game.ballsLeft, game.isServing]).toEqual([
    70,
    0,
    BALLS,
    true,
  ]);
});

test('in ten minutes of wild play the ball never sticks, and leaves only by the drain', async () => {
  const game = await Pinball.create();
  const random = createRandom(1);
  let [still, drained] = [0, 0];
  for (let turn = 0; turn < 3600; turn++) {
    const { ball } = game;
    const { x, y } = ball;
    play(game, 10, { left: random() < 0.4, right: random() < 0.4, plunger: random() < 0.5 });
    if (!ball.exists) {
      expect(y).toBeLessThan(4);
      drained++;
      play(game, 1);
      continue;
    }
    still = Math.hypot(ball.x - x, ball.y - y) < 0.01 ? still + 1 : 0;
    expect(still, `at ${[x, y]}`).toBeLessThan(20);
    expect(Math.abs(ball.x - 0.25)).toBeLessThan(2.65);
    expect(Math.abs(ball.y - 4.275)).toBeLessThan(4.875);
  }
  expect(drained).toBeGreaterThan(10);
});
