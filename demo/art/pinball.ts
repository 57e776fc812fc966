import {
  BALL_RADIUS,
  BUMPER_RADIUS,
  BUMPERS,
  LANE,
  OUTLINE,
  type Pinball,
  ROLLOVERS,
  SLINGS,
} from '../games/pinball.ts';
import { disc, fill, glow, MONO, write } from '../shell/canvas.ts';

/** The ticks for which a bumper glows. */
const FLASH = 14;

/** The lamps over the canvas, and behind it the field with the score. */
export function paintPinball(
  context: CanvasRenderingContext2D,
  game: Pinball,
  alpha: number,
): void {
  const { world, ball } = game;
  for (const [i, [x, y]] of BUMPERS.entries()) {
    const isLit = world.tick - game.struck[i] < FLASH;
    disc(context, x, y, BUMPER_RADIUS, '#f0368d');
    disc(context, x, y, 0.68 * BUMPER_RADIUS, isLit ? '#fff' : '#ffc247');
    glow(context, x, y, isLit ? 1.5 : 0.8, '#ff7038');
  }
  for (const points of SLINGS) fill(context, '#8b2fe0', `M${points}z`);
  if (ball.exists) {
    const x = ball.prevX + (ball.x - ball.prevX) * alpha;
    const y = ball.prevY + (ball.y - ball.prevY) * alpha;
    disc(context, x - 0.3 * BALL_RADIUS, y + 0.3 * BALL_RADIUS, 0.35 * BALL_RADIUS, '#fff');
  }

  context.globalCompositeOperation = 'destination-over';
  for (const [i, [x, y]] of ROLLOVERS.entries())
    disc(context, x, y, 0.13, game.lit[i] ? '#52e8a8' : '#1b3a4a');
  for (let i = 0; i < game.ballsLeft; i++) disc(context, 0.3 * (i - 1), 2.5, 0.08, '#62b6ff');
  fill(context, '#969cb2', `M${LANE - 0.04} -.6h.08V${world.bodies.plunger.y}h-.08z`);
  context.save();
  context.translate(0, 3.1);
  context.scale(0.01, -0.01);
  write(context, `${game.score}`, [0, 0], {
    color: '#7f8cf5',
    font: `700 70px ${MONO}`,
    align: 'center',
  });
  context.restore();
  const field = context.createLinearGradient(0, 0, 0, 9);
  field.addColorStop(0, '#101a45');
  field.addColorStop(1, '#35175e');
  context.fillStyle = field;
  context.fill(new Path2D(`M${OUTLINE}z`));
  context.globalCompositeOperation = 'source-over';
}
