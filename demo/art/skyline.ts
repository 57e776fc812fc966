import { scatter } from './scatter.ts';

const towers = new Path2D();
const windows = new Path2D();
for (let x = -160, n = 0; x < 160; n++) {
  const width = 2 + 3 * scatter(n);
  const height = 1.5 + 11 * scatter(n + 500) ** 2 * Math.exp(-((x / 70) ** 2));
  towers.rect(x, 0, width + 0.1, height);
  for (let y = 0.8; y < height - 0.7; y += 0.9) {
    for (let pane = x + 0.5; pane < x + width - 0.5; pane += 0.75) {
      if (scatter(91 * pane + 17 * y) < 0.22) windows.rect(pane, y, 0.26, 0.34);
    }
  }
  x += width;
}

/** How much flatter than the sky its reflection is. */
const SQUASH = 4.5;
const RIPPLES = 28;

/** A skyline on y = 0, and water below it that mirrors whatever is on the canvas above. */
export function paintSkyline(context: CanvasRenderingContext2D, time: number): void {
  const haze = context.createLinearGradient(0, 0, 0, 30);
  haze.addColorStop(0, '#6a3cb455');
  haze.addColorStop(1, '#6a3cb400');
  context.fillStyle = haze;
  context.fillRect(-400, 0, 800, 30);
  context.fillStyle = '#05050d';
  context.fill(towers);
  context.fillStyle = '#ffcf8aaa';
  context.fill(windows);

  const { canvas } = context;
  const { a: scale, f: shore } = context.getTransform();
  const depth = Math.ceil(canvas.height - shore);
  context.resetTransform();
  if (depth < 1) return;
  const mirror = mirrorOf(canvas, shore, depth);
  context.fillStyle = '#05060f';
  context.fillRect(0, shore, canvas.width, depth);
  context.globalAlpha = 0.6;
  const band = Math.ceil(depth / RIPPLES);
  for (let y = 0; y < depth; y += band) {
    const sway = scale * (0.2 + y / depth) * Math.sin(2.4 * (y / band) + 2 * time);
    context.drawImage(
      mirror,
      0,
      y,
      canvas.width,
      band,
      sway,
      Math.round(shore) + y,
      canvas.width,
      band,
    );
  }
  context.globalAlpha = 1;
}

const spare = document.createElement('canvas');

/** The sky, flipped and flattened. One copy is far cheaper than drawing a canvas on itself in strips. */
function mirrorOf(canvas: HTMLCanvasElement, shore: number, depth: number): HTMLCanvasElement {
  Object.assign(spare, { width: canvas.width, height: depth });
  const context = spare.getContext('2d') as CanvasRenderingContext2D;
  context.scale(1, -1 / SQUASH);
  context.drawImage(canvas, 0, -shore);
  return spare;
}
