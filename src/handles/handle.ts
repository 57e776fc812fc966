import { plainObject } from '../definitions/rules/rules.ts';
import type { EntryRecord, Era, Origin, Registry } from '../store/registry.ts';

/** Any of a definition's fields, whatever its kind. */
export type Changes<D> = D extends unknown ? { [Key in keyof D]?: D[Key] | undefined } : never;

/** A force, collider, emitter, body or joint in a world. */
export class Handle<D> {
  /** `world.find(id)` returns the handle again. Ids are state, and never 0. */
  readonly id: number;
  /** @internal */
  readonly stamp: number;
  /** @internal */
  readonly pool: Registry<D, Handle<D>>;
  /** @internal */
  readonly path: string;
  #index = 0;
  #era: Era | undefined;

  /** @internal */
  constructor(pool: unknown, { id, stamp, path }: Origin, era?: Era) {
    this.pool = pool as Registry<D, Handle<D>>;
    this.id = id;
    this.stamp = stamp;
    this.path = path;
    this.#era = era;
  }

  /** False once it is removed, or undone by a restore. Any other use then throws. */
  get exists(): boolean {
    const { pool, id } = this;
    if (pool.engine.disposed) return false;
    for (; this.#era?.next; this.#era = this.#era.next) {
      if (id >= (this.#era.end as number)) return false;
    }
    if (!pool.holds(this.#index, id)) this.#index = pool.indexOf(id);
    return this.#index >= 0 && pool.recordAt(this.#index).stamp === this.stamp;
  }

  /** @internal */
  get index(): number {
    if (this.pool.engine.live && this.exists) return this.#index;
    throw new Error(
      `${this.path} has been removed, or undone by a restore; check \`exists\` first`,
    );
  }

  /** @internal */
  get record(): EntryRecord {
    return this.pool.recordAt(this.index);
  }

  /** The definition as it stands now. */
  get(): D {
    return this.pool.definitionAt(this.index);
  }

  /** Changes fields from the next tick on. A key set to `undefined` returns to its default. */
  set(changes: Changes<D>): void {
    const merged = { ...this.get(), ...plainObject(changes, this.path) };
    this.pool.replace(this.index, merged, this.path);
  }

  /** Takes it out of the world. */
  remove(): void {
    this.pool.remove(this.index);
  }
}
