import { disc, FONT, INK, write } from '../shell/canvas.ts';
import { clamp } from '../shell/clamp.ts';

export type Point = readonly [number, number];

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A rectangle of a canvas, with ranges for x and y, to draw curves in. */
export class Chart {
  readonly context: CanvasRenderingContext2D;
  readonly box: Box;
  readonly #xs: Point;
  readonly #ys: Point;

  constructor(context: CanvasRenderingContext2D, box: Box, xs: Point, ys: Point) {
    this.context = context;
    this.box = box;
    this.#xs = xs;
    this.#ys = ys;
  }

  /** The pixel of a point. One that has run off the scale stays near enough to draw toward. */
  at([x, y]: Point): Point {
    const { left, top, width, height } = this.box;
    const share = (value: number, [low, high]: Point) =>
      clamp((value - low) / (high - low), -50, 50);
    return [left + width * share(x, this.#xs), top + height * (1 - share(y, this.#ys))];
  }

  title(text: string, color = INK.text): void {
    write(this.context, text, [this.box.left, this.box.top - 12], {
      color,
      font: `600 14px ${FONT}`,
    });
  }

  /** A labelled rule across the chart. */
  level(y: number, label: string): void {
    const [left, top] = this.at([this.#xs[0], y]);
    this.context.fillStyle = INK.line;
    this.context.fillRect(left, Math.round(top), this.box.width, 1);
    write(this.context, label, [left - 8, top + 4], { align: 'right' });
  }

  curve(points: readonly Point[], color: string, lineWidth: number): void {
    const { context, box } = this;
    context.save();
    context.beginPath();
    context.rect(box.left - 4, box.top - 4, box.width + 8, box.height + 8);
    context.clip();
    context.beginPath();
    for (const point of points) context.lineTo(...this.at(point));
    Object.assign(context, { strokeStyle: color, lineWidth });
    context.stroke();
    context.restore();
  }

  dot(point: Point, color: string, radius: number): void {
    if (!(point[1] >= this.#ys[0] - 1e-3 && point[1] <= this.#ys[1])) return;
    disc(this.context, ...this.at(point), radius, color);
  }
}
