// Each particle's sum of the kernel, and the slope of each pair's part in it.
import { dot, LANES, least, minus, plus, put, read, root, splat, times, zero } from '../math/lanes';
import { firsts, seconds } from '../math/rows';
import { firstRowOf, indicesAt, ROW_BYTES } from '../neighbours/list';
import { fluid, neighbours, rangesAt, SLOPE_BYTES, slopesAt } from './fluid';
import { ownPairs, rowPairs } from './pairs';

/** Leaves the sums in `fluid.pressure`, from `first` to `end`. Padding counts for 1 in them. */
export function measureDensity(first: i32, end: i32): void {
  const sums = fluid.pressure;
  const places = fluid.places;
  const rowCounts = neighbours.rowCounts;
  const one = splat(1);
  const fiveFourths = splat(1.25);
  const row = firstRowOf(neighbours, first);
  const rangeBytes = rangesAt(1) - rangesAt(0);
  let indices = indicesAt(neighbours, row);
  let slopes = slopesAt(row);
  let ranges = rangesAt(row);
  let i = first;
  do {
    const nearHere = ownPairs(places, i, 0);
    const farHere = ownPairs(places, i, 1);
    let quarters = zero();
    const last = indices + <usize>read<i32>(rowCounts, i >> ctz(LANES)) * ROW_BYTES;
    do {
      const near = minus(nearHere, rowPairs(places, indices, 0));
      const far = minus(farHere, rowPairs(places, indices, 1));
      const dx = firsts(near, far);
      const dy = seconds(near, far);
      const perArea = v128.load(ranges);
      const closeness = minus(one, root(least(one, times(dot(dx, dy, dx, dy), perArea))));
      const cube = times(times(closeness, closeness), closeness);
      const scale = times(cube, perArea);
      v128.store(slopes, times(dx, scale));
      v128.store(slopes, times(dy, scale), 16);
      quarters = plus(quarters, times(cube, times(closeness, minus(fiveFourths, closeness))));
      ranges += rangeBytes;
      slopes += SLOPE_BYTES;
      indices += ROW_BYTES;
    } while (indices < last);
    put(sums, i, times(quarters, splat(4)));
    i += LANES;
  } while (i < end);
}
