import { createLoop, createWorld } from 'fourbeat';
import { type Jump, LEDGE, plotJumps, RADIUS } from '../plots/timestep-plot.ts';
import type { Run, Stage } from '../shell/stage.ts';

const DISPLAYS = [30, 60, 144, 240];

/** Plays half a second of one jump on a display of `rate` Hz, in steps of `dt`. */
async function play(rate: number, dt: number, interpolate: boolean): Promise<Jump> {
  const world = await createWorld({
    dt,
    gravity: [0, -70],
    groups: { hero: { capacity: 1, radius: RADIUS } },
    colliders: {
      floor: { shape: 'plane', point: [0, 0], normal: [0, 1], friction: 1 },
      ledge: { shape: 'chain', points: [[LEDGE[0], 0], LEDGE, [9, LEDGE[1]]], friction: 0.6 },
    },
  });
  const { hero } = world.groups;
  hero.spawn(0, RADIUS, 3.8, 14);

  const jump: Jump = { rate, frames: [], apex: 0 };
  const loop = createLoop({
    dt,
    step() {
      world.step();
      jump.apex = Math.max(jump.apex, hero.y[0]);
    },
    render(alpha) {
      const blend = (from: number, to: number) => (interpolate ? from + (to - from) * alpha : to);
      jump.frames.push([blend(hero.prevX[0], hero.x[0]), blend(hero.prevY[0], hero.y[0])]);
    },
  });
  loop.advance(0);
  for (let frame = 0; frame < rate / 2; frame++) loop.advance(1 / rate);
  world.dispose();
  return jump;
}

export default async function ({ canvas, controls }: Stage): Promise<Run> {
  const ticks = controls.slider('Fixed tick', {
    stops: [20, 30, 50, 60, 120],
    value: 60,
    unit: 'Hz',
    restarts: true,
  });
  const slowness = controls.slider('Slowed by', { min: 1, max: 20, value: 5, unit: '×' });
  const smooth = controls.choice('Interpolation', {
    of: { Off: false, On: true },
    value: true,
    restarts: true,
  });
  controls.note(
    'Without interpolation a fast display shows each tick several times, unevenly. With it, every frame has a place of its own.',
  );

  const variable = DISPLAYS.map((rate) => play(rate, 1 / rate, false));
  const fixed = DISPLAYS.map((rate) => play(rate, 1 / ticks.value, smooth.value));
  const rows = {
    'Variable step: four different jumps': await Promise.all(variable),
    [`Fixed step of 1/${ticks.value} s: one jump`]: await Promise.all(fixed),
  };
  return plotJumps(canvas, rows, slowness);
}
