import { INK, write } from '../shell/canvas.ts';
import { FOOT } from '../shell/framing.ts';
import type { Run } from '../shell/stage.ts';
import { type Box, Chart, type Point } from './chart.ts';
import { playhead } from './playhead.ts';

export type Integrator = 'explicit' | 'semi-implicit' | 'verlet';

/** Each is a list of [time, value]. */
export interface Curves {
  height: Point[];
  /** As a share of the energy at the start. */
  energy: Point[];
  spring: Point[];
}

const COLORS = { explicit: INK.alarm, 'semi-implicit': INK.ember, verlet: INK.mint };
const TRUTH = '#aab4d877';

const BALL = {
  explicit:
    'Explicit Euler moves with the old velocity, so each step adds ½mg²·dt² of energy and every bounce is higher than the last.',
  'semi-implicit':
    'Semi-implicit Euler moves with the new velocity, so in flight each step loses ½mg²·dt² of energy. The bounce gives that back, so the energy is a sawtooth that never drifts.',
  verlet:
    'Verlet follows a parabola exactly, at any step, and the engine finds each bounce within the step, so the energy is level.',
};

const AT_THE_LIMIT = {
  'semi-implicit': 'each swing is wider than the last by the same amount',
  verlet: 'the mass flips from side to side, and only just stays bounded',
};

/** What a step of `ms` milliseconds does to a unit mass on a spring, in words. */
function explainSpring(integrator: Integrator, ms: number, stiffness: number): string {
  if (integrator === 'explicit')
    return 'On the spring it diverges at any step; a smaller one only puts that off.';
  const limit = `2√(m/k) = ${Number((2000 / Math.sqrt(stiffness)).toFixed(2))} ms`;
  // In whole numbers, so that a step of exactly the limit is seen to be that.
  const excess = stiffness * ms * ms - 2000 ** 2;
  if (excess < 0)
    return `The spring stays bounded while the step is under ${limit}. Slide past that.`;
  if (excess === 0) return `The step is exactly ${limit}: ${AT_THE_LIMIT[integrator]}.`;
  return `The step is past ${limit}, so the spring diverges. The engine refuses such a scene unless it says allowUnstable.`;
}

/** What the chosen integrator really does to the ball and the spring. */
export const explain = (integrator: Integrator, ms: number, stiffness: number): string =>
  `${BALL[integrator]}\n\n${explainSpring(integrator, ms, stiffness)}`;

/** The places of the ball's, the energy's and the spring's charts. A low picture has two abreast. */
function layOut(width: number, height: number): Box[] {
  const left = width < 600 ? 46 : 72;
  const across = width - 1.5 * left;
  if (height >= 480) {
    const row = (height - 84) / 3;
    return [0, 1, 2].map((i) => ({ left, top: 48 + i * row, width: across, height: row - 54 }));
  }
  const row = (height - FOOT) / 2;
  const half = { top: 32, width: (across - left) / 2, height: row - 50 };
  const below = { left, top: 32 + row, width: across, height: row - 50 };
  return [{ ...half, left }, below, { ...half, left: 2 * left + half.width }];
}

export function plotInstability(
  canvas: HTMLCanvasElement,
  truth: Curves,
  all: Record<Integrator, Curves>,
  chosen: Integrator,
): Run {
  const seconds = Math.round(truth.height[truth.height.length - 1][0]);
  const curves = all[chosen];
  const color = COLORS[chosen];

  return playhead(canvas, 2, (context, width, height, time) => {
    const boxes = layOut(width, height);
    const chart = (index: number, ys: Point, title: string, name: keyof Curves): Chart => {
      const made = new Chart(context, boxes[index], [0, seconds], ys);
      made.title(title);
      made.curve(truth[name], TRUTH, 1.25);
      return made;
    };
    const ball = chart(0, [0, 5], 'A dropped ball: height', 'height');
    const energy = chart(1, [0, 2.5], 'Its energy', 'energy');
    const spring = chart(2, [-4, 4], 'A mass on a spring: position', 'spring');
    for (const y of [0, 2, 4]) ball.level(y, `${y} m`);
    for (const y of [0, 1, 2]) energy.level(y, `${100 * y}%`);
    for (const y of [-3, 0, 3]) spring.level(y, `${y} m`);
    for (let t = 1; t <= seconds; t++) {
      const lowest = spring.box.top > energy.box.top ? spring : energy;
      const [x] = lowest.at([t, 0]);
      write(context, `${t} s`, [x, lowest.box.top + lowest.box.height + 16], { align: 'center' });
    }

    let legend = energy.box.left + energy.box.width;
    for (const name of ['verlet', 'semi-implicit', 'explicit'] as const) {
      energy.curve(all[name].energy, `${COLORS[name]}88`, 1);
      write(context, name, [legend, energy.box.top - 12], { color: COLORS[name], align: 'right' });
      legend -= context.measureText(name).width + 14;
    }
    for (const [where, points] of [
      [ball, curves.height],
      [energy, curves.energy],
      [spring, curves.spring],
    ] as const) {
      where.curve(points, color, 2.5);
      const now = points.findLast(([t]) => t <= time % seconds);
      if (now) where.dot(now, INK.text, 5);
    }
  });
}
