import type { ColliderDefinition } from '../definitions/collider.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import { KinematicTarget } from '../generated/layout.ts';
import type { Pool } from '../store/pool.ts';
import type { EntryRecord } from '../store/registry.ts';
import { type Changes, Handle } from './handle.ts';

/** The keys that say where a collider is. */
const PLACING = ['point', 'center', 'a', 'b', 'points', 'pivot'];

/**
 * Puts a collider somewhere, with no sweep from where it was.
 * @internal
 */
export function place(record: EntryRecord, x: number, y: number, angle: number): void {
  record.x = record.prevX = x;
  record.y = record.prevY = y;
  record.turned = record.prevTurned = angle;
  record.kinematicTarget = KinematicTarget.none;
}

/**
 * A collider in a world. Its pose places the pivot of its definition at (`x`, `y`), and turns the
 * shape about it by `angle`.
 */
export class Collider extends Handle<ColliderDefinition> {
  /** Tells apart what `world.find` returns. */
  readonly type = 'collider';
  /** @internal */
  declare readonly pool: Pool<ColliderDefinition, Handle<ColliderDefinition>>;

  /** Where its pivot is now, along x. */
  get x(): number {
    return this.record.x;
  }

  /** The same along y. */
  get y(): number {
    return this.record.y;
  }

  /** In radians. */
  get angle(): number {
    return this.record.turned;
  }

  /** `x` a tick ago, for interpolation. */
  get prevX(): number {
    return this.record.prevX;
  }

  /** `y` a tick ago. */
  get prevY(): number {
    return this.record.prevY;
  }

  /** `angle − prevAngle` is the last tick's true turn, so it needs no wrapping. */
  get prevAngle(): number {
    return this.record.prevTurned;
  }

  /** The x of the definition's point that the pose places: `pivot`, or its default. */
  get pivotX(): number {
    return this.record.originX;
  }

  /** The y of that point. */
  get pivotY(): number {
    return this.record.originY;
  }

  /** Glides there over the next tick, pushing particles. It turns the shorter way to `angle`. */
  moveTo(x: number, y: number, angle?: number): void {
    const record = this.#recordFor(x, y, angle);
    record.toX = x;
    record.toY = y;
    record.toTurned = angle ?? 0;
    record.kinematicTarget = angle === undefined ? KinematicTarget.position : KinematicTarget.pose;
    if (record.mobile) return;
    record.mobile = 1;
    this.#reindex(record);
  }

  /** Jumps there at once, and touches nothing on the way. */
  teleport(x: number, y: number, angle?: number): void {
    const record = this.#recordFor(x, y, angle);
    this.#jump(record, x, y, angle ?? record.turned);
  }

  /** Changes fields. New points teleport the collider to them, and so does a new `angle`. */
  override set(changes: Changes<ColliderDefinition>): void {
    const { x, y, turned } = this.record;
    super.set(changes);
    const { record } = this;
    const moved = PLACING.some((key) => key in changes);
    const angle = 'angle' in changes ? record.angle : turned;
    if (moved) this.#jump(record, record.originX, record.originY, angle);
    else if (angle !== turned) this.#jump(record, x, y, angle);
  }

  /** Places it, and wakes what it leaves and what it lands on. */
  #jump(record: EntryRecord, x: number, y: number, angle: number): void {
    const { core } = this.pool.engine;
    const moves = x !== record.x || y !== record.y || angle !== record.turned;
    if (moves) core.noteCollider(record.at);
    place(record, x, y, angle);
    if (moves) core.noteCollider(record.at);
    if (!record.mobile) this.#reindex(record);
  }

  #reindex(record: EntryRecord): void {
    this.pool.engine.core.indexCollider(record.at);
    this.pool.markChanged();
  }

  #recordFor(x: number, y: number, angle = 0): EntryRecord {
    this.#check('x', x);
    this.#check('y', y);
    this.#check('angle', angle);
    return this.record;
  }

  #check(name: string, value: number): void {
    if (typeof value === 'number' && Math.abs(value) <= this.pool.engine.scope.largest) return;
    refuse(`the ${name} of ${this.path}`, value, 'a finite number');
  }
}
