import type { Renderer } from 'fourbeat/render';

/** Lets a drag pan the picture, and the wheel zoom it, until `signal` aborts. */
export function steerCamera(
  canvas: HTMLCanvasElement,
  renderer: Renderer,
  signal: AbortSignal,
): void {
  let last: PointerEvent | undefined;
  const drag = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    if (last && event.buttons && event.type === 'pointermove') {
      renderer.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    }
    last = event;
  };
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    renderer.zoom(2 ** (-event.deltaY / 500), event.offsetX, event.offsetY);
  };
  canvas.addEventListener('pointerdown', drag, { signal });
  canvas.addEventListener('pointermove', drag, { signal });
  canvas.addEventListener('wheel', zoom, { signal, passive: false });
}
