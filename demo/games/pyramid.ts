// A pyramid of blocks in a walled yard, and ragdolls to throw at it. In metres and kilograms.
import { type Body, createWorld, type Vector, type WorldOptions } from 'fourbeat';
import { Hand } from '../parts/hand.ts';
import { addRagdoll, LIMB_COUNT, type Material } from '../parts/ragdoll.ts';

/** The pyramid is this high and wide, however many rows it has. */
export const HEIGHT = 6;
/** From the middle to each wall. */
export const HALF_WIDTH = 6.5;
export const MOST_RAGDOLLS = 8;

function createYard(rows: number, options?: WorldOptions) {
  return createWorld(
    {
      gravity: [0, -9.81],
      limits: { bodies: (rows * (rows + 1)) / 2 + MOST_RAGDOLLS * LIMB_COUNT },
      colliders: {
        floor: { shape: 'plane', point: [0, 0], normal: [0, 1] },
        left: { shape: 'plane', point: [-HALF_WIDTH, 0], normal: [1, 0] },
        right: { shape: 'plane', point: [HALF_WIDTH, 0], normal: [-1, 0] },
      },
    },
    options,
  );
}

export class Yard {
  readonly world: Awaited<ReturnType<typeof createYard>>;
  readonly hand: Hand;
  /** Each block, with where it was laid. */
  readonly blocks = new Map<Body, Vector>();
  /** From the oldest on. */
  readonly ragdolls: Map<Body, Material>[] = [];
  thrown = 0;
  readonly #side: number;

  static async create(rows: number, options?: WorldOptions): Promise<Yard> {
    return new Yard(await createYard(rows, options), rows);
  }

  private constructor(world: Yard['world'], rows: number) {
    this.world = world;
    this.hand = new Hand(world);
    const side = HEIGHT / rows;
    this.#side = side;
    const shapes = [{ shape: 'box', size: [side, side] }] as const;
    for (let row = 0; row < rows; row++) {
      for (let i = 0; i < rows - row; i++) {
        const position: Vector = [1.04 * side * (i + (row + 1 - rows) / 2), side * (row + 0.5)];
        this.blocks.set(world.addBody({ shapes, position, density: 12, friction: 0.6 }), position);
      }
    }
  }

  /** How many blocks are within half their width of where they were laid. */
  get standing(): number {
    const near = this.#side / 2;
    return [...this.blocks].filter(([{ x, y }, at]) => Math.hypot(x - at[0], y - at[1]) < near)
      .length;
  }

  /** Adds a ragdoll, in place of the oldest if there is no room. */
  addRagdoll(position: Vector, velocity: Vector): void {
    if (this.ragdolls.length === MOST_RAGDOLLS)
      for (const limb of this.ragdolls.shift()?.keys() ?? []) limb.remove();
    this.ragdolls.push(addRagdoll(this.world, ++this.thrown, position, velocity));
  }

  /** Throws one at the pyramid, from each side in turn. */
  throwRagdoll(): void {
    const side = this.thrown % 2 ? 1 : -1;
    const height = 3 + 2 * this.world.random();
    this.addRagdoll([side * (HALF_WIDTH - 1), height], [-side * 8, 2]);
  }
}
