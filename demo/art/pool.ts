import {
  BREAK_SPEED,
  CUSHION,
  CUSHIONS,
  HALF_LENGTH,
  HALF_WIDTH,
  POCKET_RADIUS,
  POCKETS,
  RADIUS,
  type Shot,
  type Table,
} from '../games/pool.ts';
import { disc, FONT } from '../shell/canvas.ts';

type Context = CanvasRenderingContext2D;

const IVORY = '#f4efe2';
const SUIT = [
  '#f2b91e',
  '#2456d6',
  '#dc2f2a',
  '#6f3ab8',
  '#f2751a',
  '#0b6b3a',
  '#86222a',
  '#15151a',
];
/** From a cushion's nose to the table's outer edge. */
const RAIL = 0.14;

/** The room that the picture needs. */
export const EXTENT = [2 * (HALF_LENGTH + RAIL), 2 * (HALF_WIDTH + RAIL + 0.09)] as const;

function slab(
  context: Context,
  margin: number,
  corner: number,
  color: string | CanvasGradient,
): void {
  const [x, y] = [HALF_LENGTH + margin, HALF_WIDTH + margin];
  context.beginPath();
  context.roundRect(-x, -y, 2 * x, 2 * y, corner);
  context.fillStyle = color;
  context.fill();
}

function line(
  context: Context,
  from: number,
  to: number,
  lineWidth: number,
  strokeStyle: string,
): void {
  context.beginPath();
  context.moveTo(from, 0);
  context.lineTo(to, 0);
  Object.assign(context, { lineWidth, strokeStyle });
  context.stroke();
}

function paintCloth(context: Context): void {
  slab(context, RAIL, 0.07, '#4a2a19');
  const lamp = context.createRadialGradient(0, 0, 0.2, 0, 0, 1.4);
  lamp.addColorStop(0, '#1c9066');
  lamp.addColorStop(1, '#116247');
  slab(context, CUSHION, 0, lamp);
  for (const [x, y] of POCKETS) disc(context, x, y, POCKET_RADIUS, '#050608');
  for (const points of CUSHIONS) {
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.fillStyle = '#0c4d37';
    context.fill();
  }
  for (const side of [-1, 1]) {
    for (const sight of [-3, -2, -1, 1, 2, 3])
      disc(context, (sight * HALF_LENGTH) / 4, side * (HALF_WIDTH + 0.095), 0.006, IVORY);
    for (const sight of [-1, 0, 1])
      disc(context, side * (HALF_LENGTH + 0.095), (sight * HALF_WIDTH) / 2, 0.006, IVORY);
  }
}

function paintBall(context: Context, ball: number, x: number, y: number): void {
  context.save();
  context.translate(x, y);
  // Browsers round tiny fonts, so a ball is drawn 100 units in radius.
  context.scale(RADIUS / 100, -RADIUS / 100);
  disc(context, 14, 18, 102, '#00000040');
  disc(context, 0, 0, 100, ball && ball <= 8 ? SUIT[ball - 1] : IVORY);
  context.clip();
  if (ball > 8) {
    context.fillStyle = SUIT[ball - 9];
    context.fillRect(-100, -62, 200, 124);
  }
  if (ball) {
    disc(context, 0, 0, 50, IVORY);
    Object.assign(context, { fillStyle: '#15151a', font: `700 70px ${FONT}`, textAlign: 'center' });
    context.fillText(String(ball), 0, 25);
  }
  const shine = context.createRadialGradient(-35, -40, 5, 0, 0, 105);
  shine.addColorStop(0, '#ffffff70');
  shine.addColorStop(0.4, '#ffffff00');
  shine.addColorStop(1, '#00000060');
  disc(context, 0, 0, 100, shine);
  context.restore();
}

/** The table, its balls `alpha` of the way through the tick, and under it those that have dropped. */
export function paintTable(context: Context, table: Table, alpha: number): void {
  paintCloth(context);
  const { alive, x, y, prevX, prevY, tag } = table.balls;
  alive.forEach((lives, i) => {
    const between = (from: number, to: number) => from + alpha * (to - from);
    if (lives) paintBall(context, tag?.[i] ?? 0, between(prevX[i], x[i]), between(prevY[i], y[i]));
  });
  table.potted.forEach((ball, place) => {
    paintBall(context, ball, (place - 7) * 2.3 * RADIUS, -HALF_WIDTH - RAIL - 0.055);
  });
}

/** The cue, drawn back by the shot's speed, and where the cue ball will first touch something. */
export function paintCue(context: Context, table: Table, { angle, speed }: Shot): void {
  const { x, y } = table.balls;
  const cue = table.slotOf(0);
  const { distance, slot } = table.trace(cue, angle);
  const [hitX, hitY] = [x[cue] + distance * Math.cos(angle), y[cue] + distance * Math.sin(angle)];
  context.save();
  context.translate(x[cue], y[cue]);
  context.rotate(angle);
  line(context, RADIUS, Math.max(RADIUS, distance - RADIUS), 0.003, '#ffffff70');
  context.beginPath();
  context.arc(distance, 0, RADIUS, 0, 2 * Math.PI);
  context.stroke();
  const tip = -1.3 * RADIUS - 0.25 * Math.sqrt(speed / BREAK_SPEED);
  line(context, tip, tip - 0.012, 0.012, '#62b6ff');
  line(context, tip - 0.012, tip - 0.7, 0.014, '#e6c98f');
  line(context, tip - 0.7, tip - 1.25, 0.022, '#8a4a26');
  context.restore();
  if (slot < 0) return;
  context.save();
  context.translate(x[slot], y[slot]);
  context.rotate(Math.atan2(y[slot] - hitY, x[slot] - hitX));
  line(context, RADIUS, RADIUS + 0.14, 0.003, '#ffffffb0');
  context.restore();
}
