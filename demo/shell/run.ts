// What a `Run` does by default, for the gallery and for a page that has one scene.
import type { Run } from './stage.ts';

export const stepRun = (run: Run): unknown => (run.step ? run.step() : run.world.step());

export function drawRun(run: Run, alpha: number): void {
  if (run.draw) run.draw(alpha);
  else run.renderer.draw(alpha);
}

export function disposeRun(run: Run): void {
  run.renderer.dispose?.();
  if (run.dispose) run.dispose();
  else run.world.dispose();
}
