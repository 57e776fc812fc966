import type { Collider } from 'fourbeat';
import { disc, fill, paintAt } from '../shell/canvas.ts';
import { scatter } from './scatter.ts';

/** A sword with its guard at the origin and its point along +x. */
export function paintSword(context: CanvasRenderingContext2D, length: number): void {
  fill(context, '#e6ecf7', `M0 0V.085L${length - 0.3} .065L${length} 0z`);
  fill(context, '#8e9ab5', `M0 0V-.085L${length - 0.3} -.065L${length} 0z`);
  fill(context, '#5c6784', `M0 .016H${0.6 * length}l.1 -.016l-.1 -.016H0z`);
  fill(context, '#5a2f24', 'M0 .05H-.5V-.05H0z');
  for (let x = -0.44; x < -0.08; x += 0.075)
    fill(context, '#341a15', `M${x} .05h.02l.04 -.1h-.02z`);
  fill(
    context,
    '#d9a441',
    'M.07 .33Q-.07 .2 -.07 0Q-.07 -.2 .07 -.33L.1 -.28Q.02 -.16 .06 0Q.02 .16 .1 .28z',
  );
  disc(context, -0.55, 0, 0.085, '#d9a441');
  disc(context, -0.55, 0, 0.04, '#b3202e');
}

/** The floor, and a grindstone on its trestle. */
export function paintWheel(
  context: CanvasRenderingContext2D,
  wheel: Collider,
  radius: number,
  alpha: number,
): void {
  const { x, y } = wheel;
  fill(context, '#10131f', 'M-50 -.015h100v-20h-100z');
  paintAt(context, wheel, alpha, () => {
    disc(context, 0, 0, radius, '#4a4e5e');
    disc(context, 0, 0, 0.93 * radius, '#383c4b');
    context.lineWidth = 0.014;
    for (let scratch = 0; scratch < 36; scratch++) {
      context.beginPath();
      context.arc(0, 0, radius * (0.25 + 0.66 * scatter(scratch)), scratch, scratch + 0.9);
      context.strokeStyle = scratch % 2 ? '#4d5266' : '#2b2e3b';
      context.stroke();
    }
  });
  for (const foot of [-0.62, 0.62]) {
    fill(context, '#4b3022', `M${x - 0.08} ${y}h.16L${x + foot + 0.08} 0h-.16z`);
  }
  fill(context, '#3a2419', `M${x - 0.47} .3h.94v.1h-.94z`);
  disc(context, x, y, 0.15, '#1b1d28');
  disc(context, x, y, 0.06, '#8e9ab5');
}
