// A world with threads counts its own crowds for the rasteriser: see assembly/threads/crowd.ts.
import { Brush } from '../generated/raster-layout.ts';
import type { ThreadPool } from '../threads/thread-pool.ts';
import type { Pass } from './pass.ts';

const PAGE = 65536;
/** The most that a world's memory grows by for this. A larger need is left to the rasteriser. */
const MOST_BYTES = 2 ** 27;
const VIEWS = ['x', 'y', 'prevX', 'prevY', 'alive'] as const;

/** What a world has past the end of its layout. Shared memory grows without spoiling any view. */
interface Room {
  readonly at: number;
  readonly projection: Float32Array;
  /** The summed histogram. It is empty while the room cannot be had at this size. */
  sums: Uint8Array;
  bytes: number;
}

const rooms = new WeakMap<ThreadPool, Room>();

function roomOf(pool: ThreadPool, width: number, height: number, bytes: number): Room {
  const { core } = pool;
  let room = rooms.get(pool);
  if (room?.bytes === bytes) return room;
  const { memory } = core;
  const had = memory.buffer.byteLength;
  const projection = new Float32Array(memory.buffer, core.projectionAt(), 7);
  room = { at: room?.at ?? had, projection, sums: new Uint8Array(), bytes };
  rooms.set(pool, room);
  const need = core.histogramStride(width, height) * (pool.size + 1);
  if (need > MOST_BYTES) return room;
  try {
    memory.grow(Math.max(0, Math.ceil((room.at + need - had) / PAGE)));
  } catch {
    return room;
  }
  new Uint8Array(memory.buffer).fill(0, room.at, had);
  room.sums = new Uint8Array(memory.buffer, room.at, bytes);
  return room;
}

/** The histogram, `bytes` long, of a pass that is `Counted`; or undefined if no pool can make it. */
export function countInPool(
  { group, brush, count }: Pass,
  width: number,
  height: number,
  bytes: number,
): Uint8Array | undefined {
  const { engine, x, y, prevX, prevY, alive, tileCounts } = group;
  const pool = engine?.threadPool;
  if (!(pool && tileCounts && x instanceof Float32Array && alive?.length === count)) return;
  for (let i = 0; i < VIEWS.length; i++) if (group[VIEWS[i]]?.buffer !== tileCounts.buffer) return;
  const { at, projection, sums } = roomOf(pool, width, height, bytes);
  if (!sums.length) return;
  projection[0] = brush[Brush.Alpha];
  for (let i = 0; i < 6; i++) projection[1 + i] = brush[Brush.CenterX + i];
  pool.core.countCrowd(
    at,
    width,
    height,
    x.byteOffset,
    y.byteOffset,
    prevX.byteOffset,
    prevY.byteOffset,
    alive.byteOffset,
    tileCounts.byteOffset,
    count,
  );
  return sums;
}
