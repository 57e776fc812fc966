// Runs one scene with no gallery round it. The Source panel hands this out with each scene.

import { createLoop } from 'fourbeat';
import start from '../scenes/pile.ts';
import { Controls } from '../shell/controls.ts';
import { byId } from '../shell/element.ts';
import { hint, say } from '../shell/notice.ts';
import { Pointer } from '../shell/pointer.ts';
import { disposeRun, drawRun, stepRun } from '../shell/run.ts';
import type { Stage } from '../shell/stage.ts';

/** Resolves to the function that ends the run under way. Each start waits for the one before. */
let running = Promise.resolve(() => {});
function restart(): void {
  running = running
    .then((end) => end())
    .then(play)
    .catch(fail);
}

/** A start that fails leaves nothing to end, and other settings may still work. */
function fail(error: Error): () => void {
  say(error.message);
  reportError(error);
  return () => {};
}

const canvas = byId<HTMLCanvasElement>('picture');
const stage: Stage = {
  canvas,
  controls: new Controls(byId('controls'), restart),
  overlay: new Controls(byId('overlay'), restart),
  pointer: new Pointer(canvas),
  options: {},
  say,
  hint,
  pace: () => 'normal',
};

async function play(): Promise<() => void> {
  const run = await start(stage);
  const loop = createLoop({
    dt: run.world.dt,
    step() {
      stage.pointer.sample(run.renderer);
      run.update?.();
      return stepRun(run);
    },
    render(alpha) {
      if (!run.skips?.(alpha)) drawRun(run, alpha);
    },
  });
  loop.start();
  stage.controls.resume();
  return () => {
    loop.stop();
    stage.controls.release();
    disposeRun(run);
  };
}

restart();
