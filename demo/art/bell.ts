/** The normal curve with the mean and variance of some positions, each of which covers `area`. */
export function paintBell(
  context: CanvasRenderingContext2D,
  xs: Float32Array,
  area: number,
  half: number,
): void {
  if (xs.length < 50) return;
  const mean = xs.reduce((sum, x) => sum + x, 0) / xs.length;
  const variance = xs.reduce((sum, x) => sum + (x - mean) ** 2, 0) / xs.length;
  const peak = (xs.length * area) / Math.sqrt(2 * Math.PI * variance);
  context.beginPath();
  for (let x = -half; x <= half; x += half / 64) {
    context.lineTo(x, peak * Math.exp(-((x - mean) ** 2) / (2 * variance)));
  }
  Object.assign(context, { strokeStyle: '#ffffffd0', lineWidth: 0.016 });
  context.stroke();
}
