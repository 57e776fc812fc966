import { createWorld } from 'fourbeat';
import {
  type Curves,
  explain,
  type Integrator,
  plotInstability,
} from '../plots/instability-plot.ts';
import type { Run, Stage } from '../shell/stage.ts';

const SECONDS = 6;
const DROP_HEIGHT = 2;
const G = 9.81;

/** Runs a perfectly elastic ball and a unit mass on a spring, and notes where they go. */
export async function trace(
  integrator: Integrator,
  dt: number,
  stiffness: number,
): Promise<Curves> {
  const world = await createWorld({
    dt,
    precision: 'f64',
    gravity: [0, -G],
    groups: {
      ball: { capacity: 1, integrator, restitution: 1 },
      bob: { capacity: 1, integrator },
    },
    forces: {
      tether: { kind: 'spring', group: 'bob', anchor: [0, 0], stiffness, allowUnstable: true },
    },
    colliders: { floor: { shape: 'plane', group: 'ball', point: [0, 0], normal: [0, 1] } },
  });
  const { ball, bob } = world.groups;
  ball.spawn(0, DROP_HEIGHT);
  bob.spawn(1, 0);

  const curves: Curves = { height: [], energy: [], spring: [] };
  for (; world.time <= SECONDS + dt; world.step(Math.ceil(0.005 / dt))) {
    const energy = G * ball.y[0] + ball.vy[0] ** 2 / 2;
    curves.height.push([world.time, ball.y[0]]);
    curves.energy.push([world.time, energy / (G * DROP_HEIGHT)]);
    if (bob.count) curves.spring.push([world.time, bob.x[0]]);
  }
  world.dispose();
  return curves;
}

export default async function ({ canvas, controls }: Stage): Promise<Run> {
  const of = { Explicit: 'explicit', 'Semi-implicit': 'semi-implicit', Verlet: 'verlet' } as const;
  const chosen = controls.choice('Integrator', { of, value: 'explicit', restarts: true }).value;
  const step = controls.slider('Step, dt', {
    min: 5,
    max: 400,
    value: 30,
    unit: 'ms',
    restarts: true,
  });
  const k = controls.slider('Stiffness, k', {
    min: 20,
    max: 400,
    step: 10,
    value: 40,
    unit: 'N/m',
    restarts: true,
  });
  const dt = step.value / 1000;
  controls.note(explain(chosen, step.value, k.value));

  const truth = await trace('verlet', 0.0005, k.value);
  const all = {
    explicit: await trace('explicit', dt, k.value),
    'semi-implicit': await trace('semi-implicit', dt, k.value),
    verlet: await trace('verlet', dt, k.value),
  };
  return plotInstability(canvas, truth, all, chosen);
}
