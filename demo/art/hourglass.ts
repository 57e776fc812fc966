import type { Vector } from 'fourbeat';

/** The glass and its frame, for bulbs of this height. */
export function paintHourglass(
  pen: CanvasRenderingContext2D,
  outline: readonly Vector[],
  height: number,
): void {
  pen.beginPath();
  for (const [x, y] of outline) pen.lineTo(x, y);
  pen.closePath();
  Object.assign(pen, { fillStyle: '#9db8ff12', strokeStyle: '#9db8ffa0', lineWidth: height / 200 });
  pen.fill();
  pen.stroke();
  pen.scale(height, height);
  for (const side of [-1, 1]) {
    pen.fillStyle = '#2c3550';
    pen.fillRect(side * 0.54 - 0.012, -1, 0.024, 2);
  }
  for (const side of [-1, 1]) {
    pen.beginPath();
    pen.roundRect(-0.6, side * 1.028 - 0.028, 1.2, 0.056, 0.02);
    pen.fillStyle = '#66759b';
    pen.fill();
  }
}
