// A pinball table, seen from above, in decimetres. Gravity is the share that its slope of 6.5° leaves.
import { type Body, createWorld, type Joint, type Vector, type WorldOptions } from 'fourbeat';

export const BALL_RADIUS = 0.135;
export const BALLS = 3;
/** From the middle of the field to its sides. The plunger's lane lies beyond the right one. */
export const HALF_WIDTH = 2.4;
export const LANE = 2.7;
export const BUMPER_RADIUS = 0.36;
export const BUMPERS: Vector[] = [
  [-0.8, 6.3],
  [0.9, 6.4],
  [0, 5.1],
];
/** Sensors between the pegs at the top. To light all of them is worth a bonus. */
export const ROLLOVERS: Vector[] = [
  [-0.65, 7.75],
  [0.15, 7.75],
  [0.95, 7.75],
];
export const POINTS = { sling: 10, rollover: 50, bumper: 100, bonus: 1000 };
/** The table's edge: up the lane, over the arch and down the left side. */
export const OUTLINE: Vector[] = [
  [2.9, -0.6],
  ...Array.from({ length: 41 }, (_, i): Vector => {
    const angle = (Math.PI * i) / 40;
    return [0.25 + 2.65 * Math.cos(angle), 6.5 + 2.65 * Math.sin(angle)];
  }),
  [-HALF_WIDTH, 5],
  [-1.95, 4.3],
  [-HALF_WIDTH, 3.7],
  [-HALF_WIDTH, -0.6],
];
/** The corners of each slingshot. The first two are the ends of its band. */
export const SLINGS = [-1, 1].map((side): Vector[] => [
  [1.8 * side, 3.1],
  [1.25 * side, 1.75],
  [1.8 * side, 2.15],
]);

/** In radians a second. */
const FLIP_SPEED = 22;
const PLUNGER_TRAVEL = 0.6;
/** A share of that travel. */
const LEAST_PULL = 0.3;
/** Flippers and the plunger meet only the ball, so they can lie against the walls. */
const BALL_LAYER = 1;
const PART = { meets: { layers: [BALL_LAYER], groups: [] }, gravityScale: 0 } as const;

export interface Buttons {
  left: boolean;
  right: boolean;
  plunger: boolean;
}

function createTable(options?: WorldOptions) {
  const rubber = { restitution: 0.4, friction: 0.05 };
  return createWorld(
    {
      gravity: [0, -11.1],
      groups: { sparks: { capacity: 600, drag: 4 } },
      emitters: { flash: { group: 'sparks', speed: [2, 7], lifetime: [0.2, 0.5] } },
      colliders: {
        edge: { shape: 'polygon', points: OUTLINE, container: true, restitution: 0.2, friction: 0 },
        lane: { ...rubber, shape: 'capsule', a: [2.45, -0.6], b: [2.45, 6.2], radius: 0.05 },
        gate: { ...rubber, shape: 'segment', a: [2.45, 6.25], b: [2.88, 6.75], oneWay: [-1, 1] },
        drain: {
          shape: 'segment',
          a: [-HALF_WIDTH, -0.58],
          b: [HALF_WIDTH, -0.58],
          response: 'kill',
        },
      },
      bodies: {
        plunger: {
          ...PART,
          shapes: [{ shape: 'box', size: [0.34, 0.3] }],
          position: [LANE, 0.7],
          mass: 2,
        },
        spinner: {
          ...PART,
          shapes: [{ shape: 'capsule', a: [-0.36, 0], b: [0.36, 0], radius: 0.05 }],
          position: [1.55, 4.5],
          mass: 0.4,
          angularDrag: 0.6,
        },
      },
      joints: {
        plunger: {
          kind: 'slider',
          a: 'plunger',
          axis: [0, 1],
          range: [-PLUNGER_TRAVEL, 0],
          motor: { maxForce: 5000 },
        },
        spinner: { kind: 'hinge', a: 'spinner' },
      },
    },
    options,
  );
}

export class Pinball {
  readonly world: Awaited<ReturnType<typeof createTable>>;
  /** The hinges of the left and the right one. */
  readonly flippers: Joint[];
  ball: Body;
  ballsLeft = BALLS;
  score = 0;
  /** Of the game before this one. */
  lastScore: number | undefined;
  readonly lit = ROLLOVERS.map(() => false);
  /** The tick at which each bumper was last struck. */
  readonly struck = BUMPERS.map(() => -Infinity);
  /** Colliders' ids. */
  readonly #bumpers: number[];
  readonly #slings: number[];
  readonly #rollovers: number[];
  /** The speed at which the plunger returns, which the last pull set. */
  #shot = 0;
  #isDrawing = false;

  static async create(options?: WorldOptions): Promise<Pinball> {
    return new Pinball(await createTable(options));
  }

  private constructor(world: Pinball['world']) {
    this.world = world;
    const smooth = { restitution: 0.3, friction: 0 };
    this.#bumpers = BUMPERS.map(
      (center) =>
        world.addCollider({ ...smooth, shape: 'circle', center, radius: BUMPER_RADIUS, kick: 6 })
          .id,
    );
    this.#slings = SLINGS.map((points) => {
      world.addCollider({ ...smooth, shape: 'polygon', points });
      return world.addCollider({
        ...smooth,
        shape: 'capsule',
        a: points[0],
        b: points[1],
        radius: 0.05,
        kick: 4,
      }).id;
    });
    this.#rollovers = ROLLOVERS.map(
      (center) =>
        world.addCollider({ shape: 'circle', center, radius: 0.13, response: 'sense' }).id,
    );
    for (const x of [-1.05, -0.25, 0.55, 1.35])
      world.addCollider({ ...smooth, shape: 'capsule', a: [x, 7.55], b: [x, 7.95], radius: 0.06 });
    this.flippers = [-1, 1].map((side) => this.#addFlipper(side));
    this.ball = this.#serve();
  }

  /** A motor holds it against one end or the other of its hinge's range. A guide leads the ball to it. */
  #addFlipper(side: number): Joint {
    const { world } = this;
    const anchor: Vector = [side, 0.8];
    const arm = { shape: 'capsule', a: anchor, radius: 0.1 } as const;
    world.addCollider({ ...arm, b: [side * HALF_WIDTH, 1.75], friction: 0 });
    const { id } = world.addBody({
      ...PART,
      shapes: [{ ...arm, b: [side * 0.33, 0.42] }],
      mass: 3,
    });
    const range: Vector = side < 0 ? [0, 1] : [-1, 0];
    return world.addJoint({ kind: 'hinge', a: id, anchor, range, motor: { maxTorque: 900 } });
  }

  #serve(): Body {
    return this.world.addBody({
      shapes: [{ shape: 'circle', radius: BALL_RADIUS }],
      position: [LANE, 1.3],
      mass: 1,
      friction: 0.1,
      restitution: 0.2,
      drag: 0.08,
      layer: BALL_LAYER,
      meets: { groups: [] },
      contactEvents: true,
    });
  }

  /** Whether the ball waits on the plunger. */
  get isServing(): boolean {
    return this.ball.exists && this.ball.x > HALF_WIDTH && this.ball.y < 1.4;
  }

  /** The buttons of a player who flips when the ball is in reach. */
  suggest(): Buttons {
    const { ball, world } = this;
    if (!ball.exists) return { left: false, right: false, plunger: false };
    const y = ball.y + 2 * world.dt * ball.vy;
    // Now and then it lets go, or a ball would stay cradled.
    const flips = y < 1 && Math.abs(ball.x) < 0.8 && world.tick % 60 < 52;
    const plunger = this.isServing && world.tick % 67 < 20 + 10 * this.ballsLeft;
    return { left: flips && ball.x < 0.1, right: flips && ball.x > -0.1, plunger };
  }

  /** Call before each tick. */
  update({ left, right, plunger }: Buttons): void {
    this.#count();
    if (!this.ball.exists) {
      if (--this.ballsLeft === 0) {
        this.lastScore = this.score;
        this.restart();
      }
      this.ball = this.#serve();
    }
    this.flippers[0].drive(left ? FLIP_SPEED : -FLIP_SPEED);
    this.flippers[1].drive(right ? -FLIP_SPEED : FLIP_SPEED);
    const rod = this.world.joints.plunger;
    const pull = -rod.position / PLUNGER_TRAVEL;
    // The shortest tap still draws it back far enough to get up to speed.
    this.#isDrawing = plunger || (this.#isDrawing && pull < LEAST_PULL);
    if (this.#isDrawing) this.#shot = 12.5 + 3 * pull;
    rod.drive(this.#isDrawing ? -1 : this.#shot);
  }

  /** A new game, which goes on with the ball in play. */
  restart(): void {
    this.score = 0;
    this.ballsLeft = BALLS;
    this.lit.fill(false);
  }

  /** Scores the events of the last tick. */
  #count(): void {
    const { events, emitters, tick } = this.world;
    for (let i = 0; i < events.count; i++) {
      const { type, source, body, x, y } = events.at(i);
      if (body !== this.ball.id) continue;
      if (type === 'sense') this.#light(this.#rollovers.indexOf(source));
      const bumper = this.#bumpers.indexOf(source);
      if (type !== 'hit' || (bumper < 0 && !this.#slings.includes(source))) continue;
      this.score += bumper < 0 ? POINTS.sling : POINTS.bumper;
      if (bumper >= 0) this.struck[bumper] = tick;
      emitters.flash.burst(30, x, y);
    }
  }

  #light(rollover: number): void {
    this.score += POINTS.rollover;
    this.lit[rollover] = true;
    if (this.lit.includes(false)) return;
    this.score += POINTS.bonus;
    this.lit.fill(false);
  }
}
