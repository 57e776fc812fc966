import type { SpawnOptions } from '../definitions/attributes.ts';
import { MAX_LIFE_TICKS } from '../generated/layout.ts';
import type { BodyPool } from './body-pool.ts';
import type { Engine } from './engine.ts';
import { Linker } from './linker.ts';
import { Links, refuseFree } from './links.ts';
import { Members } from './members.ts';
import { Pins } from './pins.ts';
import { Ring } from './ring.ts';
import { Spawner } from './spawner.ts';
import type { SpringBound } from './stability.ts';

/** A ring with all that writes to it. Builders take one, and `Group` is its public face. */
export class GroupStore extends Ring {
  readonly springBound: SpringBound;
  readonly spawner: Spawner;
  readonly links: Links;
  /** The world's bodies. */
  readonly bodyPool: BodyPool | undefined;
  /** It exists if the group has room for links or bodies. */
  readonly bodies: Members | undefined;
  /** These two exist if the group is solved. */
  readonly pins: Pins | undefined;
  readonly #linker: Linker | undefined;

  /** `rings` has all the world's groups, by name, by the time that a link is made. */
  constructor(
    engine: Engine,
    name: string,
    rings: Record<string, Ring>,
    springBounds: readonly SpringBound[],
    bodyPool?: BodyPool,
  ) {
    super(engine, name);
    const { record } = this;
    this.springBound = springBounds[record.index];
    this.spawner = new Spawner(this, this.springBound, MAX_LIFE_TICKS * engine.scene.dt);
    this.links = new Links(this);
    this.bodyPool = bodyPool;
    if (!record.solved) return;
    if (bodyPool && record.member) {
      this.bodies = bodyPool.members[record.index] = new Members(
        this,
        bodyPool.numbers,
        bodyPool.stride,
      );
    }
    this.#linker = new Linker(this, this.links, rings);
    this.pins = new Pins(this);
  }

  get linker(): Linker {
    return this.#linker ?? refuseFree(this);
  }

  get bodyCount(): number {
    return this.engine.live && this.record.bodyCount;
  }

  spawn(x: number, y: number, vx: number, vy: number, options?: SpawnOptions): number {
    return this.spawner.spawn(x, y, vx, vy, options);
  }

  pin(id: number): void {
    (this.pins ?? refuseFree(this)).pin(id);
  }
}
