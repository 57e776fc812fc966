import { clearedContext } from '../shell/canvas.ts';
import type { Run } from '../shell/stage.ts';

type Paint = (
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
  time: number,
) => void;

/** Runs a plot as a scene: its curves are ready, and each tick only moves the time along them. */
export function playhead(canvas: HTMLCanvasElement, count: number, paint: Paint): Run {
  const world = {
    dt: 1 / 60,
    tick: 0,
    groups: { plotted: { count } },
    step: () => world.tick++,
    dispose() {},
  };
  const draw = (alpha: number) =>
    paint(
      clearedContext(canvas),
      canvas.clientWidth,
      canvas.clientHeight,
      (world.tick + alpha) / 60,
    );
  return { world, renderer: { draw } };
}
