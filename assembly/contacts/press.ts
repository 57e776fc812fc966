// The springs, dashpots and pushes of lasting contacts. Each particle sums over its own
// neighbours, from values that no one writes meanwhile, so tiles are independent.
import { TILE } from '../constants';
import {
  and,
  any,
  atMost,
  choose,
  dot,
  fromInts,
  get,
  LANES,
  least,
  less,
  magnitude,
  minus,
  most,
  negate,
  over,
  plus,
  put,
  root,
  splat,
  TINY,
  times,
  unless,
  write,
  zero,
} from '../math/lanes';
import { scramble } from '../math/random';
import { backPairs, firsts, frontPairs, quadPart, seconds } from '../neighbours/gather';
import { firstRowOf, indicesAt, rowCountOf } from '../neighbours/list';
import { solver } from '../solver/solver';
import {
  contacts,
  DAMPING,
  GRIP_FRICTION,
  GRIP_SHEAR,
  GRIP_SIZE,
  gripAt,
  MAX_PUSH,
  PUSH,
  pairs,
  ROW_COMPRESSION,
  ROW_REACH,
  ROW_SIZE,
  ROW_WEIGHT,
  rowAt,
  SHEAR_SHARE,
  STIFFNESS,
} from './contacts';

/** Gives particles of the vector at `i` the velocity to move this much more in the substep. */
export function kick(i: i32, dx: v128, dy: v128): void {
  const rate = splat(1 / solver.h);
  put(solver.vx, i, plus(get(solver.vx, i), times(dx, rate)));
  put(solver.vy, i, plus(get(solver.vy, i), times(dy, rate)));
}

/** Moves them, and leaves their velocity alone. */
export function shift(i: i32, dx: v128, dy: v128): void {
  put(solver.x, i, plus(get(solver.x, i), dx));
  put(solver.y, i, plus(get(solver.y, i), dy));
  put(solver.predictedX, i, plus(get(solver.predictedX, i), dx));
  put(solver.predictedY, i, plus(get(solver.predictedY, i), dy));
}

/** One component of a made-up offset between particles on one point. It is opposite for the other. */
function partingOffset(i: i32, row: i32, salt: i32): v128 {
  const own = i32x4.add(i32x4.splat(i), i32x4(0, 1, 2, 3));
  const other = v128.load(indicesAt(pairs, row));
  const salts = i32x4.splat(salt * 0x3c6ef372);
  const difference = i32x4.sub(
    i32x4.shr_u(scramble(i32x4.add(own, salts)), 8),
    i32x4.shr_u(scramble(i32x4.add(other, salts)), 8),
  );
  return times(fromInts(difference), splat(TINY));
}

/** `hasFriction` is a constant wherever this is inlined. */
function press(tile: i32, hasFriction: bool): void {
  let anyStruck = false;
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
    const own = contacts.quads + <usize>i * 4 * sizeof<Real>();
    const nearHere = frontPairs(v128.load(own), v128.load(own, 16));
    const farHere = frontPairs(v128.load(own, 32), v128.load(own, 48));
    const nearMove = backPairs(v128.load(own), v128.load(own, 16));
    const farMove = backPairs(v128.load(own, 32), v128.load(own, 48));
    let kickX = zero();
    let kickY = zero();
    let pushX = zero();
    let pushY = zero();
    let greatest = zero();
    let hardest = zero();
    const first = firstRowOf(pairs, i);
    let grip = gripAt(first);
    for (
      let row = rowAt(first), last = rowAt(first + rowCountOf(pairs, i));
      row < last;
      row += ROW_SIZE
    ) {
      const a = quadPart(row, 0);
      const b = quadPart(row, 1);
      const c = quadPart(row, 2);
      const d = quadPart(row, 3);
      const near = minus(nearHere, frontPairs(a, b));
      const far = minus(farHere, frontPairs(c, d));
      const nearClosing = minus(backPairs(a, b), nearMove);
      const farClosing = minus(backPairs(c, d), farMove);
      const reach = v128.load(row, ROW_REACH);
      let dx = firsts(near, far);
      let dy = seconds(near, far);
      let distance = root(dot(dx, dy, dx, dy));
      const coincident = and(atMost(distance, zero()), less(distance, reach));
      if (any(coincident)) {
        const index = <i32>((row - contacts.rows) / ROW_SIZE);
        dx = choose(coincident, partingOffset(i, index, 1), dx);
        dy = choose(coincident, partingOffset(i, index, 2), dy);
        distance = most(splat(TINY), root(dot(dx, dy, dx, dy)));
      }
      const touching = less(distance, reach);
      const inverse = over(splat(1), distance);
      const nx = and(times(dx, inverse), touching);
      const ny = and(times(dy, inverse), touching);
      const overlap = and(minus(reach, distance), touching);
      const closingX = firsts(nearClosing, farClosing);
      const closingY = seconds(nearClosing, farClosing);
      const closing = dot(closingX, closingY, nx, ny);

      // The pair was apart before the last substep's move.
      const isImpact = less(overlap, closing);
      const held = most(zero(), least(overlap, plus(v128.load(row, ROW_COMPRESSION), closing)));
      const compression = unless(isImpact, held);
      const struck = and(isImpact, closing);
      v128.store(row, minus(compression, struck), ROW_COMPRESSION);
      greatest = most(greatest, compression);
      hardest = most(hardest, struck);

      const weight = v128.load(row, ROW_WEIGHT);
      const load = most(
        zero(),
        plus(compression, times(minus(closing, struck), splat(DAMPING / STIFFNESS))),
      );
      const share = most(zero(), weight);
      const normal = times(load, share);
      const push = times(minus(overlap, compression), magnitude(weight));
      pushX = plus(pushX, times(push, nx));
      pushY = plus(pushY, times(push, ny));
      if (hasFriction) {
        const slide = minus(times(closingY, nx), times(closingX, ny));
        const limit = times(v128.load(grip, GRIP_FRICTION), load);
        const stretch = plus(v128.load(grip, GRIP_SHEAR), times(slide, splat(SHEAR_SHARE)));
        const shear = most(negate(limit), least(limit, stretch));
        v128.store(grip, shear, GRIP_SHEAR);
        grip += GRIP_SIZE;
        const damped = plus(shear, times(slide, splat((SHEAR_SHARE * DAMPING) / STIFFNESS)));
        const along = times(most(negate(limit), least(limit, damped)), share);
        kickX = plus(kickX, minus(times(normal, nx), times(along, ny)));
        kickY = plus(kickY, plus(times(normal, ny), times(along, nx)));
      } else {
        kickX = plus(kickX, times(normal, nx));
        kickY = plus(kickY, times(normal, ny));
      }
    }
    kickX = times(kickX, splat(STIFFNESS));
    kickY = times(kickY, splat(STIFFNESS));
    const longest = times(get(solver.radius, i), splat(MAX_PUSH));
    const scale = least(splat(PUSH), over(longest, root(dot(pushX, pushY, pushX, pushY))));
    kick(i, kickX, kickY);
    shift(
      i,
      plus(kickX, and(times(pushX, scale), less(zero(), scale))),
      plus(kickY, and(times(pushY, scale), less(zero(), scale))),
    );
    put(contacts.compression, i, greatest);
    const isStruck = any(less(zero(), hardest));
    write<u8>(contacts.struck, i, <u8>isStruck);
    if (isStruck) anyStruck = true;
  }
  write<u8>(contacts.struckTiles, tile, <u8>anyStruck);
}

export function pressSmoothTile(tile: i32): void {
  inline.always(press(tile, false));
}

export function pressRoughTile(tile: i32): void {
  inline.always(press(tile, true));
}
