// The impulses of new contacts. Where several strike one particle at once, each gets a share of
// its mass, so that together they cannot add energy.
import { RESTING_TICKS, TILE } from '../constants';
import { EventType, reportParticle, setOtherParticle } from '../events';
import {
  and,
  any,
  bitsOf,
  choose,
  dot,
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
  read,
  root,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { backPairs, firsts, frontPairs, gatherRow, quadPart, seconds } from '../math/rows';
import { world } from '../memory/world';
import { firstRowOf, indicesAt, rowCountOf } from '../neighbours/list';
import { groupOf, solver } from '../solver-arrays';
import {
  contacts,
  FIT_REACH,
  FIT_SCALE,
  fitAt,
  GRIP_FRICTION,
  gripAt,
  pairs,
  ROW_COMPRESSION,
  ROW_NORMAL_X,
  ROW_NORMAL_Y,
  rowAt,
} from './contacts';
import { kick, shift } from './move';

function isMarked(compression: v128): v128 {
  return v128.ne<Real>(compression, compression);
}

/** Counts the contacts that share each struck particle. A lasting one counts for half. */
export function shareTile(tile: i32): void {
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
    if (!read<u8>(contacts.struck, i)) continue;
    let count = zero();
    for (let r = firstRowOf(pairs, i), last = r + rowCountOf(pairs, i); r < last; r++) {
      const compression = v128.load(rowAt(r), ROW_COMPRESSION);
      count = plus(
        count,
        plus(and(isMarked(compression), splat(1)), and(less(zero(), compression), splat(0.5))),
      );
    }
    put(contacts.sharing, i, times(count, get(solver.inverseMass, i)));
  }
}

export function strikeTile(tile: i32): void {
  if (!read<u8>(contacts.struckTiles, tile)) return;
  const resting = RESTING_TICKS * world.dt * solver.h;
  for (let i = tile * TILE, end = min(i + TILE, pairs.count); i < end; i += LANES) {
    if (!read<u8>(contacts.struck, i)) continue;
    const own = contacts.quads + <usize>i * 4 * sizeof<Real>();
    const nearHere = frontPairs(v128.load(own), v128.load(own, 16));
    const farHere = frontPairs(v128.load(own, 32), v128.load(own, 48));
    const nearMove = backPairs(v128.load(own), v128.load(own, 16));
    const farMove = backPairs(v128.load(own, 32), v128.load(own, 48));
    let kickX = zero();
    let kickY = zero();
    for (let r = firstRowOf(pairs, i), last = r + rowCountOf(pairs, i); r < last; r++) {
      const row = rowAt(r);
      const compression = v128.load(row, ROW_COMPRESSION);
      const marked = isMarked(compression);
      if (!any(marked)) continue;
      const indices = indicesAt(pairs, r);
      const a = quadPart(row, 0);
      const b = quadPart(row, 1);
      const c = quadPart(row, 2);
      const d = quadPart(row, 3);
      const nearClosing = minus(backPairs(a, b), nearMove);
      const farClosing = minus(backPairs(c, d), farMove);
      const near = minus(nearHere, frontPairs(a, b));
      const far = minus(farHere, frontPairs(c, d));
      const closingX = firsts(nearClosing, farClosing);
      const closingY = seconds(nearClosing, farClosing);

      // The row's normal may be some substeps old, so find where along their moves the pair met.
      const reach = v128.load(fitAt(r), FIT_REACH);
      let dx = firsts(near, far);
      let dy = seconds(near, far);
      const approach = dot(dx, dy, closingX, closingY);
      const apart = most(zero(), minus(dot(dx, dy, dx, dy), times(reach, reach)));
      const grazing = minus(
        times(approach, approach),
        times(apart, dot(closingX, closingY, closingX, closingY)),
      );
      const when = over(apart, plus(approach, root(grazing)));
      const hit = and(marked, and(less(zero(), approach), less(when, splat(1))));
      const until = choose(hit, when, splat(1));
      dx = minus(dx, times(closingX, until));
      dy = minus(dy, times(closingY, until));
      const distance = root(dot(dx, dy, dx, dy));
      const nx = and(over(dx, distance), less(zero(), distance));
      const ny = and(over(dy, distance), less(zero(), distance));
      const scale = v128.load(fitAt(r), FIT_SCALE);
      const gap = unless(hit, least(zero(), times(minus(reach, distance), scale)));
      v128.store(row, choose(marked, gap, compression), ROW_COMPRESSION);
      v128.store(row, choose(marked, times(nx, scale), v128.load(row, ROW_NORMAL_X)), ROW_NORMAL_X);
      v128.store(row, choose(marked, times(ny, scale), v128.load(row, ROW_NORMAL_Y)), ROW_NORMAL_Y);

      const closing = dot(closingX, closingY, nx, ny);
      const pull = magnitude(
        dot(splat(world.gravityX * resting), splat(world.gravityY * resting), nx, ny),
      );
      const restitution = times(
        plus(get(solver.restitution, i), gatherRow(solver.restitution, indices)),
        splat(0.5),
      );
      const rebound = times(closing, restitution);
      const normal = plus(closing, and(rebound, less(pull, rebound)));
      let along = zero();
      if (contacts.hasFriction) {
        const limit = times(v128.load(gripAt(r), GRIP_FRICTION), normal);
        along = most(negate(limit), least(limit, minus(times(closingY, nx), times(closingX, ny))));
      }
      const share = over(
        get(solver.inverseMass, i),
        plus(get(contacts.sharing, i), gatherRow(contacts.sharing, indices)),
      );
      kickX = plus(kickX, and(hit, times(share, minus(times(normal, nx), times(along, ny)))));
      kickY = plus(kickY, and(hit, times(share, plus(times(normal, ny), times(along, nx)))));
      if (solver.reportsContacts)
        reportImpacts(i, indices, bitsOf(and(hit, less(pull, closing))), nx, ny, closing);
    }
    kick(i, kickX, kickY);
    shift(i, kickX, kickY);
  }
}

const lanes = memory.data(48, 16);

/** Reports each pair once, from a side whose group asks for it. Such a stage runs in order. */
function reportImpacts(
  first: i32,
  indices: usize,
  hits: i32,
  nx: v128,
  ny: v128,
  closing: v128,
): void {
  v128.store(lanes, nx);
  v128.store(lanes, ny, 16);
  v128.store(lanes, closing, 32);
  for (let bits = hits; bits; bits &= bits - 1) {
    const lane = ctz(bits);
    const i = first + lane;
    const j = read<i32>(indices, lane);
    const otherMoves = read<Real>(solver.inverseMass, j) > 0;
    if (!groupOf(i).contactEvents || (j < i && otherMoves && groupOf(j).contactEvents)) continue;
    const event = reportParticle(EventType.contact, groupOf(i), read<i32>(solver.slots, i));
    setOtherParticle(event, groupOf(j), read<i32>(solver.slots, j));
    event.normalX = read<Real>(lanes, lane);
    event.normalY = read<Real>(lanes + 16, lane);
    event.speed = <f64>read<Real>(lanes + 32, lane) / solver.h;
    event.x = <f64>read<Real>(pairs.x, i) - event.normalX * <f64>read<Real>(solver.radius, i);
    event.y = <f64>read<Real>(pairs.y, i) - event.normalY * <f64>read<Real>(solver.radius, i);
  }
}
