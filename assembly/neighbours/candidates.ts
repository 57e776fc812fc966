// The particles in the grid's order, with all that a search asks of each side by side.
import { TILE } from '../constants';
import { at, read } from '../math/lanes';
import { Fate } from '../particles/deaths';
import { solver } from '../solver/solver';
import { grid } from './grid';
import { NeighbourList } from './list';

@unmanaged
export class Candidate {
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

export function listCandidates(list: NeighbourList, candidates: usize, tile: i32): void {
  const order = grid.order;
  const rows = grid.rows;
  const xs = list.x;
  const ys = list.y;
  const reaches = list.reach;
  for (let place = tile * TILE, end = min(place + TILE, list.count); place < end; place++) {
    const i = read<i32>(order, place);
    const candidate = changetype<Candidate>(candidates + <usize>place * CANDIDATE_BYTES);
    candidate.x = read<Real>(xs, i);
    candidate.y = read<Real>(ys, i);
    candidate.reach = read<Real>(reaches, i);
    candidate.index = i;
    candidate.row = read<i32>(rows, i);
    const isDoomed = read<u8>(solver.alive, i) > <u8>Fate.live;
    candidate.groupBit = isDoomed ? 0 : load<i32>(at<Real>(solver.groupBits, i));
    // No particle is a neighbour of its own cluster, and a lone one is a cluster by itself.
    const cluster = read<i32>(solver.cluster, i);
    candidate.cluster = cluster ? cluster : ~i;
  }
}
