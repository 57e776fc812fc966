// Candidates lie scattered through a batch. A packet copies them into the lanes of one vector, so
// that the SIMD narrow phase works on no empty lane.
import { Batch } from '../batch';
import { at, LANES, read, write } from '../math/lanes';
import { gatherRow, scatterRow } from '../math/rows';
import { ofThisThread, PerThread, partOf, reservePerThread } from '../per-thread';
import { advanceOnEdges, HIT_SHIFT } from './advance-lanes';
import { openSurfaceLanes, SurfaceLanes } from './surface-lanes';

/** The scalar narrow phase, for one particle of a batch. */
export type AdvanceOne = (batch: Batch, i: i32) => void;

/** The columns of a batch that `advanceOnEdges` reads. It writes the first four, and `spin`. */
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
  <u8>offsetof<Batch>('spin'),
  <u8>offsetof<Batch>('rolling'),
  <u8>offsetof<Batch>('rollingResistance'),
]);
/** How many of them vary: under gravity alone, among other free particles, in the solver, and with rolling. */
const UNIFORM_COLUMNS: usize = 7;
const FREE_COLUMNS: usize = 10;
const SOLVER_COLUMNS: usize = 15;
const ALL_COLUMNS: usize = 18;
const WRITTEN_COLUMNS: usize = 4;

@unmanaged
export class Packet {
  /** The candidates' indices in the batch, as i32. It comes first, so the record is also a row. */
  indices: v128;
  /** Those that wait for the next vector. */
  overflow: v128;
  count: i32;
  columnCount: usize;

  /** A batch of one vector. */
  get packed(): Batch {
    return partOf<Batch, Packet>(this, PACKED);
  }
}

const PACKED: usize = (offsetof<Packet>() + 15) & ~15;
const VECTORS: usize = PACKED + ((offsetof<Batch>() + 15) & ~15);
const packets = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutPackets(): void {
  reservePerThread(packets, VECTORS + 16 * ALL_COLUMNS);
}

function columnOf(batch: Batch, k: usize): usize {
  return load<usize>(changetype<usize>(batch) + load<u8>(COLUMNS + k));
}

/** This thread's packet, empty, for the candidates of a batch. */
export function openPacket(batch: Batch): Packet {
  const packet = ofThisThread<Packet>(packets);
  const packed = changetype<usize>(packet.packed);
  packet.count = 0;
  if (batch.oldVx) packet.columnCount = batch.spin ? ALL_COLUMNS : SOLVER_COLUMNS;
  else packet.columnCount = batch.uniform ? UNIFORM_COLUMNS : FREE_COLUMNS;
  memory.copy(packed, changetype<usize>(batch), offsetof<Batch>());
  for (let k: usize = 0; k < packet.columnCount; k++) {
    store<usize>(packed + load<u8>(COLUMNS + k), changetype<usize>(packet) + VECTORS + 16 * k);
  }
  return packet;
}

/** Collides up to a vector of the packet's candidates, and takes them out of it. */
export function flushPacket(packet: Packet, batch: Batch, advanceOne: AdvanceOne): void {
  const row = changetype<usize>(packet);
  const vectors = row + VECTORS;
  const count = min(packet.count, LANES);
  for (let lane = count; lane < LANES; lane++) write<i32>(row, lane, read<i32>(row, 0));
  for (let k: usize = 0, columns = packet.columnCount; k < columns; k++) {
    v128.store(vectors + 16 * k, inline.always(gatherRow(columnOf(batch, k), row)));
  }
  const result = advanceOnEdges(packet.packed, 0, i32x4.splat(-1));
  if (result >> HIT_SHIFT) {
    for (let k: usize = 0; k < WRITTEN_COLUMNS; k++) {
      inline.always(scatterRow(columnOf(batch, k), row, v128.load(vectors + 16 * k)));
    }
    if (batch.spin) scatterRow(batch.spin, row, v128.load(packet.packed.spin));
  }
  for (let lane = 0; lane < count; lane++) {
    const i = read<i32>(row, lane);
    if ((result >> lane) & 1) advanceOne(batch, i);
    else if (batch.touchX && (result >> (HIT_SHIFT + lane)) & 1) {
      const surface = at<Real>(changetype<usize>(openSurfaceLanes()), lane);
      write<Real>(batch.touchX, i, load<Real>(surface, offsetof<SurfaceLanes>('touchX')));
      write<Real>(batch.touchY, i, load<Real>(surface, offsetof<SurfaceLanes>('touchY')));
    }
  }
  packet.indices = v128.load(at<i32>(row, LANES));
  packet.count -= count;
}

/** Adds the candidates of the vector at `first` that have a bit in `lanes`. */
export function addToPacket(packet: Packet, first: i32, lanes: i32): void {
  let count = packet.count;
  for (let lane = 0; lane < LANES; lane++) {
    write<i32>(changetype<usize>(packet), count, first + lane);
    count += (lanes >> lane) & 1;
  }
  packet.count = count;
}
