// A tail thinner than a pixel is a row of points, at most a pixel apart.

import { Brush, brushLanes, LONGEST_HAIRLINE } from './brush';
import { add, all, length, mul, sub, toInteger } from './lanes';
import { plot } from './points';
import { BATCH, Trait, traitAt } from './traits';

const ARRAY = BATCH * 4;
/** Points that wait to be plotted: x, y, amount and ink. */
const QUEUE = memory.data(4 * ARRAY, 16);
/** For each particle: its points, the step between them in x and y, and their amounts. */
const ROWS = memory.data(6 * ARRAY, 16);

function get(trait: Trait, i: usize): v128 {
  return v128.load(traitAt(trait) + i);
}

/** A hairline's radius becomes 0, which tells the capsules that it is done. */
function measure(bytes: usize): void {
  let i: usize = 0;
  do {
    const radius = get(Trait.Radius, i);
    const span = length(get(Trait.TailX, i), get(Trait.TailY, i));
    const small = f32x4.lt(radius, brushLanes(Brush.PointRadius));
    const alive = f32x4.eq(get(Trait.X, i), get(Trait.X, i));
    const thin = v128.and(v128.and(small, alive), f32x4.lt(span, all(<f32>LONGEST_HAIRLINE)));
    const points = f32x4.pmax(all(1), f32x4.ceil(span));
    const share = f32x4.div(all(1), points);
    // A trail only tops its head up. That ink is spread along it, or each frame would leave a bead.
    const joined = f32x4.gt(get(Trait.Keep, i), all(0));
    const head = mul(get(Trait.Amount, i), sub(all(1), get(Trait.Keep, i)));
    const amount = mul(add(mul(add(radius, radius), span), v128.and(head, joined)), share);
    v128.store(traitAt(Trait.Radius) + i, v128.andnot(radius, thin));
    v128.store(i, v128.and(toInteger(points), thin), ROWS);
    v128.store(i, mul(get(Trait.TailX, i), share), ROWS + ARRAY);
    v128.store(i, mul(get(Trait.TailY, i), share), ROWS + 2 * ARRAY);
    v128.store(i, amount, ROWS + 3 * ARRAY);
    v128.store(i, mul(mul(amount, share), brushLanes(Brush.Taper)), ROWS + 4 * ARRAY);
    v128.store(i, v128.andnot(head, joined), ROWS + 5 * ARRAY);
    i += 16;
  } while (i < bytes);
}

/** Queues rows from the particle at byte `i` until the queue is full, and returns the next one. */
function drawSome(i: usize, bytes: usize): usize {
  let queued: usize = 0;
  for (; i < bytes && queued < <usize>(ARRAY - 4 * LONGEST_HAIRLINE - 16); i += 4) {
    const end = queued + load<usize>(i, ROWS) * 4;
    const ink = v128.load32_splat(traitAt(Trait.Ink) + i);
    let head = v128.load32_zero(i, ROWS + 5 * ARRAY);
    let n = f32x4(0.5, 1.5, 2.5, 3.5);
    for (let at = queued; at < end; at += 16) {
      const x = v128.load32_splat(traitAt(Trait.X) + i);
      const y = v128.load32_splat(traitAt(Trait.Y) + i);
      const amount = add(v128.load32_splat(i, ROWS + 3 * ARRAY), head);
      v128.store(at, add(x, mul(n, v128.load32_splat(i, ROWS + ARRAY))), QUEUE);
      v128.store(at, add(y, mul(n, v128.load32_splat(i, ROWS + 2 * ARRAY))), QUEUE + ARRAY);
      v128.store(
        at,
        sub(amount, mul(n, v128.load32_splat(i, ROWS + 4 * ARRAY))),
        QUEUE + 2 * ARRAY,
      );
      v128.store(at, ink, QUEUE + 3 * ARRAY);
      head = all(0);
      n = add(n, all(4));
    }
    queued = end;
  }
  plot(QUEUE, QUEUE + ARRAY, QUEUE + 2 * ARRAY, QUEUE + 3 * ARRAY, queued >> 2);
  return i;
}

export function drawHairlines(count: usize): void {
  measure(count * 4);
  for (let i: usize = 0; i < count * 4; ) i = drawSome(i, count * 4);
}
