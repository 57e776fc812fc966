// The commonest case: gravity, drag and at most a floor, which few particles reach on any tick.
// One pass moves them all and marks those few, which then bounce a full vector at a time.
import { loseNonFinite, taint } from '../batch';
import { TILE } from '../constants';
import { any, flushTiny, get, LANES, put } from '../math/lanes';
import { world } from '../memory/world';
import { markDoomed } from '../particles/fate';
import { endOfChunk, Group, TILES_PER_CHUNK } from '../particles/group';
import { countInTile, nextOccupiedTile } from '../particles/ring';
import { fly } from './flight';
import { bounceOffFloor } from './floor';
import { openGroupBatch, selected } from './group-batch';
import { LIST, listMarked, openMarks } from './marks';

/** Drag takes longer than this to bring a speed from `TINY` to the subnormals, or is soon through them. */
const FLUSH_TICKS: i32 = 32;

export function flyChunk(chunk: i32): void {
  const group = selected.group;
  const last = endOfChunk(group, chunk);
  const flushes = !((<i32>(<u64>world.tick) + chunk) & (FLUSH_TICKS - 1));
  for (let tile = chunk * TILES_PER_CHUNK; ; ) {
    tile = nextOccupiedTile(group, tile, last);
    if (tile === last) return;
    let end = tile + 1;
    while (end < last && countInTile(group, end)) end++;
    if (flushes) flushSpeeds(group, tile * TILE, end * TILE);
    flyRun(group, tile, end);
    tile = end;
  }
}

function flushSpeeds(group: Group, first: i32, end: i32): void {
  const vx = group.vx;
  const vy = group.vy;
  let i = first;
  do {
    put(vx, i, flushTiny(get(vx, i)));
    put(vy, i, flushTiny(get(vy, i)));
    i += LANES;
  } while (i < end);
}

function flyRun(group: Group, first: i32, end: i32): void {
  checkRun(group, first, end, fly(group, first * TILE, (end - first) * TILE, openMarks()));
  bounceMarked(group, first, end, 0);
}

/** Bounces the marked particles of some tiles. `accelerations` is as for `bounceOffFloor`. */
export function bounceMarked(group: Group, first: i32, end: i32, accelerations: usize): void {
  const marks = openMarks();
  const listEnd = listMarked(marks, first * TILE, (end - first) * TILE);
  if (listEnd === marks + LIST) return;
  checkRun(group, first, end, bounceOffFloor(group, marks + LIST, listEnd, accelerations));
}

/** Dooms what has gone non-finite, if `sum` says that anything may have. */
function checkRun(group: Group, first: i32, end: i32, sum: v128): void {
  if (!any(taint(sum))) return;
  for (let tile = first; tile < end; tile++) {
    loseNonFinite(openGroupBatch(group, tile * TILE, TILE));
    markDoomed(group, tile);
  }
}
