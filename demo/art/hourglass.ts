import type { Vector } from 'fourbeat';

/** The glass and its frame, for bulbs of this height. */
export function paintHourglass(
  context: CanvasRenderingContext2D,
  outline: readonly Vector[],
  height: number,
): void {
  context.beginPath();
  for (const [x, y] of outline) context.lineTo(x, y);
  context.closePath();
  Object.assign(context, {
    fillStyle: '#9db8ff12',
    strokeStyle: '#9db8ffa0',
    lineWidth: height / 200,
  });
  context.fill();
  context.stroke();
  context.scale(height, height);
  for (const side of [-1, 1]) {
    context.fillStyle = '#2c3550';
    context.fillRect(side * 0.54 - 0.012, -1, 0.024, 2);
  }
  for (const side of [-1, 1]) {
    context.beginPath();
    context.roundRect(-0.6, side * 1.028 - 0.028, 1.2, 0.056, 0.02);
    context.fillStyle = '#66759b';
    context.fill();
  }
}
