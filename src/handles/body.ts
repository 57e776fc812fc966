import { type BodyState, stateRules } from '../definitions/body.ts';
import { checkPoint } from '../definitions/rules/point.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import { object, vector } from '../definitions/rules/rules.ts';
import { BodyLayout, PushLayout } from '../generated/layout.ts';
import type { BodyPool } from '../store/body-pool.ts';
import { groupRecord } from '../store/columns.ts';
import type { Members } from '../store/members.ts';
import type { Family } from '../store/pool.ts';
import { indicesOf, offsetOf } from '../wasm/record.ts';
import { type Changes, Handle } from './handle.ts';

const STRIDE = BodyLayout.size / 8;
const MASS = (offsetOf(BodyLayout, 'mass') - offsetOf(BodyLayout, 'positionX')) / 8;
const PUSH = indicesOf(PushLayout);

/** Particles that move as one. It lasts while any of them does. */
export class Body extends Handle<BodyState> {
  /** Tells apart what `world.find` returns. */
  readonly type = 'body';
  /** The centre of mass, along x. */
  declare readonly x: number;
  /** The centre of mass, along y. */
  declare readonly y: number;
  /** In radians. It is never wrapped, so `angle − prevAngle` is the last tick's true turn. */
  declare readonly angle: number;
  /** `x` a tick ago, for interpolation. */
  declare readonly prevX: number;
  /** `y` a tick ago. */
  declare readonly prevY: number;
  /** `angle` a tick ago. */
  declare readonly prevAngle: number;
  /** The velocity along x, in units of length a second. */
  declare readonly vx: number;
  /** The same along y. */
  declare readonly vy: number;
  /** In radians a second. */
  declare readonly spin: number;
  /** The sum of its particles' masses, as of the last tick. */
  declare readonly mass: number;
  /** Their moment of inertia about the centre of mass, each taken as a point. */
  declare readonly inertia: number;

  /** False once its last particle has died, or a restore has undone it. Any other use then throws. */
  override get exists(): boolean {
    const { engine } = this.pool;
    if (!engine.disposed) engine.core.settleBodies();
    return super.exists;
  }

  get #members(): Members {
    return (this.pool as BodyPool<Body>).members[this.record.group];
  }

  /** The ids of its live particles, in a new array. */
  get particles(): number[] {
    const members = this.#members;
    return members.slotsOf(this.index).map((slot) => members.ring.idAt(slot));
  }

  /**
   * The numbers of all bodies. The records' accessors would box each on its way.
   * @internal
   */
  get numbers(): Float64Array {
    return this.#members.poses;
  }

  /** An impulse in mass × length / s, which acts at once at a point of the world. Default: the centre. */
  applyImpulse(impulseX: number, impulseY: number, atX?: number, atY?: number): void {
    this.#push(false, impulseX, impulseY, 0, atX, atY);
  }

  /** A force in mass × length / s², which acts through the next tick at a point. Default: the centre. */
  applyForce(forceX: number, forceY: number, atX?: number, atY?: number): void {
    this.#push(true, forceX, forceY, 0, atX, atY);
  }

  /** An anticlockwise torque in mass × length² / s², which acts through the next tick. */
  applyTorque(torque: number): void {
    if (typeof torque !== 'number') refuse('torque', torque, 'a number');
    this.#push(true, 0, 0, torque);
  }

  #push(isForce: boolean, x: number, y: number, torque: number, atX?: number, atY?: number): void {
    const { at } = this.record;
    const { core, scope } = this.pool.engine;
    const { push } = this.#members;
    const isOffCenter = atX !== undefined || atY !== undefined;
    checkPoint(x, y, scope);
    if (isOffCenter) {
      checkPoint(atX as number, atY as number, scope);
      push[PUSH.atX] = atX as number;
      push[PUSH.atY] = atY as number;
    }
    push[PUSH.x] = x;
    push[PUSH.y] = y;
    push[PUSH.torque] = torque;
    if (core.pushBody(at, Number(isForce), Number(isOffCenter))) return;
    const name = isForce ? 'force and torque' : 'velocity and spin';
    const sums = [push[PUSH.x], push[PUSH.y], push[PUSH.torque]];
    refuse(`the ${name} of ${this.path}`, sums, `within ±${scope.largest}`);
  }

  /** Changes its motion. A new `position` or `angle` is a teleport. */
  override set(changes: Changes<BodyState>): void {
    super.set(changes);
    if ('position' in changes || 'angle' in changes) {
      const slots = this.#members.slotsOf(this.index);
      this.#members.place(this.record, slots);
    }
  }

  /** Removes it and its particles. */
  override remove(): void {
    const { ring } = this.#members;
    for (const id of this.particles) ring.kill(id);
  }
}

for (const [first, names] of [
  [0, 'x y angle prevX prevY prevAngle vx vy spin'],
  [MASS, 'mass inertia'],
] as const) {
  names.split(' ').forEach((name, k) => {
    Object.defineProperty(Body.prototype, name, {
      get(this: Body) {
        return this.numbers[this.index * STRIDE + first + k];
      },
    });
  });
}

/** @internal */
export const bodyFamily: Family<BodyState, Body> = {
  name: 'bodies',
  layout: BodyLayout,
  // A position has no default to return to.
  rule: object({ ...stateRules, position: vector }),
  Handle: Body,
  checkIncoming(bodies, engine, _, incoming) {
    const owners = bodies.column('group');
    const peopled = new Set();
    const strays = engine.scope.groups.some((name, g) => {
      const record = groupRecord(engine, g);
      const rows = record.member ? Array.from(incoming(`members.${name}`).column('body')) : [];
      return rows.some(
        (row) => row >= 0 && !(peopled.add(row) && record.bodies && owners[row] === g),
      );
    });
    return strays || peopled.size < bodies.rows
      ? 'its bodies and their particles differ'
      : undefined;
  },
};
