import { MAX_COUNT, MAX_GROUPS } from '../constants';
import { Entry, Pool } from '../memory/pool';

@record
@unmanaged
export class Emitter extends Entry {
  @state(0, MAX_GROUPS - 1) group: i32;
  /** Which of the seed's random streams is its own. */
  @state() stream: u32;
  @state() positionX: f64;
  @state() positionY: f64;
  @state(0, 1e12) rate: f64;
  @state(0, Infinity) duration: f64;
  @state() speedMin: f64;
  @state() speedMax: f64;
  @state() angleMin: f64;
  @state() angleMax: f64;
  @state(0, Infinity) lifetimeMin: f64;
  @state(0, Infinity) lifetimeMax: f64;

  /** Where it was when the tick began. */
  @state() fromX: f64;
  @state() fromY: f64;
  /** Ticks since it was added. */
  @state(0, MAX_COUNT) age: f64;
  @state(0, Infinity) emitted: f64;
  @state(0, 1) done: i32;
  /** The rate in force, the age at which it took over, and the births due by then, with their fraction. */
  @state(0, 1e12) epochRate: f64;
  @state(0, MAX_COUNT) epochAge: f64;
  @state(0, Infinity) epochBirths: f64;
  /** Once it has stopped: no slot before this one holds a particle of its own. */
  @state(0, Infinity) witness: i32;
}

export const emitters = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

/** What the emitter's particles carry in their `origin` column. */
export function markOf(emitter: Emitter): u16 {
  return <u16>((<u64>emitter.id % 65535) + 1);
}
