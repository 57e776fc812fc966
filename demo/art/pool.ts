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
import { disc, FONT } from '../shell/pen.ts';

type Pen = CanvasRenderingContext2D;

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

function slab(pen: Pen, margin: number, corner: number, color: string | CanvasGradient): void {
  const [x, y] = [HALF_LENGTH + margin, HALF_WIDTH + margin];
  pen.beginPath();
  pen.roundRect(-x, -y, 2 * x, 2 * y, corner);
  pen.fillStyle = color;
  pen.fill();
}

function line(pen: Pen, from: number, to: number, lineWidth: number, strokeStyle: string): void {
  pen.beginPath();
  pen.moveTo(from, 0);
  pen.lineTo(to, 0);
  Object.assign(pen, { lineWidth, strokeStyle });
  pen.stroke();
}

function paintCloth(pen: Pen): void {
  slab(pen, RAIL, 0.07, '#4a2a19');
  const lamp = pen.createRadialGradient(0, 0, 0.2, 0, 0, 1.4);
  lamp.addColorStop(0, '#1c9066');
  lamp.addColorStop(1, '#116247');
  slab(pen, CUSHION, 0, lamp);
  for (const [x, y] of POCKETS) disc(pen, x, y, POCKET_RADIUS, '#050608');
  for (const points of CUSHIONS) {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.fillStyle = '#0c4d37';
    pen.fill();
  }
  for (const side of [-1, 1]) {
    for (const sight of [-3, -2, -1, 1, 2, 3])
      disc(pen, (sight * HALF_LENGTH) / 4, side * (HALF_WIDTH + 0.095), 0.006, IVORY);
    for (const sight of [-1, 0, 1])
      disc(pen, side * (HALF_LENGTH + 0.095), (sight * HALF_WIDTH) / 2, 0.006, IVORY);
  }
}

function paintBall(pen: Pen, ball: number, x: number, y: number): void {
  pen.save();
  pen.translate(x, y);
  // Browsers round tiny fonts, so a ball is drawn 100 units in radius.
  pen.scale(RADIUS / 100, -RADIUS / 100);
  disc(pen, 14, 18, 102, '#00000040');
  disc(pen, 0, 0, 100, ball && ball <= 8 ? SUIT[ball - 1] : IVORY);
  pen.clip();
  if (ball > 8) {
    pen.fillStyle = SUIT[ball - 9];
    pen.fillRect(-100, -62, 200, 124);
  }
  if (ball) {
    disc(pen, 0, 0, 50, IVORY);
    Object.assign(pen, { fillStyle: '#15151a', font: `700 70px ${FONT}`, textAlign: 'center' });
    pen.fillText(String(ball), 0, 25);
  }
  const shine = pen.createRadialGradient(-35, -40, 5, 0, 0, 105);
  shine.addColorStop(0, '#ffffff70');
  shine.addColorStop(0.4, '#ffffff00');
  shine.addColorStop(1, '#00000060');
  disc(pen, 0, 0, 100, shine);
  pen.restore();
}

/** The table, its balls `alpha` of the way through the tick, and under it those that have dropped. */
export function paintTable(pen: Pen, table: Table, alpha: number): void {
  paintCloth(pen);
  const { alive, x, y, prevX, prevY, tag } = table.balls;
  alive.forEach((lives, i) => {
    const between = (from: number, to: number) => from + alpha * (to - from);
    if (lives) paintBall(pen, tag?.[i] ?? 0, between(prevX[i], x[i]), between(prevY[i], y[i]));
  });
  table.potted.forEach((ball, place) => {
    paintBall(pen, ball, (place - 7) * 2.3 * RADIUS, -HALF_WIDTH - RAIL - 0.055);
  });
}

/** The cue, drawn back by the shot's speed, and where the cue ball will first touch something. */
export function paintCue(pen: Pen, table: Table, { angle, speed }: Shot): void {
  const { x, y } = table.balls;
  const cue = table.slotOf(0);
  const { distance, slot } = table.trace(cue, angle);
  const [hitX, hitY] = [x[cue] + distance * Math.cos(angle), y[cue] + distance * Math.sin(angle)];
  pen.save();
  pen.translate(x[cue], y[cue]);
  pen.rotate(angle);
  line(pen, RADIUS, Math.max(RADIUS, distance - RADIUS), 0.003, '#ffffff70');
  pen.beginPath();
  pen.arc(distance, 0, RADIUS, 0, 2 * Math.PI);
  pen.stroke();
  const tip = -1.3 * RADIUS - 0.25 * Math.sqrt(speed / BREAK_SPEED);
  line(pen, tip, tip - 0.012, 0.012, '#62b6ff');
  line(pen, tip - 0.012, tip - 0.7, 0.014, '#e6c98f');
  line(pen, tip - 0.7, tip - 1.25, 0.022, '#8a4a26');
  pen.restore();
  if (slot < 0) return;
  pen.save();
  pen.translate(x[slot], y[slot]);
  pen.rotate(Math.atan2(y[slot] - hitY, x[slot] - hitX));
  line(pen, RADIUS, RADIUS + 0.14, 0.003, '#ffffffb0');
  pen.restore();
}
