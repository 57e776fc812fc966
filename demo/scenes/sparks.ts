import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { createBaseline, type Jet } from '../parts/baseline.ts';
import { exposure, standing } from '../shell/framing.ts';
import type { Run, Stage } from '../shell/stage.ts';

const COUNTS = [1e3, 1e4, 5e4, 1e5, 25e4, 5e5, 1e6, 15e5, 2e6];
const RATES = [5, 10, 15, 20, 30, 60, 120, 144, 240];
const LIFETIME = 3;
const EMBER = ['#4318c9', '#c9208f', '#ff4a3d', '#ff9a2e', '#ffd873', '#fffbea'];
const JETS = 16;

/** A fan of narrow jets, tallest in the middle, with a slow wave running through it. */
const jet = (i: number, time: number, lean: number): Jet => {
  const side = (2 * i) / (JETS - 1) - 1;
  const angle =
    Math.PI / 2 - lean - side * (0.33 + 0.1 * Math.sin(1.7 * time + 2 * Math.abs(side)));
  const speed = 12 - 3.2 * side * side + 0.35 * Math.sin(1.9 * time - 4 * Math.abs(side));
  return { angle: [angle - 0.003, angle + 0.003], speed: [speed - 0.7, speed] };
};

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const engine = controls.choice('Engine', {
    of: { Wasm: 'wasm', JavaScript: 'js' },
    value: 'wasm',
  });
  const count = controls.slider('Particles', { stops: COUNTS, value: 1e6, restarts: true }).value;
  const ticks = controls.slider('Tick rate', {
    stops: RATES,
    value: 60,
    unit: 'Hz',
    restarts: true,
  });
  const display = controls.slider('Display rate', {
    stops: [...RATES, Infinity],
    value: Infinity,
    unit: 'Hz',
  });
  const smooth = controls.toggle('Interpolation', true);

  const world = await createWorld(
    {
      dt: 1 / ticks.value,
      gravity: [0, -9.81],
      groups: { sparks: { capacity: count, drag: 0.5, restitution: 0.65 } },
      colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
    },
    options,
  );
  const rate = count / LIFETIME / JETS;
  const jets = Array.from({ length: JETS }, (_, i) => jet(i, 0, 0));
  const emitters = jets.map((first) =>
    world.addEmitter({ group: 'sparks', position: [0, 0.05], rate, lifetime: LIFETIME, ...first }),
  );
  function aim(tick: number, lean: number): void {
    for (const [i, emitter] of emitters.entries()) {
      jets[i] = jet(i, tick * world.dt, lean);
      emitter.set(jets[i]);
    }
  }
  for (; world.time < 1; world.step()) aim(world.tick, 0);

  // The baseline keeps its sparks in typed arrays too, so the same renderer can draw them.
  const baseline = createBaseline(world, jets, LIFETIME);
  const opacity = exposure(canvas, count);
  const look = {
    view: standing(canvas, 7.5, 5.6),
    groups: { sparks: { opacity, color: { density: EMBER } } },
    colliders: { color: '#3a2a2a', fill: '#0b0c12' },
  } as const;
  const wasm = { world, renderer: await createRenderer(canvas, world, look) };
  const js = { world: baseline, renderer: await createRenderer(canvas, baseline, look) };

  let side: typeof wasm | typeof js = wasm;
  let lean = 0;
  let shown = -1;
  return {
    get world() {
      return side.world;
    },
    get renderer() {
      return side.renderer;
    },
    update() {
      if (engine.value === 'js' && side === wasm) baseline.takeOver();
      side = engine.value === 'js' ? js : wasm;
      lean += ((pointer.active ? Math.atan(pointer.x / 12) : 0) - lean) * 2 * world.dt;
      aim(side.world.tick, lean);
    },
    skips(alpha) {
      const before = shown;
      shown = Math.floor((side.world.tick + alpha) * world.dt * display.value);
      return shown === before && shown < Infinity;
    },
    draw: (alpha) => side.renderer.draw(smooth.value ? alpha : 1),
    dispose() {
      for (const owned of [wasm.renderer, js.renderer, world]) owned.dispose();
    },
  };
}
