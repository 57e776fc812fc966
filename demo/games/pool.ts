// An eight-foot pool table, seen from above, in metres. Ball 0 is the cue ball.
import { createWorld, type Vector, type WorldOptions } from 'fourbeat';

export const RADIUS = 0.028575;
/** From the middle to the cushions. */
export const HALF_LENGTH = 1.12;
export const HALF_WIDTH = 0.56;
export const CUSHION = 0.05;
export const POCKET_RADIUS = 0.066;
/** The hardest shot, in m/s. */
export const BREAK_SPEED = 9;

const BALLS = 16;
const HEAD_SPOT = -HALF_LENGTH / 2;
/** The rack from its apex, row by row: the eight in the middle, and one of each suit in the corners. */
const RACK = [[1], [9, 2], [10, 8, 3], [11, 7, 14, 4], [5, 13, 15, 6, 12]];
/** How far from a corner a cushion's nose ends, and how far from the middle of a side. */
const CORNER_MOUTH = 0.085;
const SIDE_MOUTH = 0.068;

const MIRRORS = [-1, 1].flatMap((x) => [-1, 1].map((y) => [x, y] as const));

export const POCKETS: Vector[] = [
  ...MIRRORS.map(([x, y]): Vector => [x * (HALF_LENGTH + 0.018), y * (HALF_WIDTH + 0.018)]),
  ...[-1, 1].map((y): Vector => [0, y * (HALF_WIDTH + 0.055)]),
];

export const CUSHIONS: Vector[][] = [
  ...MIRRORS.map(([x, y]): Vector[] => [
    [x * SIDE_MOUTH, y * HALF_WIDTH],
    [x * (HALF_LENGTH - CORNER_MOUTH), y * HALF_WIDTH],
    [x * (HALF_LENGTH - CORNER_MOUTH + CUSHION), y * (HALF_WIDTH + CUSHION)],
    [x * (SIDE_MOUTH - 0.012), y * (HALF_WIDTH + CUSHION)],
  ]),
  ...[-1, 1].map((x): Vector[] => [
    [x * HALF_LENGTH, CORNER_MOUTH - HALF_WIDTH],
    [x * HALF_LENGTH, HALF_WIDTH - CORNER_MOUTH],
    [x * (HALF_LENGTH + CUSHION), HALF_WIDTH - CORNER_MOUTH + CUSHION],
    [x * (HALF_LENGTH + CUSHION), CORNER_MOUTH - HALF_WIDTH - CUSHION],
  ]),
];

/** A direction in radians, and a speed in m/s. */
export interface Shot {
  angle: number;
  speed: number;
}

async function createTableWorld(options?: WorldOptions) {
  const world = await createWorld(
    {
      groups: {
        balls: {
          capacity: BALLS,
          contact: 'solid',
          radius: RADIUS,
          restitution: 0.95,
          attributes: ['tag'],
        },
      },
    },
    options,
  );
  for (const points of CUSHIONS) world.addCollider({ shape: 'polygon', points, restitution: 0.75 });
  // A ball drops once its centre is over the hole.
  for (const center of POCKETS)
    world.addCollider({
      shape: 'circle',
      center,
      radius: POCKET_RADIUS - RADIUS,
      response: 'kill',
    });
  return world;
}

export class Table {
  readonly world: Awaited<ReturnType<typeof createTableWorld>>;
  /** A rolling ball slows at this many times g. */
  rollingResistance = 0.04;
  /** A cue ball that drops costs one more. */
  shots = 0;
  /** The numbers of the balls that have dropped, in order. */
  readonly potted: number[] = [];
  /** The particle of each ball, by number. */
  readonly #ids: number[] = [];

  private constructor(world: Table['world']) {
    this.world = world;
    this.rack();
  }

  static async create(options?: WorldOptions): Promise<Table> {
    return new Table(await createTableWorld(options));
  }

  get balls() {
    return this.world.groups.balls;
  }

  /** The slot of a ball, or −1 once it has dropped. */
  slotOf(ball: number): number {
    return this.balls.slotOf(this.#ids[ball]);
  }

  get isStill(): boolean {
    const { alive, vx, vy } = this.balls;
    return alive.every((lives, slot) => !(lives && (vx[slot] || vy[slot])));
  }

  get isCleared(): boolean {
    return this.potted.length === BALLS - 1;
  }

  get canShoot(): boolean {
    return this.isStill && this.slotOf(0) >= 0 && !this.isCleared;
  }

  rack(): void {
    this.balls.clear();
    this.shots = this.potted.length = 0;
    this.#place(0, HEAD_SPOT, 0);
    // No two racks are alike: the balls stand about 0.2 mm apart.
    const pitch = 2 * RADIUS + 0.0002;
    const slip = () => 0.0001 * (this.world.random() - 0.5);
    RACK.forEach((numbers, row) => {
      numbers.forEach((ball, place) => {
        const x = HALF_LENGTH / 2 + (row * pitch * Math.sqrt(3)) / 2;
        this.#place(ball, x + slip(), (place - row / 2) * pitch + slip());
      });
    });
  }

  #place(ball: number, x: number, y: number): void {
    this.#ids[ball] = this.balls.spawn(x, y, 0, 0, { tag: ball });
  }

  shoot({ angle, speed }: Shot): void {
    if (!this.canShoot) return;
    this.balls.vx[this.slotOf(0)] = speed * Math.cos(angle);
    this.balls.vy[this.slotOf(0)] = speed * Math.sin(angle);
    this.shots++;
  }

  /** Call before each tick. */
  update(): void {
    // The cloth is under the plane of the world, so it is no collider. It takes the same speed from
    // each ball in every tick, which stops one dead as drag never would.
    const { vx, vy } = this.balls;
    const loss = this.rollingResistance * 9.81 * this.world.dt;
    for (let slot = 0; slot < BALLS; slot++) {
      const kept = Math.max(0, 1 - loss / Math.hypot(vx[slot], vy[slot]));
      vx[slot] *= kept;
      vy[slot] *= kept;
    }
    for (let ball = 1; ball < BALLS; ball++) {
      if (this.slotOf(ball) < 0 && !this.potted.includes(ball)) this.potted.push(ball);
    }
    if (this.slotOf(0) < 0 && this.isStill) this.#spotCueBall();
  }

  #spotCueBall(): void {
    const { alive, x, y } = this.balls;
    let spot = HEAD_SPOT;
    const isInTheWay = (lives: number, slot: number) =>
      lives && Math.hypot(x[slot] - spot, y[slot]) < 2.1 * RADIUS;
    while (alive.some(isInTheWay)) spot += RADIUS;
    this.#place(0, spot, 0);
    this.shots++;
  }

  /** How far a ball can roll along a direction before it meets another, and that one's slot or −1. */
  trace(from: number, angle: number): { distance: number; slot: number } {
    const { alive, x, y } = this.balls;
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const toRail = (at: number, rate: number, half: number) =>
      Math.max(0, (half - RADIUS - at * Math.sign(rate)) / Math.abs(rate));
    const distance = Math.min(toRail(x[from], dx, HALF_LENGTH), toRail(y[from], dy, HALF_WIDTH));
    const first = { distance, slot: -1 };
    alive.forEach((lives, slot) => {
      const along = (x[slot] - x[from]) * dx + (y[slot] - y[from]) * dy;
      const across = (y[slot] - y[from]) * dx - (x[slot] - x[from]) * dy;
      const distance = along - Math.sqrt(4 * RADIUS ** 2 - across ** 2);
      if (lives && along > 0 && distance < first.distance) Object.assign(first, { distance, slot });
    });
    return first;
  }

  /** The computer's choice: the straightest short pot with a clear path, or else a hard shot at random. */
  suggest(): Shot {
    if (!this.shots) return { angle: 0.004, speed: BREAK_SPEED };
    const { alive, x, y } = this.balls;
    const cue = this.slotOf(0);
    let best = { angle: 2 * Math.PI * this.world.random(), speed: 4, ease: 0 };
    alive.forEach((lives, slot) => {
      for (const [pocketX, pocketY] of lives && slot !== cue ? POCKETS : []) {
        const line = Math.atan2(pocketY - y[slot], pocketX - x[slot]);
        // The cue ball must strike from the side away from the pocket.
        const dx = x[slot] - 2 * RADIUS * Math.cos(line) - x[cue];
        const dy = y[slot] - 2 * RADIUS * Math.sin(line) - y[cue];
        const angle = Math.atan2(dy, dx);
        const run = Math.hypot(pocketX - x[slot], pocketY - y[slot]);
        const cut = Math.cos(angle - line);
        const opening = pocketX ? 1 : Math.sin(line) ** 4;
        const ease = (opening * cut) / (0.3 + run);
        if (cut < 0.3 || ease <= best.ease) continue;
        if (this.trace(cue, angle).slot !== slot || this.trace(slot, line).slot >= 0) continue;
        const way = Math.hypot(dx, dy) + (run + 0.5) / cut ** 2;
        best = { angle, speed: Math.sqrt(2.4 * this.rollingResistance * 9.81 * way), ease };
      }
    });
    return best;
  }
}
