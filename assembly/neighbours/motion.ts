// How far particles with contact move relative to each other, which is what wears a list out.
import { Batch } from '../batch';
import { TILE } from '../constants';
import {
  get,
  LANES,
  lanesBefore,
  least,
  leastLane,
  most,
  mostLane,
  or,
  splat,
} from '../math/lanes';
import { reserve } from '../memory/reserve';
import { tilesFor } from '../particles/group';
import { solver } from '../solver-arrays';

@unmanaged
class Motion {
  /** For each tile, four vectors: the least and most velocity in x and in y. */
  bounds: usize;
  /** The most that any two closed in by during the last substep, or will in the first. */
  spread: f64;
  /** The sum of that over the substeps of this tick that are over. */
  travel: f64;
}

export const motion = changetype<Motion>(memory.data(offsetof<Motion>(), 8));

export function layOutMotion(capacity: i32): void {
  motion.bounds = reserve(tilesFor(capacity), 64);
}

/**
 * Notes a tile's velocities as a substep begins. Pushes without speed are left out: a pair that
 * they bring together is pushed apart again on the next tick.
 */
export function noteMotion(batch: Batch, tile: i32): void {
  const count = min(TILE, solver.touchCount - tile * TILE);
  if (count <= 0) return;
  const xs = batch.vx;
  const ys = batch.vy;
  // The last vector's lanes past the end become NaN, which `least` and `most` pass over.
  let i = (count - 1) & -LANES;
  const beyond = v128.not(lanesBefore(i, count));
  let minX = least(splat(Infinity), or(get(xs, i), beyond));
  let minY = least(splat(Infinity), or(get(ys, i), beyond));
  let maxX = most(splat(-Infinity), or(get(xs, i), beyond));
  let maxY = most(splat(-Infinity), or(get(ys, i), beyond));
  for (i -= LANES; i >= 0; i -= LANES) {
    minX = least(minX, get(xs, i));
    maxX = most(maxX, get(xs, i));
    minY = least(minY, get(ys, i));
    maxY = most(maxY, get(ys, i));
  }
  const bounds = motion.bounds + <usize>tile * 64;
  v128.store(bounds, minX);
  v128.store(bounds, maxX, 16);
  v128.store(bounds, minY, 32);
  v128.store(bounds, maxY, 48);
}

/** Merges the tiles' notes, at the start of a substep. */
export function sumMotion(): void {
  let minX = splat(Infinity);
  let minY = minX;
  let maxX = splat(-Infinity);
  let maxY = maxX;
  for (let tile = 0; tile < tilesFor(solver.touchCount); tile++) {
    const bounds = motion.bounds + <usize>tile * 64;
    minX = least(minX, v128.load(bounds));
    maxX = most(maxX, v128.load(bounds, 16));
    minY = least(minY, v128.load(bounds, 32));
    maxY = most(maxY, v128.load(bounds, 48));
  }
  const width = mostLane(maxX) - leastLane(minX);
  const height = mostLane(maxY) - leastLane(minY);
  // Capped, so that an infinite move makes a list stale and not NaN.
  const spread = Math.sqrt(width * width + height * height) * solver.h;
  motion.spread = Math.min(spread, 1e300);
  motion.travel = solver.substep ? motion.travel + motion.spread : 0;
}

/** A skin that should last the rest of the tick, kept within bounds. */
export function skinFor(substepsLeft: i32, thinnest: f64, thickest: f64): f64 {
  return Math.min(thickest, thinnest + 1.25 * motion.spread * <f64>substepsLeft);
}
