import { refuse } from '../definitions/rules/refuse.ts';
import type { Reals } from './reals.ts';
import type { Ring } from './ring.ts';

/**
 * Refuses a group whose particles are free, as only the solver knows of links and pins.
 * @internal
 */
export function refuseFree({ engine, name }: Ring): never {
  const { links } = engine.live.scene.groups[name];
  refuse(`groups.${name}.links`, links, '1 or more to link or pin');
}

/** A group's links, in order of id. The views hold `count` rows, and are read only. */
export class Links<R extends Reals = Reals> {
  /** Each link's id, as `link` returned it and `unlink` takes it. */
  readonly id: Float64Array;
  /** The slot of one end. Of a bend: its middle. */
  readonly a: Int32Array;
  /** The slot of the other end. Of a bend: one of its ends. */
  readonly b: Int32Array;
  /** The group of `b`, as its place among the groups' sorted names. */
  readonly groupB: Uint8Array;
  /** The length at rest. */
  readonly length: R;
  /** 0 plain, 1 along a cloth's row, 2 down its column, 3 a bend or a diagonal, 4 round a blob. */
  readonly kind: Uint8Array;
  readonly #group: Ring;

  /** @internal */
  constructor(group: Ring) {
    const { engine, record } = group;
    const { buffer } = engine;
    const room = record.links;
    this.#group = group;
    this.id = new Float64Array(buffer, record.linkIds, room);
    this.a = new Int32Array(buffer, record.linkA, room);
    this.b = new Int32Array(buffer, record.linkB, room);
    this.groupB = new Uint8Array(buffer, record.linkGroups, room);
    this.length = new engine.Real(buffer, record.linkLengths, room) as R;
    this.kind = new Uint8Array(buffer, record.linkKinds, room);
  }

  /** Read this before the views: it closes up the rows of links that have gone since the last tick. */
  get count(): number {
    const { engine, record } = this.#group;
    return engine.disposed ? record.liveLinks : engine.core.countLinks(record.at);
  }

  /**
   * A link's row in the table, which is not its row in the views, or −1.
   * @internal
   */
  rowOf(id: number): number {
    const { engine, record } = this.#group;
    if (typeof id !== 'number') refuse('link', id, 'the id of a link');
    return engine.core.findLink(record.at, id);
  }
}
