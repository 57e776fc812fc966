// The particles in the grid's order, with all that a search asks of each side by side.
import { TILE } from '../constants';
import {
  and,
  at,
  dot,
  IS_F32,
  less,
  minus,
  or,
  plus,
  read,
  times,
  unless,
  write,
  zero,
} from '../math/lanes';
import { asIntMask } from '../math/rows';
import { Fate } from '../particles/fate';
import { solver } from '../solver-arrays';
import { NeighbourList, ROW_BYTES } from './list';

@unmanaged
class Candidate {
  x: Real;
  y: Real;
  reach: Real;
  index: i32;
  /** Its row of cells. Rows that wrap round the table share keys. */
  row: i32;
  groupBit: i32;
  cluster: i32;
}

export const CANDIDATE_BYTES: usize = (offsetof<Candidate>() + 7) & ~7;

export function listCandidates(list: NeighbourList, tile: i32): void {
  const candidates = list.candidates;
  const order = list.order;
  const rows = list.cellRows;
  const xs = list.x;
  const ys = list.y;
  const reaches = list.reach;
  for (let place = tile * TILE, end = min(place + TILE, list.count); place < end; place++) {
    const row = read<i32>(rows, read<i32>(order, place));
    if (list.sorted) write<i32>(order, place, place);
    const i = read<i32>(order, place);
    const candidate = changetype<Candidate>(candidates + <usize>place * CANDIDATE_BYTES);
    candidate.x = read<Real>(xs, i);
    candidate.y = read<Real>(ys, i);
    candidate.reach = read<Real>(reaches, i);
    candidate.index = i;
    candidate.row = row;
    const isDoomed = read<u8>(solver.alive, list.first + i) > <u8>Fate.live;
    candidate.groupBit = isDoomed ? 0 : load<i32>(at<Real>(solver.groupBits, list.first + i));
    // No particle is a neighbour of its own cluster, and a lone one is a cluster by itself.
    const cluster = read<i32>(solver.kin, list.first + i);
    candidate.cluster = cluster ? cluster : ~i;
  }
}

/**
 * Tests the candidates from `next` to `last`, at least one, against a vector of particles. `ends`
 * holds the address for each lane's next neighbour, and is returned moved on, at most to `full`.
 */
export function testRun(
  next: usize,
  last: usize,
  stride: usize,
  row: i32,
  x: v128,
  y: v128,
  reach: v128,
  meets: v128,
  cluster: v128,
  ends: v128,
  full: v128,
): v128 {
  do {
    const dx = minus(v128.load_splat<Real>(next, offsetof<Candidate>('x')), x);
    const dy = minus(v128.load_splat<Real>(next, offsetof<Candidate>('y')), y);
    const range = plus(v128.load_splat<Real>(next, offsetof<Candidate>('reach')), reach);
    const near = asIntMask(less(dot(dx, dy, dx, dy), times(range, range)));
    const met = and(v128.load32_splat(next, offsetof<Candidate>('groupBit')), meets);
    const joined = i32x4.eq(v128.load32_splat(next, offsetof<Candidate>('cluster')), cluster);
    const hit = unless(or(joined, i32x4.eq(met, zero())), near);
    // Every lane is written, and only those that hit move on.
    const index = changetype<Candidate>(next).index;
    store<i32>(i32x4.extract_lane(ends, 0), index);
    store<i32>(i32x4.extract_lane(ends, 1), index);
    if (IS_F32) store<i32>(i32x4.extract_lane(ends, 2), index);
    if (IS_F32) store<i32>(i32x4.extract_lane(ends, 3), index);
    if (changetype<Candidate>(next).row === row)
      ends = i32x4.min_u(full, i32x4.sub(ends, i32x4.shl(hit, <i32>ctz(ROW_BYTES))));
    next += stride;
  } while (next < last);
  return ends;
}
