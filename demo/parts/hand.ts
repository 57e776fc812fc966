import { type Body, type Joint, queryCircle, type World } from 'fourbeat';

/** Picks up bodies with a `grab` joint. */
export class Hand {
  x = 0;
  y = 0;
  #grip: Joint | undefined;
  readonly #world: World;
  readonly #found = new Float64Array(64);

  constructor(world: World) {
    this.#world = world;
  }

  /** A grip goes with its body. */
  get isHolding(): boolean {
    return !!this.#grip?.exists;
  }

  moveTo(x: number, y: number): void {
    [this.x, this.y] = [x, y];
    if (this.isHolding) this.#grip?.moveTo(x, y);
  }

  /** Takes the body under the hand or, since a finger is wider than a limb, one within `reach`. */
  grab(reach: number): void {
    this.release();
    const body = this.#bodyWithin(0) ?? this.#bodyWithin(reach / 2) ?? this.#bodyWithin(reach);
    if (!body) return;
    const anchor = [this.x, this.y] as const;
    this.#grip = this.#world.addJoint({ kind: 'grab', a: body.id, anchor });
  }

  release(): void {
    if (this.isHolding) this.#grip?.remove();
  }

  /** The newest, which is a ragdoll's limb before a block. */
  #bodyWithin(reach: number): Body | undefined {
    const count = queryCircle(this.#world, this.x, this.y, reach, this.#found);
    const found = Array.from(this.#found.subarray(0, count), (id) => this.#world.find(id));
    return found.filter((it) => it?.type === 'body').at(-1);
  }
}
