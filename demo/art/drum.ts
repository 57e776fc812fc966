import { disc } from '../shell/canvas.ts';

/** A riveted rim, so that the turning shows. */
export function paintDrum(context: CanvasRenderingContext2D, radius: number): void {
  context.beginPath();
  context.arc(0, 0, radius + 0.075, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: '#2c3550', lineWidth: 0.14 });
  context.stroke();
  for (let rivet = 0; rivet < 36; rivet++) {
    disc(context, radius + 0.075, 0, rivet % 6 ? 0.014 : 0.032, rivet % 6 ? '#66759b' : '#c9d2ee');
    context.rotate(Math.PI / 18);
  }
}
