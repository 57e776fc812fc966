// What stays the same for each particle and each pair through a tick.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  and,
  any,
  choose,
  dot,
  get,
  LANES,
  lanesBefore,
  least,
  less,
  minus,
  most,
  or,
  over,
  plus,
  put,
  realAt,
  shareBits,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { firsts, gatherRow, seconds } from '../math/rows';
import { firstRowOf, indicesAt, ownLanes, rowCountOf } from '../neighbours/list';
import { tilesFor } from '../particles/group';
import { groupOf, solver } from '../solver-arrays';
import { poseBoundaries } from './boundary-pose';
import { convertSqueeze, limitBounces } from './carry';
import { preparePull } from './cohesion';
import { endOf, fluid, neighbours, ofFluid, rangesAt, spacingAt, tileAt } from './fluid';
import { ownPairs, rowPairs } from './pairs';
import { ALIKE, SUPPORT, UNLIKE_SPACING } from './tolerances';
import { viscousWeightAt } from './viscosity';
import { hidePairs, isAnyThin } from './visibility';

/** The inverse square of each lane's distance at which the kernel ends. */
function perAreaOf(reach: v128, other: v128): v128 {
  return over(splat(1), times(plus(reach, other), plus(reach, other)));
}

/** Call once the neighbours and the boundaries have been found. */
export function prepareFluid(): void {
  const reach = splat(groupOf(neighbours.first).radius * SUPPORT);
  v128.store(rangesAt(-1), perAreaOf(reach, reach));
  const tiles = tilesFor(neighbours.count);
  forEachChunk(tiles, prepareTile);
  fluid.hasUniformViscosity = true;
  for (let tile = 0; tile < tiles; tile++)
    if (tileAt(tile).viscousWeight !== tileAt(0).viscousWeight) fluid.hasUniformViscosity = false;
}

/**
 * Gives each pair of the vector at `i` its range. Returns the mean, over each lane's close pairs, of
 * their inverse masses over their ranges squared: a spring must suit the lighter of its two ends.
 */
function measureMixed(i: i32): v128 {
  const masses = ofFluid(solver.mass);
  const groupBits = ofFluid(solver.groupBits);
  const reach = get(fluid.reach, i);
  const mass = get(masses, i);
  const inverseMass = over(splat(1), mass);
  let weights = splat(1e-5);
  let sum = times(weights, times(perAreaOf(reach, reach), plus(inverseMass, inverseMass)));
  for (let r = firstRowOf(neighbours, i), last = r + rowCountOf(neighbours, i); r < last; r++) {
    const indices = indicesAt(neighbours, r);
    const otherReach = gatherRow(fluid.reach, indices);
    const otherMass = gatherRow(masses, indices);
    const mine = times(mass, times(otherReach, otherReach));
    const theirs = times(otherMass, times(reach, reach));
    const alike = or(
      shareBits(get(groupBits, i), gatherRow(groupBits, indices)),
      less(times(most(mine, theirs), splat(ALIKE)), least(mine, theirs)),
    );
    const shrink = choose(alike, splat(1), splat(1 / (UNLIKE_SPACING * UNLIKE_SPACING)));
    const perArea = times(perAreaOf(reach, otherReach), shrink);
    v128.store(rangesAt(r), perArea);

    const near = minus(ownPairs(fluid.places, i, 0), rowPairs(fluid.places, indices, 0));
    const far = minus(ownPairs(fluid.places, i, 1), rowPairs(fluid.places, indices, 1));
    const dx = firsts(near, far);
    const dy = seconds(near, far);
    const rim = most(zero(), minus(splat(1), times(dot(dx, dy, dx, dy), perArea)));
    const weight = unless(ownLanes(i, indices), times(times(rim, rim), times(rim, rim)));
    weights = plus(weights, weight);
    sum = plus(sum, times(times(weight, perArea), plus(inverseMass, over(splat(1), otherMass))));
  }
  return times(over(sum, weights), splat(0.5 * SUPPORT * SUPPORT));
}

function shareRange(i: i32): void {
  for (let r = firstRowOf(neighbours, i), last = r + rowCountOf(neighbours, i); r < last; r++)
    v128.store(rangesAt(r), v128.load(rangesAt(-1)));
}

function sharedViscousWeight(tile: i32): f64 {
  const first = realAt(fluid.viscousWeight, tile * TILE);
  let differs = zero();
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    const isOther = v128.ne<Real>(get(fluid.viscousWeight, i), splat(first));
    differs = or(differs, and(isOther, lanesBefore(i, end)));
  }
  return any(differs) ? NaN : first;
}

function prepareTile(tile: i32): void {
  const hides = isAnyThin(tile);
  tileAt(tile).hasRanges = fluid.mixed || hides;
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    const spacing = spacingAt(i);
    const area = times(spacing, spacing);
    const own = fluid.mixed
      ? measureMixed(i)
      : over(splat(1), times(get(ofFluid(solver.mass), i), area));
    if (hides && !fluid.mixed) shareRange(i);
    put(fluid.inertia, i, over(splat(1), plus(own, over(get(fluid.yielding, i), area))));
    put(fluid.viscousWeight, i, viscousWeightAt(i, area));
    if (fluid.cohesive) preparePull(i, spacing);
  }
  convertSqueeze(tile, false);
  limitBounces(tile);
  tileAt(tile).viscousWeight = sharedViscousWeight(tile);
  poseBoundaries(tile);
  if (hides) hidePairs(tile);
}
