import { BRIDGE, DECK, type Drive, POST, WHEEL_RADIUS } from '../games/car.ts';
import { disc, fill, paintAt } from '../shell/canvas.ts';
import { paintLandscape, SUNSET } from './landscape.ts';

function paintWheel(context: CanvasRenderingContext2D): void {
  disc(context, 0, 0, 0.56 * WHEEL_RADIUS, '#d9dde8');
  for (let spoke = 0; spoke < 5; spoke++) {
    context.rotate((2 * Math.PI) / 5);
    disc(context, 0.33 * WHEEL_RADIUS, 0, 0.12 * WHEEL_RADIUS, '#23202e');
  }
}

/** From front to back, since it goes behind what is on the canvas. */
function paintDriver(context: CanvasRenderingContext2D): void {
  fill(context, '#23202e', 'M-.16 .48h.16v.13h-.16z');
  disc(context, -0.18, 0.54, 0.18, '#f4f6fb');
  fill(context, '#2d7bff', 'M-.42 .05h.42l-.06 .34h-.28z');
}

/** Hubs, a driver and the bridge's posts over the canvas, and behind it a sunset that passes slowly. */
export function paintCourse(
  context: CanvasRenderingContext2D,
  { world, center }: Drive,
  viewX: number,
  alpha: number,
  hasHubs: boolean,
): void {
  const { car, rear, front } = world.bodies;
  for (const x of BRIDGE) fill(context, '#8a5a3c', `M${x - 0.07} ${DECK}h.14v${POST + 0.12}h-.14z`);
  for (const wheel of hasHubs ? [rear, front] : []) paintAt(context, wheel, alpha, paintWheel);
  context.globalCompositeOperation = 'destination-over';
  paintAt(context, car, alpha, () => {
    context.translate(-center[0], -center[1]);
    paintDriver(context);
  });
  context.translate(0.85 * viewX + 5, 0.6);
  context.scale(2.2, 2.2);
  paintLandscape(context, SUNSET);
}
