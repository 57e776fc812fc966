// Hands each particle that the screen lets through to the cheapest thing that can answer for it.
import { Batch } from '../batch';
import { threadIndex } from '../chunks';
import { at, bitsOf, fromBits, LANES, liveLanes, put, read } from '../math/lanes';
import { gatherRow, scatterRow } from '../math/rows';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { frames } from './frames';
import { glance } from './glance';
import { FLAG_BYTES, SCREEN_BYTES, screen } from './screen';
import { Track } from './track';

/** The columns of a batch that `glance` reads. It writes the first four. */
const COLUMNS = memory.data<u8>([
  <u8>offsetof<Batch>('x'),
  <u8>offsetof<Batch>('y'),
  <u8>offsetof<Batch>('vx'),
  <u8>offsetof<Batch>('vy'),
  <u8>offsetof<Batch>('fromX'),
  <u8>offsetof<Batch>('fromY'),
  <u8>offsetof<Batch>('radius'),
  <u8>offsetof<Batch>('steps'),
  <u8>offsetof<Batch>('ax'),
  <u8>offsetof<Batch>('ay'),
  <u8>offsetof<Batch>('oldVx'),
  <u8>offsetof<Batch>('oldVy'),
  <u8>offsetof<Batch>('restitution'),
  <u8>offsetof<Batch>('friction'),
  <u8>offsetof<Batch>('groupBits'),
]);
/** How many of them vary: under gravity alone, among other free particles, and in the solver. */
const UNIFORM_COLUMNS: usize = 7;
const FREE_COLUMNS: usize = 10;
const COLUMN_COUNT: usize = 15;

// A thread's room: a track, a batch of one vector with its columns and its indices, and the screen's.
const PACKED: usize = offsetof<Track>();
const VECTORS: usize = PACKED + ((offsetof<Batch>() + 15) & ~15);
const ROW: usize = VECTORS + 16 * COLUMN_COUNT;
const FLAGS: usize = ROW + 32;
const ROOM_BYTES: usize = FLAGS + SCREEN_BYTES;
const rooms = memory.data(4, 4);

export function layOutSuspects(): void {
  store<usize>(rooms, reserve(world.threads, ROOM_BYTES));
}

/** Takes a particle that `glance` cannot. */
type Exact = (batch: Batch, i: i32) => void;

/** How the particles of a batch are to be treated. */
export namespace treatment {
  /** Whether only `exact` is called, and only for particles near a piece with bounds. */
  export let edgesOnly: bool = false;
  /** Whether impacts are reported. */
  export let reports: bool = false;
  /** An i32 for each particle, positive if it must go to `exact`; or 0. */
  export let clusters: usize = 0;
  /** Columns for where a particle is after a hit; or 0. */
  export let touchX: usize = 0;
  export let touchY: usize = 0;
}

/** Along a track each step is long, so it pays to fill the lanes. */
function glancePacked(batch: Batch, room: usize, count: i32, exact: Exact): void {
  const row = room + ROW;
  const packed = room + PACKED;
  const columns = batch.oldVx ? COLUMN_COUNT : batch.uniform ? UNIFORM_COLUMNS : FREE_COLUMNS;
  for (let lane = count; lane < LANES; lane++) store<i32>(at<i32>(row, lane), load<i32>(row));
  for (let k: usize = 0; k < columns; k++) {
    const field = <usize>load<u8>(COLUMNS + k);
    store<usize>(packed + field, room + VECTORS + 16 * k);
    put(room + VECTORS + 16 * k, 0, gatherRow(load<usize>(changetype<usize>(batch) + field), row));
  }
  const done = glance(
    changetype<Batch>(packed),
    0,
    i32x4.splat(-1),
    changetype<Track>(room),
    treatment.reports,
  );
  if (done >> 4) {
    for (let k: usize = 0; k < 4; k++) {
      const column = load<usize>(changetype<usize>(batch) + load<u8>(COLUMNS + k));
      scatterRow(column, row, v128.load(room + VECTORS + 16 * k));
    }
  }
  for (let lane = 0; lane < count; lane++) {
    const i = read<i32>(row, lane);
    if ((done >> lane) & 1) exact(batch, i);
    else if (treatment.touchX && (done >> lane) & 16) {
      store<Real>(at<Real>(treatment.touchX, i), read<Real>(batch.x, i));
      store<Real>(at<Real>(treatment.touchY, i), read<Real>(batch.y, i));
    }
  }
}

export function answerSuspects(batch: Batch, exact: Exact): void {
  const room = load<usize>(rooms) + <usize>threadIndex() * ROOM_BYTES;
  const track = changetype<Track>(room);
  const flags = room + FLAGS;
  const glances = !treatment.edgesOnly && !(frames.unruly & batch.groups);
  const packs = glances && (frames.edged & batch.groups) !== 0;
  const reports = treatment.reports;
  if (packs) memory.copy(room + PACKED, changetype<usize>(batch), offsetof<Batch>());
  screen(batch, flags, treatment.edgesOnly);
  let count = 0;
  for (let k: usize = 0; k < FLAG_BYTES; k += 16) {
    const flagged = i8x16.gt_s(v128.load(flags + k), i8x16.splat(0));
    for (let vectors = i8x16.bitmask(flagged); vectors; vectors &= vectors - 1) {
      const vector = <i32>k + ctz(vectors);
      const first = vector * LANES;
      let lanes = load<u8>(flags + vector) & bitsOf(liveLanes(batch.alive, first));
      let quick = glances ? lanes : 0;
      if (treatment.clusters) {
        quick &= ~i32x4.bitmask(
          i32x4.gt_s(v128.load(at<i32>(treatment.clusters, first)), i32x4.splat(0)),
        );
      }
      lanes ^= quick;
      if (packs) {
        for (let lane = 0; lane < LANES; lane++) {
          store<i32>(at<i32>(room + ROW, count), first + lane);
          count += (quick >> lane) & 1;
        }
        if (count >= LANES) {
          glancePacked(batch, room, LANES, exact);
          v128.store(room + ROW, v128.load(room + ROW, 4 * LANES));
          count -= LANES;
        }
      } else if (quick) lanes |= glance(batch, first, fromBits(quick), track, reports) & 15;
      for (; lanes; lanes &= lanes - 1) exact(batch, first + ctz(lanes));
    }
  }
  if (count) glancePacked(batch, room, count, exact);
}
