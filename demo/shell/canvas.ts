import type { Collider } from 'fourbeat';
import type { Renderer } from 'fourbeat/render';

type Pose = Pick<Collider, 'x' | 'y' | 'angle' | 'prevX' | 'prevY' | 'prevAngle'>;

export const FONT = '"Instrument Sans Variable", system-ui, sans-serif';
export const MONO = '"JetBrains Mono Variable", ui-monospace, monospace';

export const INK = {
  text: '#eceef5',
  muted: '#969cb2',
  line: '#232633',
  ember: '#ffa047',
  ice: '#62b6ff',
  mint: '#6fe3b0',
  alarm: '#ff7a85',
};

/** A canvas's 2D context, set to measure in CSS pixels. */
export function screenContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const ratio = canvas.width / canvas.clientWidth;
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.lineJoin = 'round';
  return context;
}

/** The same for a canvas that no renderer looks after: it is first sized and cleared. */
export function clearedContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width === width && canvas.height === height) canvas.getContext('2d')?.reset();
  else Object.assign(canvas, { width, height });
  return screenContext(canvas);
}

export function write(
  context: CanvasRenderingContext2D,
  text: string,
  [x, y]: readonly [number, number],
  { color = INK.muted, font = `11px ${MONO}`, align = 'left' as CanvasTextAlign } = {},
): void {
  Object.assign(context, { fillStyle: color, font, textAlign: align });
  context.fillText(text, x, y);
}

/** A canvas's 2D context, set to measure in a renderer's world units, with y up. */
export function worldContext(
  canvas: HTMLCanvasElement,
  renderer: Renderer,
): CanvasRenderingContext2D {
  const context = screenContext(canvas);
  const [x, y] = renderer.toScreen(0, 0);
  const scale = renderer.toScreen(1, 0)[0] - x;
  context.transform(scale, 0, 0, -scale, x, y);
  return context;
}

/** Paints with the origin and the axes of a collider, `alpha` of the way through the tick. */
export function paintAt(
  context: CanvasRenderingContext2D,
  { x, y, angle, prevX, prevY, prevAngle }: Pose,
  alpha: number,
  paint: (context: CanvasRenderingContext2D) => void,
): void {
  context.save();
  context.translate(prevX + (x - prevX) * alpha, prevY + (y - prevY) * alpha);
  context.rotate(prevAngle + (angle - prevAngle) * alpha);
  paint(context);
  context.restore();
}

export function disc(
  context: CanvasRenderingContext2D,
  x: number,
  y: number,
  radius: number,
  fill: string | CanvasGradient,
): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = fill;
  context.fill();
}

/** Fills an SVG path. */
export function fill(context: CanvasRenderingContext2D, color: string, outline: string): void {
  context.fillStyle = color;
  context.fill(new Path2D(outline));
}

/** A soft light of a six-digit hex colour. */
export function glow(
  context: CanvasRenderingContext2D,
  x: number,
  y: number,
  radius: number,
  color: string,
): void {
  const light = context.createRadialGradient(x, y, 0, x, y, radius);
  for (const [stop, alpha] of [
    [0, 'bb'],
    [0.12, '55'],
    [0.45, '16'],
    [1, '00'],
  ] as const) {
    light.addColorStop(stop, color + alpha);
  }
  context.globalCompositeOperation = 'lighter';
  disc(context, x, y, radius, light);
  context.globalCompositeOperation = 'source-over';
}
