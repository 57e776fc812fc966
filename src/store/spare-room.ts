// The block never grows, so it has room, unasked, for what a live edit may bring. Systems commit only
// the pages that are touched, so that room costs next to nothing until it is used.
import type { ValidGroup } from '../definitions/group.ts';
import { PoolLayout } from '../generated/layout.ts';
import { createBodySizer, groupBodiesOf } from './body-room.ts';
import { type Engine, MAX_MEMORY } from './engine.ts';
import { sizeSwarms } from './swarms.ts';

/** Slots for swarms, and points for emitters, at the least and at the most. */
const LEAST = 4096;
const MOST = 2 ** 20;
const POINTS_PER_SLOT = 16;
/** A point with its colour. */
const NUMBERS_PER_POINT = 3;

/** The bytes that the defaults of the groups' bodies leave free, and the steps in which they shrink. */
const KEPT_FOR_THREADS = 2 ** 28;
const SHRINK = 15 / 16;

function sizeSpareRoom(engine: Engine, spare: number): void {
  const { groups, limits } = engine.scene;
  const slots = Object.values(groups).reduce((sum, { capacity }) => sum + capacity, 0);
  const points = Math.max(LEAST, Math.min(POINTS_PER_SLOT * slots, spare));
  const numbers = limits.points === undefined ? NUMBERS_PER_POINT * points : 0;
  engine.record(PoolLayout, engine.core.shapeData.value).capacity += numbers;
  engine.emitterRoom = numbers;
  sizeSwarms(engine, spare);
}

/**
 * Lays the world out and grows its memory. What does not fit gives way in this order: the spare room,
 * the threads, and the defaults of the groups' bodies. Only the last can change a result, so the scene
 * alone decides it.
 */
export function growWithSpareRoom(engine: Engine): void {
  const { core, world } = engine;
  const sizeBodies = createBodySizer(engine);
  // Laying out writes only to the static data, so with that put back it can be tried again.
  const statics = new Uint8Array(engine.buffer);
  const saved = statics.slice();
  let provided = groupBodiesOf(engine.scene);
  const bytesWith = (spare: number, threads: number): number => {
    statics.set(saved);
    world.threads = threads;
    sizeBodies(provided);
    core.layOut();
    sizeSpareRoom(engine, spare);
    return core.layOutSpareRoom();
  };
  let { threads } = world;
  // The arrays begin with the user's, after static data whose size differs from core to core.
  const arrayBytes = (): number =>
    bytesWith(LEAST, 1) - engine.record(PoolLayout, core.user.value).base;
  while (provided && arrayBytes() > MAX_MEMORY - KEPT_FOR_THREADS)
    provided = Math.floor(provided * SHRINK);
  while (threads > 1 && bytesWith(LEAST, threads) > MAX_MEMORY) threads--;
  const most = bytesWith(MOST, threads);
  try {
    engine.grow(most);
  } catch {
    // `grow` throws only to refuse a size.
    engine.grow(bytesWith(LEAST, threads));
  }
}

/**
 * The room for a group's images across wrapped edges. One that begins to wrap later has enough for three
 * layers round a full square. One that wraps from the start has enough for a narrow box too.
 */
export function imageRoomOf({ contact, capacity, bounds }: ValidGroup): number {
  if (contact === 'none') return 0;
  const room = bounds?.edge === 'wrap' ? capacity + 2048 : Math.ceil(12 * Math.sqrt(capacity));
  return Math.min(room, 8 * capacity);
}
