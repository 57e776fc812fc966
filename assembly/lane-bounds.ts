// The bounding box of some particles, gathered a vector at a time.
import { least, leastLane, minus, most, mostLane, or, plus, splat } from './math/lanes';
import { ofThisThread, PerThread, reservePerThread } from './per-thread';

/** A box for each lane. With nothing in it, its low corner is +∞ and its high corner −∞. */
@unmanaged
export class LaneBounds {
  left: v128;
  bottom: v128;
  right: v128;
  top: v128;

  /** Widens it round the boxes in the lanes of a mask. The other lanes become NaN, which `least` and `most` pass over. */
  @inline
  include(lanes: v128, left: v128, bottom: v128, right: v128, top: v128): void {
    const others = v128.not(lanes);
    this.left = least(this.left, or(left, others));
    this.bottom = least(this.bottom, or(bottom, others));
    this.right = most(this.right, or(right, others));
    this.top = most(this.top, or(top, others));
  }

  /** Likewise for boxes that reach so far on each side of (x, y). */
  @inline
  includeAround(lanes: v128, x: v128, y: v128, reachX: v128, reachY: v128): void {
    this.include(lanes, minus(x, reachX), minus(y, reachY), plus(x, reachX), plus(y, reachY));
  }

  /** The corners of the box round all the lanes, as f64x2. */
  get low(): v128 {
    return f64x2(leastLane(this.left), leastLane(this.bottom));
  }

  get high(): v128 {
    return f64x2(mostLane(this.right), mostLane(this.top));
  }
}

const copies = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutLaneBounds(): void {
  reservePerThread(copies, offsetof<LaneBounds>());
}

/** Empty bounds. They are this thread's, until it next calls this. */
export function openBounds(): LaneBounds {
  const bounds = ofThisThread<LaneBounds>(copies);
  bounds.left = bounds.bottom = splat(Infinity);
  bounds.right = bounds.top = splat(-Infinity);
  return bounds;
}
