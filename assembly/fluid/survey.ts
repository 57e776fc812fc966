// What is worked out once a tick, and holds while the neighbour list does.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  and,
  choose,
  dot,
  get,
  LANES,
  least,
  less,
  minus,
  most,
  or,
  over,
  plus,
  put,
  shareBits,
  splat,
  times,
  zero,
} from '../math/lanes';
import { gatherRow } from '../math/rows';
import { firstRowOf, indicesAt, ownLanes, rowCountOf } from '../neighbours/list';
import { solver } from '../solver-arrays';
import { pullAt } from './cohesion';
import { measureDensity } from './density';
import { fluid, neighbours, rangesAt, SLOPE_UNIT, slopesAt } from './fluid';
import { measureSkew } from './skew';
import { thicknessAt } from './viscosity';

/** Turns a lopsided neighbourhood into the density that it lacks. Exact at a straight edge. */
const LACK_PER_TILT: f64 = 0.3;
const MOST_LACK: f64 = 0.5;
/** Groups whose densities are not this alike keep this much farther apart, and so do not mix. */
const ALIKE: f64 = 0.99;
const ALOOF: f64 = 1.03;

/** The inverse square of each lane's distance at which the kernel ends. */
function perAreaOf(reach: v128, other: v128): v128 {
  return over(splat(1), times(plus(reach, other), plus(reach, other)));
}

/** Call once the list is built. It also measures the densities for the first pass. */
export function surveyFluid(tiles: i32): void {
  v128.store(rangesAt(0), perAreaOf(get(fluid.reach, 0), get(fluid.reach, 0)));
  forEachChunk(tiles, surveyTile);
}

function surveyTile(tile: i32): void {
  const first = tile * TILE;
  const end = min(first + TILE, neighbours.count);
  if (fluid.mixed) measureRanges(first, end);
  measureDensity(first, end);
  survey(first, end);
}

function measureRanges(first: i32, end: i32): void {
  for (let i = first; i < end; i += LANES) {
    const reach = get(fluid.reach, i);
    const mass = get(solver.mass, i);
    for (let r = firstRowOf(neighbours, i), last = r + rowCountOf(neighbours, i); r < last; r++) {
      const indices = indicesAt(neighbours, r);
      const other = gatherRow(fluid.reach, indices);
      const mine = times(mass, times(other, other));
      const theirs = times(gatherRow(solver.mass, indices), times(reach, reach));
      const alike = or(
        shareBits(get(solver.groupBits, i), gatherRow(solver.groupBits, indices)),
        less(times(most(mine, theirs), splat(ALIKE)), least(mine, theirs)),
      );
      const shrink = choose(alike, splat(1), splat(1 / (ALOOF * ALOOF)));
      v128.store(rangesAt(r), times(perAreaOf(reach, other), shrink));
    }
  }
}

/**
 * At a wall or the surface, a particle is credited with the neighbours that it lacks, or it would
 * pack more tightly there.
 */
function survey(first: i32, end: i32): void {
  const one = splat(1);
  for (let i = first; i < end; i += LANES) {
    const reach = get(fluid.reach, i);
    const inverseMass = get(solver.inverseMass, i);
    const perArea = perAreaOf(reach, reach);
    let padding = zero();
    let tiltX = zero();
    let tiltY = zero();
    let squares = zero();
    let weights = splat(1e-5);
    let weighted = times(weights, times(perArea, plus(inverseMass, inverseMass)));
    let r = firstRowOf(neighbours, i);
    const last = r + rowCountOf(neighbours, i);
    do {
      const indices = indicesAt(neighbours, r);
      const slopeX = v128.load(slopesAt(r));
      const slopeY = v128.load(slopesAt(r), 16);
      padding = plus(padding, and(ownLanes(i, indices), one));
      tiltX = plus(tiltX, slopeX);
      tiltY = plus(tiltY, slopeY);
      const square = dot(slopeX, slopeY, slopeX, slopeY);
      squares = plus(squares, square);
      if (!fluid.mixed) continue;
      const weight = over(square, perArea);
      const both = plus(inverseMass, gatherRow(solver.inverseMass, indices));
      weights = plus(weights, weight);
      weighted = plus(weighted, times(weight, times(both, v128.load(rangesAt(r)))));
    } while (++r < last);
    const tilt = over(dot(tiltX, tiltY, tiltX, tiltY), perArea);
    const lack = least(
      splat(MOST_LACK),
      times(tilt, splat(LACK_PER_TILT * SLOPE_UNIT * SLOPE_UNIT)),
    );
    put(fluid.bias, i, minus(lack, padding));
    put(fluid.inertia, i, over(weights, weighted));
    put(fluid.thickness, i, thicknessAt(i, over(squares, perArea)));
    put(fluid.pull, i, pullAt(i));
    if (i < solver.touchCount) measureSkew(i, lack);
  }
}
