// Lends the pool to the rasteriser: a crowd of f32 points is counted where it lies, each thread into
// a histogram of its own, and those are then summed. None of this is state.
import { chooseThreads, forEachChunk, threadIndex } from '../chunks';
import { TILE } from '../constants';
import { locateCrowd } from '../crowd';
import { countPoints, histogramBytes } from '../histogram';
import { MAX_THREADS } from './thread-pool';

const SLOTS_PER_CHUNK: i32 = 64 * TILE;
const BYTES_PER_CHUNK: i32 = 65536;

@unmanaged
class Job {
  /** The sum, and then each thread's histogram, `stride` bytes apart. */
  room: usize;
  stride: i32;
  tileCounts: usize;
  slots: i32;
}

const JOB = memory.data(offsetof<Job>(), 16);
/** 1 for each thread that has counted anything. */
const USED = memory.data(MAX_THREADS, 16);

/** The bytes of one histogram in whole chunks, and one more, in which its thread locates a tile. */
export function histogramStride(width: i32, height: i32): i32 {
  return (histogramBytes(width, height) + 2 * BYTES_PER_CHUNK - 1) & -BYTES_PER_CHUNK;
}

function countChunk(chunk: i32): void {
  const job = changetype<Job>(JOB);
  const counts = job.room + (threadIndex() + 1) * job.stride;
  const offsets = counts + job.stride - BYTES_PER_CHUNK;
  const end = min(job.slots, (chunk + 1) * SLOTS_PER_CHUNK);
  if (!load<bool>(USED + threadIndex())) store<bool>(USED + threadIndex(), true);
  for (let slot = chunk * SLOTS_PER_CHUNK; slot < end; slot += TILE) {
    if (load<i32>(job.tileCounts + (slot / TILE) * 4) <= 0) continue;
    locateCrowd(offsets, slot, min(TILE, end - slot));
    countPoints(counts, offsets, min(TILE, end - slot));
  }
}

/** Leaves the threads' histograms empty. */
function sumChunk(chunk: i32): void {
  const job = changetype<Job>(JOB);
  const sums = job.room + chunk * BYTES_PER_CHUNK;
  let earlier = i32x4.splat(0);
  for (let thread = 0; thread < MAX_THREADS; thread++) {
    if (!load<bool>(USED + thread)) continue;
    const own = sums + (thread + 1) * job.stride;
    for (let i = 0; i < BYTES_PER_CHUNK; i += 16) {
      const counts = v128.load(own + i);
      v128.store(sums + i, i16x8.add_sat_u(v128.and(v128.load(sums + i), earlier), counts));
      if (v128.any_true(counts)) v128.store(own + i, i32x4.splat(0));
    }
    earlier = i32x4.splat(-1);
  }
}

/** Counts the crowd that was last described. The histograms in `room` must be empty. */
export function countCrowd(
  room: usize,
  width: i32,
  height: i32,
  tileCounts: usize,
  slots: i32,
): void {
  const job = changetype<Job>(JOB);
  job.room = room;
  job.stride = histogramStride(width, height);
  job.tileCounts = tileCounts;
  job.slots = slots;
  memory.fill(USED, 0, MAX_THREADS);
  // Counting a point is about as much work as its tick.
  chooseThreads(slots);
  forEachChunk((slots + SLOTS_PER_CHUNK - 1) / SLOTS_PER_CHUNK, countChunk);
  forEachChunk(job.stride / BYTES_PER_CHUNK - 1, sumChunk);
}
