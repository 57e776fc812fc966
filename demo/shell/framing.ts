import type { Vector } from 'fourbeat';

/** CSS pixels at the bottom of the picture that the transport buttons cover. */
const FOOT = 58;

/** A view of at least `width` by `height` that stands y = 0 just above the transport buttons. */
export function standing(
  { clientWidth, clientHeight }: HTMLCanvasElement,
  width: number,
  height: number,
): { center: Vector; width: number; height: number } {
  const scale = Math.min(clientWidth / width, Math.max(clientHeight - FOOT, 1) / height);
  const fitted = clientHeight / scale;
  return { center: [0, fitted / 2 - FOOT / scale], width, height: fitted };
}

/** The opacity at which `count` points of light keep their form. A smaller picture crowds them more. */
export function exposure({ clientWidth }: HTMLCanvasElement, count: number): number {
  return Math.min(1, (21 * Math.min(clientWidth / 1000, 2)) / count ** 0.28);
}
