import type { Vector } from '../definitions/rules/rules.ts';

/** Up to this many numbers are sorted by insertion, which needs no new view. */
const FEW = 16;

/** A list of numbers that is reused from row to row. */
class Stops {
  readonly values: Float64Array;
  count = 0;

  constructor(capacity: number) {
    this.values = new Float64Array(capacity);
  }

  add(x: number): void {
    this.values[this.count++] = x;
  }

  sort(): void {
    const { values, count } = this;
    if (count > FEW) {
      values.subarray(0, count).sort();
      return;
    }
    for (let i = 1; i < count; i++) {
      const x = values[i];
      let at = i;
      for (; at > 0 && values[at - 1] > x; at--) values[at] = values[at - 1];
      values[at] = x;
    }
  }
}

/** Finds where level lines are inside a polygon, by the even-odd rule, and `margin` clear of its edges. */
export class Scanline {
  /** x, y, x, y, … from the last corner round to itself. */
  readonly #outline: Float64Array;
  readonly #margin: number;
  readonly #crossings: Stops;
  /** Where the line goes inside or gets clear of an edge, and where it does the opposite. */
  readonly #opens: Stops;
  readonly #closes: Stops;

  constructor(corners: readonly Vector[], margin: number) {
    this.#outline = Float64Array.from([corners[corners.length - 1], ...corners].flat());
    this.#margin = margin;
    this.#crossings = new Stops(corners.length);
    this.#opens = new Stops(2 * corners.length);
    this.#closes = new Stops(2 * corners.length);
  }

  /** Calls `visit` for each such span of the line at `y`, from left to right. */
  forEachSpan(y: number, visit: (from: number, to: number) => void): void {
    const crossings = this.#crossings;
    const opens = this.#opens;
    const closes = this.#closes;
    crossings.count = opens.count = closes.count = 0;
    this.#meetEdges(y);
    crossings.sort();
    for (let i = 0; i < crossings.count; i++) (i % 2 ? closes : opens).add(crossings.values[i]);
    opens.sort();
    closes.sort();
    // The depth is 1 inside the polygon, less 1 for each edge that is too near.
    for (let o = 0, c = 0, from = 0; c < closes.count; ) {
      const depth = o - c;
      const isOpening = o < opens.count && opens.values[o] < closes.values[c];
      const to = isOpening ? opens.values[o++] : closes.values[c++];
      if (depth >= 1) visit(from, to);
      from = to;
    }
  }

  /** Notes where the line crosses each edge, and where it meets the capsule of radius `margin` round it. */
  #meetEdges(y: number): void {
    const outline = this.#outline;
    const margin = this.#margin;
    for (let at = 0; at + 2 < outline.length; at += 2) {
      const ax = outline[at];
      const ay = outline[at + 1];
      const dx = outline[at + 2] - ax;
      const by = outline[at + 3];
      if (!(y > Math.min(ay, by) - margin && y < Math.max(ay, by) + margin)) continue;
      const dy = by - ay;
      let least = Infinity;
      let most = -Infinity;
      for (let end = at; end <= at + 2; end += 2) {
        const rise = y - outline[end + 1];
        const square = margin * margin - rise * rise;
        if (!(square > 0)) continue;
        least = Math.min(least, outline[end] - Math.sqrt(square));
        most = Math.max(most, outline[end] + Math.sqrt(square));
      }
      const scale = margin / Math.sqrt(dx * dx + dy * dy);
      for (let side = -1; side <= 1; side += 2) {
        const along = (y - ay - side * scale * dx) / dy;
        if (!(along >= 0 && along <= 1)) continue;
        const x = ax + along * dx - side * scale * dy;
        least = Math.min(least, x);
        most = Math.max(most, x);
      }
      if (least <= most) {
        this.#closes.add(least);
        this.#opens.add(most);
      }
      if (ay > y !== by > y) this.#crossings.add(ax + ((y - ay) / dy) * dx);
    }
  }
}
