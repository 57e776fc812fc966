// The members that exert a force of short range. A swarm that collapses would cost the square of its
// count, so past a budget those that are closest together are merged, and pull as one.
import { at, read, write } from '../math/lanes';
import { mix } from '../math/random';
import { reserve } from '../memory/reserve';
import {
  CELLS_IN_REACH,
  cells,
  listRuns,
  NEIGHBOUR_BYTES,
  Neighbour,
  neighbourAt,
  RUNS_BYTES,
  reserveStarts,
} from './cells';
import { members, reserveForMembers, swarmRoom } from './members';

/** A force is exact while it has this many candidate pairs, or so many for each member if that is more. */
const LEAST_BUDGET: f64 = 67108864;
const BUDGET_EACH: f64 = 1024;
/** The side of the first squares to be merged, as a share of the range. It doubles until it is enough. */
const FINEST_SQUARE: f64 = 1.0 / 256;
const RECENT_SQUARES: i32 = 16384;

@unmanaged
class Sources {
  /** As `sorted` and `starts` of the cells, and often the same arrays. */
  list: usize;
  starts: usize;
  /** The arrays for when they are not. */
  ownList: usize;
  ownStarts: usize;
  /** A cache, of 16 bytes for each square: its hash, and the source that stands for it. */
  recent: usize;
}

export const sources = changetype<Sources>(memory.data(offsetof<Sources>(), 4));
const runs = memory.data(<i32>RUNS_BYTES, 8);

export function layOutSources(): void {
  sources.ownList = reserveForMembers(NEIGHBOUR_BYTES);
  sources.ownStarts = reserveStarts();
  const canExceedBudget = <f64>swarmRoom.capacity * swarmRoom.capacity > LEAST_BUDGET;
  sources.recent = reserve(canExceedBudget ? RECENT_SQUARES : 0, 16);
}

function copyNeighbour(to: i32, list: usize, from: i32): void {
  memory.copy(
    changetype<usize>(neighbourAt(sources.ownList, to)),
    changetype<usize>(neighbourAt(list, from)),
    NEIGHBOUR_BYTES,
  );
}

/** Lists the members of these groups apart. */
function keepGroups(groups: i32): void {
  sources.list = sources.ownList;
  sources.starts = sources.ownStarts;
  for (let cell = 0, k = 0, kept = 0; cell < cells.columns * cells.rows; cell++) {
    for (const end = read<i32>(cells.starts, cell + 1); k < end; k++) {
      if (neighbourAt(cells.sorted, k).groupBit & groups) copyNeighbour(kept++, cells.sorted, k);
    }
    write<i32>(sources.starts, cell + 1, kept);
  }
}

/** A hash of a source's tag and of the square that it is in. */
function squareOf(source: Neighbour, perSide: f64): u64 {
  const column = reinterpret<u64>(Math.floor(source.x * perSide));
  const row = reinterpret<u64>(Math.floor(source.y * perSide));
  return mix(mix(column, <u64>source.tag + 1) ^ row, 1);
}

function absorb(into: Neighbour, other: Neighbour): void {
  into.weight += other.weight;
  const share = other.weight / into.weight;
  into.x += share * (other.x - into.x);
  into.y += share * (other.y - into.y);
  into.vx += share * (other.vx - into.vx);
  into.vy += share * (other.vy - into.vy);
}

/** Within each cell, merges the sources with one tag in one square of this side into their mean. */
function merge(side: f64): void {
  const list = sources.list;
  const recent = sources.recent;
  memory.fill(recent, 0xff, <usize>RECENT_SQUARES * 16);
  for (let cell = 0, k = 0, kept = 0; cell < cells.columns * cells.rows; cell++) {
    const start = kept;
    for (const end = read<i32>(sources.starts, cell + 1); k < end; k++) {
      const square = squareOf(neighbourAt(list, k), 1 / side);
      const entry = at<v128>(recent, <i32>square & (RECENT_SQUARES - 1));
      const earlier = load<i32>(entry, 8);
      if (earlier >= start && load<u64>(entry) === square) {
        absorb(neighbourAt(list, earlier), neighbourAt(list, k));
      } else {
        store<u64>(entry, square);
        store<i32>(entry, kept, 8);
        copyNeighbour(kept++, list, k);
      }
    }
    write<i32>(sources.starts, cell + 1, kept);
  }
}

function candidatePairs(): f64 {
  let pairs: f64 = 0;
  for (let cell = 0; cell < cells.columns * cells.rows; cell++) {
    const count = <f64>(read<i32>(cells.starts, cell + 1) - read<i32>(cells.starts, cell));
    if (!count) continue;
    for (let run = runs, end = listRuns(runs, sources.starts, cell, cell); run < end; run += 8) {
      pairs += count * (load<i32>(run, 4) - load<i32>(run));
    }
  }
  return pairs;
}

/** Lists the sorted members that are in the groups `from`. `groups` are those of all the members. */
export function chooseSources(from: i32, groups: i32): void {
  const budget = Math.max(LEAST_BUDGET, BUDGET_EACH * members.count);
  // By the Cauchy–Schwarz inequality, there are no more pairs than this.
  const isSparse = cells.crowding * CELLS_IN_REACH <= budget;
  sources.list = cells.sorted;
  sources.starts = cells.starts;
  if (from === groups && (isSparse || candidatePairs() <= budget)) return;
  keepGroups(from);
  for (
    let share = FINEST_SQUARE;
    !isSparse && share <= 1 && candidatePairs() > budget;
    share *= 2
  ) {
    merge(share * members.force.range);
  }
}
