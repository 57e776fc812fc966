// Neighbours pull at each other from farther than they press. Inside the fluid the pulls cancel;
// at its surface they do not, which is surface tension.
import { Batch } from '../batch';
import { dot, get, LANES, least, minus, over, plus, put, splat, times, zero } from '../math/lanes';
import { firsts, gatherRow, seconds } from '../math/rows';
import { firstRowOf, indicesAt, ROW_BYTES, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import { fluid, neighbours } from './fluid';
import { ownPairs, rowPairs } from './pairs';
import { kickByForces } from './press';

/** The pull goes as q (1 − q²)², and this is its peak. */
const PEAK: f64 = 0.286;
/** The most that a pull moves a particle in a pass, in reaches. Pressure could not hold more. */
const STRONGEST: f64 = 0.012;

/** Turns the cohesions of the vector at `i` into forces. */
export function pullAt(i: i32): v128 {
  const move = least(
    times(get(fluid.pull, i), splat(fluid.step * fluid.step)),
    times(get(fluid.reach, i), splat(STRONGEST)),
  );
  return times(times(move, get(solver.mass, i)), splat(1 / PEAK));
}

export function attract(batch: Batch, first: i32, end: i32): void {
  const places = fluid.places;
  const sights = fluid.sight;
  const pulls = fluid.pull;
  const one = splat(1);
  let indices = indicesAt(neighbours, firstRowOf(neighbours, first));
  for (let i = first; i < end; i += LANES) {
    let forceX = zero();
    let forceY = zero();
    const last = indices + <usize>rowCountOf(neighbours, i) * ROW_BYTES;
    do {
      const near = minus(rowPairs(places, indices, 0), ownPairs(places, i, 0));
      const far = minus(rowPairs(places, indices, 1), ownPairs(places, i, 1));
      const perRange = over(one, plus(get(sights, i), gatherRow(sights, indices)));
      const dx = times(firsts(near, far), perRange);
      const dy = times(seconds(near, far), perRange);
      const closeness = minus(one, least(one, dot(dx, dy, dx, dy)));
      const force = times(
        times(closeness, closeness),
        least(get(pulls, i), gatherRow(pulls, indices)),
      );
      forceX = plus(forceX, times(force, dx));
      forceY = plus(forceY, times(force, dy));
      indices += ROW_BYTES;
    } while (indices < last);
    put(batch.ax, i - first, forceX);
    put(batch.ay, i - first, forceY);
  }
  kickByForces(first, end, batch.ax, batch.ay);
}
