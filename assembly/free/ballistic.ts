// The commonest case: gravity, drag and at most a floor, which few particles reach on any tick.
// One pass moves them all and marks those few, which then bounce a full vector at a time.
import { loseNonFinite, taint } from '../batch';
import { threadIndex } from '../chunks';
import { TILE } from '../constants';
import { any, flushTiny, get, LANES, put } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { markDoomed } from '../particles/deaths';
import { endOfChunk, Group, TILES_PER_CHUNK } from '../particles/group';
import { countInTile, nextOccupiedTile } from '../particles/ring';
import { fly } from './flight';
import { bounceOffFloor, findFloor } from './floor';
import { openGroupBatch, selected } from './group-batch';

/** Drag takes longer than this to bring a speed from `TINY` to the subnormals, or is soon through them. */
const FLUSH_TICKS: i32 = 32;

// A thread's room: a mark for each slot of a chunk, and a list of the marked slots.
const LIST: usize = (TILES_PER_CHUNK * TILE) / 8 + 64;
const ROOM_BYTES: usize = LIST + 4 * TILES_PER_CHUNK * TILE + 64;
const rooms = memory.data(4, 4);

export function layOutBallistics(): void {
  store<usize>(rooms, reserve(world.threads, ROOM_BYTES));
}

/** Whether the selected group can take this path. */
export function isBallistic(group: Group): bool {
  return selected.uniform && !(group.solved || group.spin || group.radii) && findFloor(group);
}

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
  const marks = load<usize>(rooms) + <usize>threadIndex() * ROOM_BYTES;
  const count = (end - first) * TILE;
  checkRun(group, first, end, fly(group, first * TILE, count, marks));
  const listEnd = listMarked(marks, first * TILE, count);
  if (listEnd === marks + LIST) return;
  v128.store(listEnd, v128.load32_splat(listEnd - 4));
  checkRun(group, first, end, bounceOffFloor(group, marks + LIST, listEnd));
}

/** Dooms what has gone non-finite, if `sum` says that anything may have. */
function checkRun(group: Group, first: i32, end: i32, sum: v128): void {
  if (!any(taint(sum))) return;
  for (let tile = first; tile < end; tile++) {
    loseNonFinite(openGroupBatch(group, tile * TILE, TILE));
    markDoomed(group, tile);
  }
}

/** Returns the end of the list. It writes four at a time, wanted or not, since branches here are guesses. */
function listMarked(marks: usize, first: i32, count: i32): usize {
  let list = marks + LIST;
  for (let i = 0; i < count; i += 64) {
    let bits = load<u64>(marks + (i >> 3));
    const end = list + 4 * <usize>popcnt(bits);
    const slot = first + i;
    for (; list < end; list += 16) {
      store<i32>(list, slot + <i32>ctz(bits));
      bits &= bits - 1;
      store<i32>(list, slot + <i32>ctz(bits), 4);
      bits &= bits - 1;
      store<i32>(list, slot + <i32>ctz(bits), 8);
      bits &= bits - 1;
      store<i32>(list, slot + <i32>ctz(bits), 12);
      bits &= bits - 1;
    }
    list = end;
  }
  return list;
}
