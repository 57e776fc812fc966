import { TILE } from '../constants';
import {
  and,
  dot,
  get,
  LANES,
  least,
  less,
  minus,
  most,
  over,
  plus,
  put,
  root,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import {
  backPairs,
  firsts,
  frontPairs,
  putQuads,
  QUAD_BYTES,
  quadPart,
  seconds,
} from '../neighbours/gather';
import { firstRowOf, rowCountOf } from '../neighbours/list';
import { solver } from '../solver/solver';
import {
  DASHPOT,
  FLUID_ROW,
  fluid,
  neighbours,
  PULL_RANGE,
  partOf,
  RELIEF,
  REST_DENSITY,
  ROW_SLOPE_X,
  ROW_SLOPE_Y,
  rowAt,
  SPRING,
  THINNEST,
} from './fluid';

/** `plain` is a constant wherever this is inlined. */
function measure(tile: i32, plain: bool): void {
  const first = tile * TILE;
  const end = min(first + TILE, neighbours.count);
  const toTraits = fluid.traits - fluid.quads;
  const one = splat(1);
  const four = splat(4);
  let row = rowAt(firstRowOf(neighbours, first));
  let i = first;
  do {
    const own = fluid.quads + <usize>i * QUAD_BYTES;
    const nearHere = frontPairs(v128.load(own), v128.load(own, 16));
    const farHere = frontPairs(v128.load(own, 32), v128.load(own, 48));
    const nearMove = backPairs(v128.load(own), v128.load(own, 16));
    const farMove = backPairs(v128.load(own, 32), v128.load(own, 48));
    const ownRange = over(splat(0.5), get(fluid.reach, i));
    let density = zero();
    let rise = zero();
    let yielding = zero();
    let forceX = zero();
    let forceY = zero();
    const last = row + <usize>rowCountOf(neighbours, i) * FLUID_ROW;
    do {
      let perRange = ownRange;
      let masses = zero();
      let thickness = zero();
      let pull = zero();
      if (!plain) {
        const a = partOf(row, 0, toTraits);
        const b = partOf(row, 1, toTraits);
        const c = partOf(row, 2, toTraits);
        const d = partOf(row, 3, toTraits);
        const mine = own + toTraits;
        const near = plus(frontPairs(v128.load(mine), v128.load(mine, 16)), frontPairs(a, b));
        const far = plus(frontPairs(v128.load(mine, 32), v128.load(mine, 48)), frontPairs(c, d));
        const nearLeast = least(backPairs(v128.load(mine), v128.load(mine, 16)), backPairs(a, b));
        const farLeast = least(
          backPairs(v128.load(mine, 32), v128.load(mine, 48)),
          backPairs(c, d),
        );
        perRange = over(one, firsts(near, far));
        masses = seconds(near, far);
        thickness = firsts(nearLeast, farLeast);
        pull = seconds(nearLeast, farLeast);
      }
      const a = quadPart(row, 0);
      const b = quadPart(row, 1);
      const c = quadPart(row, 2);
      const d = quadPart(row, 3);
      const near = minus(nearHere, frontPairs(a, b));
      const far = minus(farHere, frontPairs(c, d));
      const nearClosing = minus(backPairs(a, b), nearMove);
      const farClosing = minus(backPairs(c, d), farMove);
      const dx = times(firsts(near, far), perRange);
      const dy = times(seconds(near, far), perRange);
      const square = least(one, dot(dx, dy, dx, dy));
      const apart = root(square);
      const closeness = minus(one, apart);
      const cube = times(times(closeness, closeness), closeness);
      const weight = times(times(cube, closeness), plus(one, times(apart, four)));
      const scale = times(cube, times(perRange, splat(10)));
      const slopeX = times(dx, scale);
      const slopeY = times(dy, scale);
      const closing = dot(
        slopeX,
        slopeY,
        firsts(nearClosing, farClosing),
        seconds(nearClosing, farClosing),
      );
      v128.store(row, slopeX, ROW_SLOPE_X);
      v128.store(row, slopeY, ROW_SLOPE_Y);
      density = plus(density, weight);
      rise = plus(rise, closing);
      if (plain) {
        forceX = plus(forceX, times(closing, slopeX));
        forceY = plus(forceY, times(closing, slopeY));
      } else {
        const wide = least(one, times(dot(dx, dy, dx, dy), splat(1 / (PULL_RANGE * PULL_RANGE))));
        const along = minus(times(times(closing, thickness), scale), times(pull, minus(one, wide)));
        forceX = plus(forceX, times(along, dx));
        forceY = plus(forceY, times(along, dy));
        yielding = plus(yielding, times(times(weight, masses), times(perRange, perRange)));
      }
      row += FLUID_ROW;
    } while (row < last);
    const inverseMass = get(solver.inverseMass, i);
    const perArea = times(ownRange, ownRange);
    if (plain) yielding = times(plus(density, density), times(inverseMass, perArea));
    const give = plain ? over(times(splat(THINNEST), get(solver.mass, i)), perArea) : one;
    put(fluid.forceX, i, times(forceX, give));
    put(fluid.forceY, i, times(forceY, give));

    rise = plus(rise, rise);
    const crowded = less(one, get(neighbours.crowding, i));
    const excess = minus(density, splat(REST_DENSITY));
    const dense = and(less(zero(), excess), less(zero(), yielding));
    const grown = plus(get(fluid.squeeze, i), rise);
    const squeeze = unless(crowded, most(zero(), least(excess, grown)));
    const stiffness = and(dense, over(splat(1), yielding));
    const load = plus(times(squeeze, splat(SPRING)), times(rise, splat(DASHPOT)));
    const pressure = times(
      times(most(zero(), load), stiffness),
      over(plus(squeeze, splat(REST_DENSITY)), most(density, splat(REST_DENSITY))),
    );
    const push = times(
      times(minus(excess, squeeze), splat(RELIEF)),
      times(stiffness, over(splat(REST_DENSITY + 1), plus(density, one))),
    );
    put(fluid.squeeze, i, squeeze);
    putQuads(fluid.loads, i, zero(), zero(), pressure, push);
    i += LANES;
  } while (i < end);
}

export function densityTile(tile: i32): void {
  if (fluid.plain) inline.always(measure(tile, true));
  else inline.always(measure(tile, false));
}
