import type { Canvas } from './screen.ts';

/**
 * Calls `onChange` on the frame after a page's canvas changes size or the screen its pixel ratio.
 * Returns the function that stops that.
 */
export function watchCanvas(canvas: Canvas, onChange: () => void): (() => void) | undefined {
  if (!('style' in canvas && globalThis.ResizeObserver)) return undefined;
  let request = 0;
  // A WeakRef keeps its target until the task ends, so one that is stopped must lead to no memory.
  let listener: (() => void) | undefined = onChange;
  // Not at once: resizing a canvas inside its own observer can raise an error on the page.
  const schedule = (): void => {
    cancelAnimationFrame(request);
    if (listener) request = requestAnimationFrame(listener);
  };
  const observer = new ResizeObserver(schedule);
  observer.observe(canvas);
  const unwatchRatio = watchRatio(new WeakRef(schedule));
  return () => {
    cancelAnimationFrame(request);
    listener = undefined;
    observer.disconnect();
    unwatchRatio();
  };
}

/** The window outlives a canvas, so it holds the listener weakly. The canvas's observer keeps it. */
function watchRatio(listener: WeakRef<() => void>): () => void {
  let query: MediaQueryList | undefined;
  const stop = (): void => query?.removeEventListener('change', onChange);
  function listen(): void {
    query = globalThis.matchMedia?.(`(resolution: ${devicePixelRatio}dppx)`);
    query?.addEventListener('change', onChange);
  }
  function onChange(): void {
    stop();
    const notify = listener.deref();
    if (!notify) return;
    listen();
    notify();
  }
  listen();
  return stop;
}
