/** The first index under `length` at which `isPast` holds, or `length`. It must hold from there on. */
export function bisect(length: number, isPast: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Items that have been removed from a packed array. */
export type Gap = readonly [start: number, length: number];

/**
 * Moves the first `count` items together, over gaps that are sorted by their start. An item is
 * `width` elements of the array. Returns how many items are left.
 */
export function closeGaps(
  array: Uint8Array | Float64Array,
  width: number,
  count: number,
  gaps: readonly Gap[],
): number {
  let closed = 0;
  gaps.forEach(([start, length], g) => {
    const end = gaps[g + 1]?.[0] ?? count;
    array.copyWithin((start - closed) * width, (start + length) * width, end * width);
    closed += length;
  });
  return count - closed;
}

/** The rows that have been removed from a pool and not yet closed up. Reading makes no garbage. */
export class RemovedRows {
  /** In rising order. */
  readonly rows: number[] = [];

  has(row: number): boolean {
    return this.rows.length > 0 && this.rows[this.#countUpTo(row - 1, 0)] === row;
  }

  add(row: number): void {
    this.rows.splice(this.#countUpTo(row, 0), 0, row);
  }

  /** The row of the n-th entry that is left, from 0. */
  rowOf(n: number): number {
    return n + this.#countUpTo(n, 1);
  }

  /** How many have `rows[i] − slope · i` at most `limit`. With slope 1, that is the entries before it. */
  #countUpTo(limit: number, slope: number): number {
    let low = 0;
    for (let high = this.rows.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.rows[middle] - slope * middle > limit) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
