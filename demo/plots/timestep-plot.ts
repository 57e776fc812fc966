import { FONT, INK, write } from '../shell/canvas.ts';
import type { Control } from '../shell/controls.ts';
import type { Run } from '../shell/stage.ts';
import { Chart, type Point } from './chart.ts';
import { playhead } from './playhead.ts';

/** One jump, as one display shows it. */
export interface Jump {
  rate: number;
  /** Where each frame draws the jumper. */
  frames: Point[];
  /** The greatest height on any tick. */
  apex: number;
}

/** The top left corner of the ledge, and the jumper's radius. */
export const LEDGE: Point = [0.8, 1.2];
export const RADIUS = 0.06;

const SPAN: Point = [-0.15, 1.45];
const CEILING = 1.75;
/** Simulated seconds for which the finished jump stays up. */
const HOLD = 0.3;

function drawJump(chart: Chart, { rate, frames, apex }: Jump, time: number): void {
  const { context, box } = chart;
  const landed = frames[frames.length - 1][1] > LEDGE[1];
  const color = landed ? INK.mint : INK.alarm;
  const [x, y] = chart.at(LEDGE);
  context.fillStyle = '#141927';
  context.fillRect(x, y, box.left + box.width - x, box.top + box.height - y);
  chart.curve([[SPAN[0], 0], [LEDGE[0], 0], LEDGE, [SPAN[1], LEDGE[1]]], '#66759b', 1.5);

  const now = Math.min(frames.length - 1, Math.floor(time * rate));
  const size = Math.max(1, box.width / 110) * (rate > 100 ? 0.8 : 1.3);
  for (const [i, point] of frames.entries()) chart.dot(point, i > now ? `${color}55` : color, size);
  chart.dot(frames[now], INK.text, (RADIUS * box.width) / (SPAN[1] - SPAN[0]));

  const below = box.top + box.height + 19;
  write(context, `${rate} Hz`, [box.left, below], { color: INK.text, font: `600 13px ${FONT}` });
  const peak = `${(apex - RADIUS).toFixed(3)} m`;
  if (box.width < 160) write(context, peak, [box.left, below + 16], { color });
  else write(context, `peak ${peak}`, [box.left + box.width, below], { color, align: 'right' });
}

export function plotJumps(
  canvas: HTMLCanvasElement,
  rows: Record<string, Jump[]>,
  slowness: Control<number>,
): Run {
  return playhead(canvas, 8, (context, width, height, elapsed) => {
    const margin = width < 600 ? 12 : 36;
    const column = (width - margin) / 4;
    const rowHeight = (height - 56) / 2;
    const tall = Math.min(rowHeight - 72, 1.8 * column);
    for (const [row, [title, jumps]] of Object.entries(rows).entries()) {
      for (const [i, jump] of jumps.entries()) {
        const top = row * rowHeight + (rowHeight - tall) / 2 - 2;
        const box = { left: margin + i * column, top, width: column - margin, height: tall };
        const chart = new Chart(context, box, SPAN, [0, CEILING]);
        if (i === 0) chart.title(title);
        const seconds = (jump.frames.length - 1) / jump.rate;
        drawJump(chart, jump, (elapsed / slowness.value) % (seconds + HOLD));
      }
    }
  });
}
