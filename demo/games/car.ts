// A buggy on a course with a pit of sand, a rope bridge and a stack of crates. In metres and kilograms.

import { type Body, createWorld, type Vector, type WorldOptions } from 'fourbeat';
import { clamp } from '../shell/clamp.ts';

export const WHEEL_RADIUS = 0.42;
/** Where each begins and ends, along x. */
export const SAND: Vector = [4, 14];
export const BRIDGE: Vector = [19, 29];
export const COURSE: Vector = [-2, 42];
/** The height of the bridge's ends, and of its posts above them. */
export const DECK = 0.8;
export const POST = 1.5;

const PLANKS = 20;
/** How far the middle of the deck is laid below its ends. */
const SAG = 0.45;
const AXLES: Vector[] = [
  [-0.95, -0.42],
  [0.95, -0.42],
];
/** The wheels' greatest spin, in radians a second. */
const TOP_SPIN = 17;
/** The height of the body's frame above level ground. */
const RIDE = WHEEL_RADIUS - AXLES[0][1];
/** The ticks for which the car may lie on its back, or be stuck. */
const STUCK_TICKS = 120;

/** A point in each half metre, on smooth steps through the given heights. */
function profile(...knots: Vector[]): Vector[] {
  return knots.flatMap(([x, y], i): Vector[] => {
    const [toX, toY] = knots[i + 1] ?? [x, y];
    const length = y === toY ? 1 : Math.ceil(2 * (toX - x));
    return Array.from({ length }, (_, k) => {
      const share = k / length;
      return [x + (toX - x) * share, y + (toY - y) * share * share * (3 - 2 * share)];
    });
  });
}

/** The surface on each side of the gorge. */
const BANKS = [
  profile([-5, 0], [SAND[0] - 1, 0], [6, -0.45], [12, -0.45], [18, DECK], [BRIDGE[0], DECK]),
  profile([BRIDGE[1], DECK], [31, DECK], [33.5, 1.2], [38, 0], [47, 0]),
];

// biome-ignore format: an outline reads best on one line
const HULL: Vector[] = [[-1.35, -0.2], [1.3, -0.2], [1.45, 0.05], [0.6, 0.25], [0.3, 0.05], [-0.5, 0.05], [-0.7, 0.35], [-1.35, 0.3]];

const wheel = {
  shapes: [{ shape: 'circle', radius: WHEEL_RADIUS }],
  mass: 20,
  friction: 1.2,
  layer: 2,
  meets: { groups: 'sand' },
} as const;

const axle = {
  kind: 'wheel',
  a: 'car',
  axis: [0, 1],
  compliance: 1 / 7000,
  damping: 600,
  range: [-0.2, 0.14],
  motor: { maxTorque: 230 },
} as const;

function createCourse(options?: WorldOptions) {
  return createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        sand: {
          capacity: 4000,
          contact: 'solid',
          radius: 0.028,
          mass: 0.25,
          friction: 0.3,
          attributes: ['radius'],
        },
        rope: { capacity: 2 * PLANKS + 1, links: 2 * PLANKS, mass: 0.5, drag: 1 },
      },
      colliders: {
        near: {
          shape: 'polygon',
          points: [[-12, 9], [-6, 9], ...BANKS[0], [19.6, -2], [21, -14], [-12, -14]],
        },
        far: {
          shape: 'polygon',
          points: [[27, -14], [28.4, -2], ...BANKS[1], [48, 9], [54, 9], [54, -14]],
        },
        abyss: { shape: 'plane', point: [0, -12], normal: [0, 1], response: 'kill', group: 'sand' },
      },
      bodies: {
        car: {
          position: [0, RIDE],
          mass: 140,
          layer: 2,
          meets: { groups: 'sand' },
          shapes: [
            { shape: 'polygon', points: HULL },
            { shape: 'capsule', a: [-0.75, 0.3], b: [-0.55, 0.85], radius: 0.04 },
            { shape: 'capsule', a: [-0.55, 0.85], b: [0.15, 0.85], radius: 0.04 },
            { shape: 'capsule', a: [0.15, 0.85], b: [0.6, 0.25], radius: 0.04 },
          ],
        },
        rear: { ...wheel, position: [AXLES[0][0], WHEEL_RADIUS] },
        front: { ...wheel, position: [AXLES[1][0], WHEEL_RADIUS] },
      },
      joints: { rear: { ...axle, b: 'rear' }, front: { ...axle, b: 'front' } },
    },
    options,
  );
}

export class Drive {
  readonly world: Awaited<ReturnType<typeof createCourse>>;
  readonly planks: Body[] = [];
  /** The car's centre of mass, in the frame of its shapes. */
  readonly center: Vector;
  #heading = 1;
  /** For how many ticks it has been overturned, and has made no way. */
  #upset = 0;
  #stalled = 0;

  static async create(options?: WorldOptions): Promise<Drive> {
    return new Drive(await createCourse(options));
  }

  private constructor(world: Drive['world']) {
    this.world = world;
    this.center = [world.bodies.car.x, world.bodies.car.y - RIDE];
    const dune: Vector[] = [
      [4.4, -0.1],
      [6, -0.42],
      [12, -0.42],
      [13.6, -0.12],
      [11.5, 0.1],
      [9.5, 0.5],
      [7.5, 0.05],
    ];
    world.groups.sand.fill({
      region: { shape: 'polygon', points: dune },
      packing: 'hex',
      radius: [0.02, 0.028],
    });
    this.#hangBridge();
    for (let row = 0; row < 4; row++) {
      for (let i = 0; i < 4 - row; i++) {
        const position: Vector = [40 + 0.52 * (i + row / 2), 0.25 + 0.5 * row];
        world.addBody({
          shapes: [{ shape: 'box', size: [0.5, 0.5] }],
          position,
          mass: 3,
          layer: 2,
          meets: { groups: 'sand' },
        });
      }
    }
  }

  /** Planks hinged end to end, each tied to a hand rope that runs between the posts. */
  #hangBridge(): void {
    const { world, planks } = this;
    const { rope } = world.groups;
    const along = (i: number): Vector => {
      const share = i / PLANKS;
      return [
        BRIDGE[0] + (BRIDGE[1] - BRIDGE[0]) * share,
        DECK - 0.07 - 4 * SAG * share * (1 - share),
      ];
    };
    let knot = rope.spawn(BRIDGE[0], DECK + POST, 0, 0);
    rope.pin(knot);
    for (let i = 0; i < PLANKS; i++) {
      const [a, b] = [along(i), along(i + 1)];
      const plank = world.addBody({
        shapes: [{ shape: 'capsule', a, b, radius: 0.07 }],
        mass: 8,
        friction: 0.9,
        drag: 0.5,
        // The ends of the deck lie in the banks, which are of layer 0.
        layer: 1,
        meets: { layers: [2], groups: 'sand' },
      });
      world.addJoint({ kind: 'hinge', a: plank.id, ...(i && { b: planks[i - 1].id }), anchor: a });
      planks.push(plank);

      const isLast = i === PLANKS - 1;
      const next = rope.spawn(b[0], DECK + POST + 2 * (b[1] - along(0)[1]), 0, 0);
      rope.link(knot, next, { compliance: 1e-4 });
      knot = next;
      if (isLast) break;
      const foot = rope.spawn(b[0], b[1], 0, 0);
      rope.attach(foot, plank);
      rope.link(knot, foot, { compliance: 1e-3 });
    }
    rope.pin(knot);
    world.addJoint({ kind: 'hinge', a: planks[PLANKS - 1].id, anchor: along(PLANKS) });
  }

  /** The throttle of a driver who goes from end to end and back, and reverses when stuck. */
  suggest(): number {
    const { x, vx } = this.world.bodies.car;
    this.#stalled = Math.abs(vx) < 0.3 ? this.#stalled + 1 : 0;
    if (this.#stalled % STUCK_TICKS === STUCK_TICKS - 1) this.#heading *= -1;
    if (x > COURSE[1]) this.#heading = -1;
    if (x < COURSE[0] + 2) this.#heading = 1;
    return 0.8 * this.#heading;
  }

  /** Call before each tick, with a throttle from −1, full to the left, to 1. At 0 the car brakes. */
  update(throttle: number): void {
    const { joints, bodies } = this.world;
    joints.rear.drive(-TOP_SPIN * throttle);
    joints.front.drive(-TOP_SPIN * throttle);
    this.#upset = Math.cos(bodies.car.angle) < 0.3 ? this.#upset + 1 : 0;
    if (bodies.car.y < -8) this.place(0, 1);
    else if (this.#upset > STUCK_TICKS)
      this.place(clamp(bodies.car.x, ...COURSE), bodies.car.y + 1.5);
  }

  /** Sets the car down upright and still. */
  place(x: number, y: number): void {
    const { car, rear, front } = this.world.bodies;
    const still = { angle: 0, velocity: [0, 0], spin: 0 } as const;
    car.set({ ...still, position: [x + this.center[0], y + this.center[1]] });
    for (const [i, wheel] of [rear, front].entries())
      wheel.set({ ...still, position: [x + AXLES[i][0], y + AXLES[i][1]] });
  }
}
