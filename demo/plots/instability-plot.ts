import { INK, write } from '../shell/pen.ts';
import type { Run } from '../shell/stage.ts';
import { Chart, type Point } from './chart.ts';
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

/** What the chosen integrator really does to the ball and the spring, in words. */
export function explain(integrator: Integrator, dt: number, bound: number): string {
  const limit = `2√(m/k) = ${(1000 * bound).toFixed(0)} ms`;
  const spring =
    integrator === 'explicit'
      ? 'On the spring it diverges at any step; a smaller one only puts that off.'
      : dt < bound
        ? `The spring stays bounded while the step is under ${limit}. Slide past that.`
        : `The step has reached ${limit}, so the spring diverges. The engine refuses such a scene unless it says allowUnstable.`;
  return `${BALL[integrator]}\n\n${spring}`;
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

  return playhead(canvas, 2, (pen, width, height, time) => {
    const left = width < 600 ? 46 : 72;
    const row = (height - 84) / 3;
    const chart = (index: number, ys: Point, title: string, name: keyof Curves): Chart => {
      const box = { left, top: 48 + index * row, width: width - 1.5 * left, height: row - 54 };
      const made = new Chart(pen, box, [0, seconds], ys);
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
      const [x, y] = spring.at([t, -4]);
      write(pen, `${t} s`, [x, y + 18], { align: 'center' });
    }

    let legend = left + energy.box.width;
    for (const name of ['verlet', 'semi-implicit', 'explicit'] as const) {
      energy.curve(all[name].energy, `${COLORS[name]}88`, 1);
      write(pen, name, [legend, energy.box.top - 12], { color: COLORS[name], align: 'right' });
      legend -= pen.measureText(name).width + 14;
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
