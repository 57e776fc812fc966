// The members that exert a force of short range. A swarm that collapses would cost the square of its
// count, so past a budget a stratified sample stands for the members of the fullest cells.
import { read, write } from '../math/lanes';
import { mix } from '../math/random';
import { world } from '../memory/world';
import {
  CELLS_IN_REACH,
  cells,
  listRuns,
  NEIGHBOUR_BYTES,
  neighbourAt,
  RUNS_BYTES,
  reserveStarts,
} from './cells';
import { members, reserveForMembers } from './members';

/** A force is exact while it has this many candidate pairs, or so many for each member if that is more. */
const LEAST_BUDGET: f64 = 67108864;
const BUDGET_EACH: f64 = 1024;

@unmanaged
class Sources {
  /** As `sorted` and `starts` of the cells, and often the same arrays. */
  list: usize;
  starts: usize;
  /** The arrays for when they are not. */
  ownList: usize;
  ownStarts: usize;
}

export const sources = changetype<Sources>(memory.data(offsetof<Sources>(), 4));
const runs = memory.data(<i32>RUNS_BYTES, 8);

export function layOutSources(): void {
  sources.ownList = reserveForMembers(NEIGHBOUR_BYTES);
  sources.ownStarts = reserveStarts();
}

function copyNeighbour(to: i32, list: usize, from: i32): void {
  memory.copy(
    changetype<usize>(neighbourAt(sources.ownList, to)),
    changetype<usize>(neighbourAt(list, from)),
    NEIGHBOUR_BYTES,
  );
}

/** Lists the members of these groups apart. Returns the most that a cell has. */
function keepGroups(groups: i32): i32 {
  sources.list = sources.ownList;
  sources.starts = sources.ownStarts;
  let kept = 0;
  let fullest = 0;
  for (let cell = 0, k = 0; cell < cells.columns * cells.rows; cell++) {
    const start = kept;
    for (const end = read<i32>(cells.starts, cell + 1); k < end; k++) {
      if (neighbourAt(cells.sorted, k).groupBit & groups) copyNeighbour(kept++, cells.sorted, k);
    }
    write<i32>(sources.starts, cell + 1, kept);
    fullest = max(fullest, kept - start);
  }
  return fullest;
}

/** Leaves at most `most` in each cell. Each is picked anew on every tick from those that it stands for. */
function thin(most: i32): void {
  const list = sources.list;
  const seed = mix(<u64>world.tick, most);
  for (let cell = 0, k = 0, kept = 0; cell < cells.columns * cells.rows; cell++) {
    const end = read<i32>(sources.starts, cell + 1);
    for (let strata = min(end - k, most); strata > 0; strata--) {
      const size = (end - k) / strata;
      const pick = k + <i32>(mix(seed, k) % <u64>size);
      let weight: Real = 0;
      for (const next = k + size; k < next; k++) weight += neighbourAt(list, k).weight;
      copyNeighbour(kept, list, pick);
      neighbourAt(list, kept++).weight = weight;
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
  for (let most = keepGroups(from); !isSparse && candidatePairs() > budget; ) {
    most = (most + 1) >> 1;
    thin(most);
  }
}
