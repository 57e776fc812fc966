import { checkPoint } from '../definitions/rules/point.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import { liveSlot } from './checks.ts';
import type { Reals } from './reals.ts';
import type { Ring } from './ring.ts';

/** A group's pins, by slot. */
export class Pins {
  readonly #group: Ring;
  readonly #pinned: Uint8Array;
  readonly #hasTarget: Uint8Array;
  readonly #x: Reals;
  readonly #y: Reals;

  constructor(group: Ring) {
    const { engine, record } = group;
    const slots = group.capacity;
    this.#group = group;
    this.#pinned = new Uint8Array(engine.buffer, record.pinned, slots);
    this.#hasTarget = new Uint8Array(engine.buffer, record.hasTarget, slots);
    this.#x = new engine.Real(engine.buffer, record.pinX, slots);
    this.#y = new engine.Real(engine.buffer, record.pinY, slots);
  }

  pin(id: number): void {
    const group = this.#group;
    const slot = liveSlot(group, id, 'pin: id');
    if (this.#pinned[slot]) return;
    checkPoint(group.x[slot], group.y[slot], group.engine.scope);
    this.#pinned[slot] = 1;
    this.#hasTarget[slot] = 0;
    this.#x[slot] = group.x[slot];
    this.#y[slot] = group.y[slot];
  }

  unpin(slot: number): boolean {
    if (!this.#pinned[slot]) return false;
    this.#pinned[slot] = 0;
    return true;
  }

  /** Forgets a `moveTo` that no tick has carried out yet. */
  cancelMove(slot: number): void {
    this.#hasTarget[slot] = 0;
  }

  moveTo(id: number, x: number, y: number): void {
    const slot = this.#group.slotOf(id);
    if (!this.#pinned[slot]) refuse('moveTo: id', id, 'that of a live particle that is pinned');
    checkPoint(x, y, this.#group.engine.scope);
    this.#hasTarget[slot] = 1;
    this.#x[slot] = x;
    this.#y[slot] = y;
  }
}
