// The path of a million sparks. Each is counted on its nearest pixel, in an eighth of the bytes that
// sharing it among four takes, and the counts become colour through a table.

import {
  countPoints,
  HISTOGRAM_MARGIN,
  histogramBytes,
  locatePoints,
  Projection,
} from '../histogram';
import { Brush, brush, Column, columnAt } from './brush';
import { mul } from './lanes';
import { height, TILE, width } from './layer';
import { lookUpGlow, tabulateGlow } from './light';
import { markLit, pictureAt, screen } from './picture';
import { equalAmount, Trait, traitAt } from './traits';

const PROJECTION = memory.data(offsetof<Projection>(), 16);

let counts: usize = 0;

export function useCounts(address: usize): void {
  counts = address;
  const projection = changetype<Projection>(PROJECTION);
  projection.alpha = brush(Brush.Alpha);
  projection.centerX = brush(Brush.CenterX);
  projection.centerY = brush(Brush.CenterY);
  projection.scaleX = brush(Brush.ScaleX);
  projection.scaleY = brush(Brush.ScaleY);
  projection.originX = brush(Brush.OriginX);
  projection.originY = brush(Brush.OriginY);
}

/** Counts the particles of the chunk from `first` on. */
export function countBatch(first: usize, count: usize): void {
  locatePoints(
    traitAt(Trait.X),
    width,
    height,
    changetype<Projection>(PROJECTION),
    columnAt(Column.x) + first * 4,
    columnAt(Column.y) + first * 4,
    columnAt(Column.prevX) + first * 4,
    columnAt(Column.prevY) + first * 4,
    columnAt(Column.alive) + first,
    count,
  );
  countPoints(counts, traitAt(Trait.X), count);
}

/** Counts particles that their world has located. The host has copied the offsets in as `x`. */
export function countLocated(count: usize): void {
  countPoints(counts, columnAt(Column.x), count);
}

function shine(to: usize, four: v128, amount: v128): void {
  inline.always(screen(to, inline.always(lookUpGlow(mul(f32x4.convert_i32x4_s(four), amount)))));
}

/** Lays the counts over the picture, and empties them. */
export function finishCounts(): void {
  tabulateGlow();
  const amount = equalAmount();
  for (let y = 0; y < height; y++) {
    let at = counts + y * (width + HISTOGRAM_MARGIN) * 2;
    let x = 0;
    do {
      const left = v128.load(at);
      const right = v128.load(at, 16);
      if (v128.any_true(v128.or(left, right))) {
        const to = pictureAt(x, y);
        markLit(x, y);
        inline.always(shine(to, i32x4.extend_low_i16x8_u(left), amount));
        inline.always(shine(to + 16, i32x4.extend_high_i16x8_u(left), amount));
        inline.always(shine(to + 32, i32x4.extend_low_i16x8_u(right), amount));
        inline.always(shine(to + 48, i32x4.extend_high_i16x8_u(right), amount));
      }
      at += TILE * 2;
      x += TILE;
    } while (x < width);
  }
  memory.fill(counts, 0, histogramBytes(width, height));
}
