// The baseline for drawing, as demos of a million particles do it without a GPU: count the particles
// on each pixel, turn counts into colours through a table, and put the image once.

/** Returns `draw(alpha)` for the typed arrays in `views`, all of whose slots are alive. */
export function createSplatter(context, { x, y, prevX, prevY }, { center, height: viewHeight }) {
  const { width, height } = context.canvas;
  const scale = height / viewHeight;
  const left = width / 2 - center[0] * scale;
  const top = height / 2 + center[1] * scale;
  const image = context.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const counts = new Uint16Array(width * height);
  const glow = (count, rate) => Math.round(255 * (1 - Math.exp(-rate * Math.sqrt(count))));
  const colors = Uint32Array.from(
    { length: 65536 },
    (_, count) =>
      0xff000000 | (glow(count, 0.1) << 16) | (glow(count, 0.3) << 8) | glow(count, 0.6),
  );

  return function draw(alpha) {
    for (let i = 0; i < x.length; i++) {
      const column = left + (prevX[i] + (x[i] - prevX[i]) * alpha) * scale;
      const row = top - (prevY[i] + (y[i] - prevY[i]) * alpha) * scale;
      if (column >= 0 && column < width && row >= 0 && row < height)
        counts[(row | 0) * width + (column | 0)]++;
    }
    for (let k = 0; k < counts.length; k++) pixels[k] = colors[counts[k]];
    counts.fill(0);
    context.putImageData(image, 0, 0);
  };
}
