// The commonest case: gravity, drag and at most one plane, which few particles reach on any tick.
// One pass moves them all and notes those few, which are then packed together to collide.
import { loseNonFinite } from '../batch';
import { threadIndex } from '../chunks';
import { frameAt, frames } from '../collide/frames';
import { collide } from '../collide/index';
import { Kind, Piece } from '../collide/pieces';
import { COARSE } from '../collide/tolerance';
import { TILE, TILE_SHIFT } from '../constants';
import { at, flushTiny, get, LANES, put, read, TINY, write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { Columns } from '../particles/columns';
import { Fate, markDoomed } from '../particles/deaths';
import { endOfChunk, Group, TILES_PER_CHUNK } from '../particles/group';
import { countInTile, nextOccupiedTile } from '../particles/ring';
import { behind, fly } from './flight';
import { openGroupBatch, selected } from './group-batch';

/** One thread's room for a packed batch, and for the marks that `fly` sets. */
@unmanaged
class Pack extends Columns {
  slots: usize;
  fates: usize;
  marks: usize;
}

const PACK_BYTES: usize = (offsetof<Pack>() + 63) & ~63;
const packs = memory.data(4, 4);

/** A tile with more hits than this collides where it is: packing would cost more than it saves. */
const DENSE: i32 = TILE / 4;

/** Drag takes longer than this to bring a speed from `TINY` to the subnormals, or is soon through them. */
const FLUSH_TICKS: i32 = 32;

export function layOutPacks(): void {
  store<usize>(packs, reserve(world.threads, PACK_BYTES + ROOM_BYTES));
}

const COLUMN_BYTES: usize = TILE * sizeof<Real>();
const ROOM_BYTES: usize = 8 * COLUMN_BYTES + (TILES_PER_CHUNK * TILE) / 8 + 64;

function openPack(): Pack {
  const start = load<usize>(packs) + <usize>threadIndex() * (PACK_BYTES + ROOM_BYTES);
  const pack = changetype<Pack>(start);
  pack.x = start + PACK_BYTES;
  pack.y = pack.x + COLUMN_BYTES;
  pack.vx = pack.y + COLUMN_BYTES;
  pack.vy = pack.vx + COLUMN_BYTES;
  pack.prevX = pack.vy + COLUMN_BYTES;
  pack.prevY = pack.prevX + COLUMN_BYTES;
  pack.slots = pack.prevY + COLUMN_BYTES;
  pack.fates = pack.slots + COLUMN_BYTES;
  pack.marks = pack.fates + COLUMN_BYTES;
  return pack;
}

/** Whether the selected group can take this path. If so, notes where its plane is. */
export function isBallistic(group: Group): bool {
  if (!selected.uniform || group.solved || group.spin || group.radii || group.masses) return false;
  const bit = 1 << group.index;
  if ((frames.edged | frames.sensed) & bit) return false;
  for (let f = 1; f < frames.count; f++) if (frameAt(f).groups & bit) return false;
  behind.normalX = behind.normalY = behind.offset = 0;
  let found = false;
  for (let entry = frameAt(0).first; entry < frameAt(0).bounded; entry += 4) {
    const plane = load<Piece>(entry);
    if (!(plane.collider.group & bit)) continue;
    if (found || plane.kind !== Kind.plane) return false;
    found = true;
    behind.normalX = -plane.ty;
    behind.normalY = plane.tx;
    // Roomier than the colliders' own screen, which has the last word.
    const offset = plane.ay * plane.tx - plane.ax * plane.ty;
    const fall = (abs(world.gravityX) + abs(world.gravityY)) * world.dt * world.dt;
    behind.offset =
      offset + group.radius + fall / 8 + 8 * COARSE * (abs(offset) + group.radius) + TINY;
  }
  return true;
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
  const pack = openPack();
  const slots = pack.slots;
  const finite = fly(group, first * TILE, (end - first) * TILE, pack.marks);
  let count = 0;
  for (let tile = first, marks = pack.marks; tile < end; tile++, marks += TILE / 8) {
    let hits: u64 = 0;
    for (let word = 0; word < TILE / 64; word++) hits += popcnt(read<u64>(marks, word));
    if (!finite || hits > <u64>DENSE) collideInPlace(group, tile, finite);
    else if (hits) {
      for (let word = 0; word < TILE / 64; word++) {
        for (let bits = read<u64>(marks, word); bits; bits &= bits - 1) {
          write<i32>(slots, count++, tile * TILE + word * 64 + <i32>ctz(bits));
        }
      }
    }
    if (!count || (count < TILE - DENSE && tile + 1 < end)) continue;
    collidePacked(group, pack, count);
    count = 0;
  }
}

function collideInPlace(group: Group, tile: i32, finite: bool): void {
  const batch = openGroupBatch(group, tile * TILE, min(TILE, group.capacity - tile * TILE));
  if (!finite) loseNonFinite(batch);
  collide(batch);
  if (batch.doomed) markDoomed(group, tile);
}

function collidePacked(group: Group, pack: Pack, count: i32): void {
  const slots = pack.slots;
  const fates = pack.fates;
  exchange(group, pack, count, true);
  for (let i = 0; i < count; i += 16) v128.store(fates + i, i8x16.splat(<i8>Fate.live));
  store<u32>(fates + count, 0);
  const batch = openGroupBatch(pack, 0, count);
  batch.alive = fates;
  batch.slots = slots;
  collide(batch);
  exchange(group, pack, count, false);
  if (!batch.doomed) return;
  for (let i = 0; i < count; i++) {
    write<u8>(group.alive, read<i32>(slots, i), read<u8>(fates, i));
    markDoomed(group, read<i32>(slots, i) >> TILE_SHIFT);
  }
}

/** Copies positions and velocities into the pack, or back out of it. */
function exchange(group: Group, pack: Pack, count: i32, inward: bool): void {
  const slots = pack.slots;
  const stride = group.y - group.x;
  const ring = group.x;
  const packed = pack.x;
  let i = 0;
  if (inward) {
    do {
      const there = at<Real>(ring, read<i32>(slots, i));
      const here = at<Real>(packed, i);
      inline.always(copySix(here, COLUMN_BYTES, there, stride));
    } while (++i < count);
  } else {
    do {
      const there = at<Real>(ring, read<i32>(slots, i));
      const here = at<Real>(packed, i);
      inline.always(copySix(there, stride, here, COLUMN_BYTES));
    } while (++i < count);
  }
}

function copySix(to: usize, toStride: usize, from: usize, fromStride: usize): void {
  const a = load<Real>(from);
  const b = load<Real>(from + fromStride);
  const c = load<Real>(from + 2 * fromStride);
  const d = load<Real>(from + 3 * fromStride);
  const e = load<Real>(from + 4 * fromStride);
  const f = load<Real>(from + 5 * fromStride);
  store<Real>(to, a);
  store<Real>(to + toStride, b);
  store<Real>(to + 2 * toStride, c);
  store<Real>(to + 3 * toStride, d);
  store<Real>(to + 4 * toStride, e);
  store<Real>(to + 5 * toStride, f);
}
