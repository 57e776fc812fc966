import type { Renderer } from 'fourbeat/render';

/** Lets a drag pan the picture, and the wheel zoom it, until `signal` aborts. */
export function steerCamera(
  canvas: HTMLCanvasElement,
  renderer: Renderer,
  signal: AbortSignal,
): void {
  const drag = ({ buttons, movementX, movementY }: PointerEvent): void => {
    if (buttons) renderer.pan(movementX, movementY);
  };
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    renderer.zoom(2 ** (-event.deltaY / 500), event.offsetX, event.offsetY);
  };
  canvas.addEventListener('pointermove', drag, { signal });
  canvas.addEventListener('wheel', zoom, { signal, passive: false });
}
