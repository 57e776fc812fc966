import {
  dot,
  get,
  LANES,
  least,
  minus,
  over,
  plus,
  put,
  read,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { firsts, gatherRow, seconds } from '../neighbours/gather';
import { firstRowOf, indicesAt, ROW_BYTES } from '../neighbours/list';
import { solver } from '../solver/solver';
import { fluid, neighbours, SLOPE_BYTES, slopesAt } from './fluid';
import { ownPairs, rowPairs } from './pairs';

/**
 * Fills two arrays for the particles from `first` to `end`. A particle's yielding is how readily
 * it and its neighbours give way: their inverse masses, weighted by the kernel over its area.
 */
export function measure(first: i32, end: i32, densities: usize, yieldings: usize): void {
  const places = fluid.places;
  const reaches = fluid.reach;
  const inverseMass = solver.inverseMass;
  const rowCounts = neighbours.rowCounts;
  const mixed = fluid.mixed;
  const one = splat(1);
  const fiveFourths = splat(1.25);
  let indices = indicesAt(neighbours, firstRowOf(neighbours, first));
  let slopes = slopesAt(firstRowOf(neighbours, first));
  let i = first;
  do {
    const nearHere = ownPairs(places, i, 0);
    const farHere = ownPairs(places, i, 1);
    const ownRange = over(splat(0.5), get(reaches, i));
    let perRange = ownRange;
    let steepness = times(times(ownRange, ownRange), splat(10));
    let density = zero();
    let yielding = zero();
    const last = indices + <usize>read<i32>(rowCounts, i >> ctz(LANES)) * ROW_BYTES;
    do {
      const near = minus(nearHere, rowPairs(places, indices, 0));
      const far = minus(farHere, rowPairs(places, indices, 1));
      const dx = firsts(near, far);
      const dy = seconds(near, far);
      if (mixed) {
        perRange = over(one, plus(get(reaches, i), gatherRow(reaches, indices)));
        steepness = times(times(perRange, perRange), splat(10));
      }
      const closeness = minus(one, least(one, times(root(dot(dx, dy, dx, dy)), perRange)));
      const cube = times(times(closeness, closeness), closeness);
      const quarter = times(cube, times(closeness, minus(fiveFourths, closeness)));
      const scale = times(cube, steepness);
      v128.store(slopes, times(dx, scale));
      v128.store(slopes, times(dy, scale), 16);
      density = plus(density, quarter);
      if (mixed) {
        const both = plus(get(inverseMass, i), gatherRow(inverseMass, indices));
        yielding = plus(yielding, times(times(quarter, steepness), both));
      }
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    // Padding names the particle itself, for which the kernel is 1.
    const padding = get(fluid.padding, i);
    density = minus(times(density, splat(4)), padding);
    const alone = times(times(ownRange, ownRange), plus(get(inverseMass, i), get(inverseMass, i)));
    put(densities, i - first, density);
    put(
      yieldings,
      i - first,
      mixed ? minus(times(yielding, splat(0.4)), times(padding, alone)) : times(density, alone),
    );
    i += LANES;
  } while (i < end);
}
