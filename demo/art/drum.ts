import { disc } from '../shell/pen.ts';

/** A riveted rim, so that the turning shows. */
export function paintDrum(pen: CanvasRenderingContext2D, radius: number): void {
  pen.beginPath();
  pen.arc(0, 0, radius + 0.075, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: '#2c3550', lineWidth: 0.14 });
  pen.stroke();
  for (let rivet = 0; rivet < 36; rivet++) {
    disc(pen, radius + 0.075, 0, rivet % 6 ? 0.014 : 0.032, rivet % 6 ? '#66759b' : '#c9d2ee');
    pen.rotate(Math.PI / 18);
  }
}
