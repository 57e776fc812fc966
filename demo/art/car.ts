import { BRIDGE, DECK, type Drive, POST, WHEEL_RADIUS } from '../games/car.ts';
import { disc, fill, paintAt } from '../shell/pen.ts';
import { paintLandscape, SUNSET } from './landscape.ts';

function paintWheel(pen: CanvasRenderingContext2D): void {
  disc(pen, 0, 0, 0.56 * WHEEL_RADIUS, '#d9dde8');
  for (let spoke = 0; spoke < 5; spoke++) {
    pen.rotate((2 * Math.PI) / 5);
    disc(pen, 0.33 * WHEEL_RADIUS, 0, 0.12 * WHEEL_RADIUS, '#23202e');
  }
}

/** From front to back, since it goes behind what is on the canvas. */
function paintDriver(pen: CanvasRenderingContext2D): void {
  fill(pen, '#23202e', 'M-.16 .48h.16v.13h-.16z');
  disc(pen, -0.18, 0.54, 0.18, '#f4f6fb');
  fill(pen, '#2d7bff', 'M-.42 .05h.42l-.06 .34h-.28z');
}

/** Hubs, a driver and the bridge's posts over the canvas, and behind it a sunset that passes slowly. */
export function paintCourse(
  pen: CanvasRenderingContext2D,
  { world, center }: Drive,
  viewX: number,
  alpha: number,
  hasHubs: boolean,
): void {
  const { car, rear, front } = world.bodies;
  for (const x of BRIDGE) fill(pen, '#8a5a3c', `M${x - 0.07} ${DECK}h.14v${POST + 0.12}h-.14z`);
  for (const wheel of hasHubs ? [rear, front] : []) paintAt(pen, wheel, alpha, paintWheel);
  pen.globalCompositeOperation = 'destination-over';
  paintAt(pen, car, alpha, () => {
    pen.translate(-center[0], -center[1]);
    paintDriver(pen);
  });
  pen.translate(0.85 * viewX + 5, 0.6);
  pen.scale(2.2, 2.2);
  paintLandscape(pen, SUNSET);
}
