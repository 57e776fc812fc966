import { FONT, INK, write } from '../shell/pen.ts';

export type Point = readonly [number, number];

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A rectangle of a canvas, with ranges for x and y, to draw curves in. */
export class Chart {
  readonly pen: CanvasRenderingContext2D;
  readonly box: Box;
  readonly #xs: Point;
  readonly #ys: Point;

  constructor(pen: CanvasRenderingContext2D, box: Box, xs: Point, ys: Point) {
    this.pen = pen;
    this.box = box;
    this.#xs = xs;
    this.#ys = ys;
  }

  /** The pixel of a point. One that has run off the scale stays near enough to draw toward. */
  at([x, y]: Point): Point {
    const { left, top, width, height } = this.box;
    const share = (value: number, [low, high]: Point) =>
      Math.max(-50, Math.min(50, (value - low) / (high - low)));
    return [left + width * share(x, this.#xs), top + height * (1 - share(y, this.#ys))];
  }

  title(text: string, color = INK.text): void {
    write(this.pen, text, [this.box.left, this.box.top - 12], { color, font: `600 14px ${FONT}` });
  }

  /** A labelled rule across the chart. */
  level(y: number, label: string): void {
    const [left, top] = this.at([this.#xs[0], y]);
    this.pen.fillStyle = INK.line;
    this.pen.fillRect(left, Math.round(top), this.box.width, 1);
    write(this.pen, label, [left - 8, top + 4], { align: 'right' });
  }

  curve(points: readonly Point[], color: string, lineWidth: number): void {
    const { pen, box } = this;
    pen.save();
    pen.beginPath();
    pen.rect(box.left - 4, box.top - 4, box.width + 8, box.height + 8);
    pen.clip();
    pen.beginPath();
    for (const point of points) pen.lineTo(...this.at(point));
    Object.assign(pen, { strokeStyle: color, lineWidth });
    pen.stroke();
    pen.restore();
  }

  dot(point: Point, color: string, radius: number): void {
    if (!(point[1] >= this.#ys[0] - 1e-3 && point[1] <= this.#ys[1])) return;
    this.pen.beginPath();
    this.pen.arc(...this.at(point), radius, 0, 2 * Math.PI);
    this.pen.fillStyle = color;
    this.pen.fill();
  }
}
