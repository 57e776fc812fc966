// The fountain as a tuned JavaScript loop: one ring of typed arrays, and nothing allocated.
// It follows the engine's laws, so the two fountains agree at any tick rate.
import type { World } from 'fourbeat';

export interface Jet {
  angle: [number, number];
  speed: [number, number];
}

/** The height of the nozzle, in metres. */
export const NOZZLE = 0.05;
/** A bounce is over once gravity would stop its rise within this many ticks. */
const SETTLING_TICKS = 1.5;

/** The most sparks that the scene's slider asks for. */
const CAPACITY = 2_000_000;

const within = (range: [number, number]) => range[0] + (range[1] - range[0]) * Math.random();

/**
 * The arrays, and the loop over them. They are constants of a function that is called only once,
 * which lets the JavaScript engine compile them into the loop. A bundler would make variables of a
 * module's own constants.
 */
function createRing() {
  const [x, y, vx, vy, prevX, prevY] = Array.from({ length: 6 }, () => new Float64Array(CAPACITY));

  /** Bounces a spark that has gone through the floor, on the parabola of which its step is a chord. */
  function bounce(i: number, dt: number, g: number, restitution: number): void {
    const late = Math.max(0, (g * dt) / 2 - vy[i]);
    const approach = Math.sqrt(Math.max(0, late * late + 2 * g * y[i]));
    const leaving = restitution * approach;
    if (leaving <= SETTLING_TICKS * g * dt) {
      y[i] = vy[i] = 0;
      return;
    }
    const flight = Math.min(dt, (-2 * y[i]) / (late + approach));
    y[i] = Math.max(0, (leaving - (g * flight) / 2) * flight);
    vy[i] = Math.max(0, leaving - g * flight + (g * dt) / 2);
  }

  /** Semi-implicit Euler, with implicit drag. */
  function integrate(
    count: number,
    dt: number,
    g: number,
    drag: number,
    restitution: number,
  ): void {
    const fall = g * dt;
    const keep = 1 / (1 + drag * dt);
    for (let i = 0; i < count; i++) {
      const oldX = x[i];
      const oldY = y[i];
      const speedX = vx[i] * keep;
      const speedY = (vy[i] - fall) * keep;
      const height = oldY + speedY * dt;
      prevX[i] = oldX;
      prevY[i] = oldY;
      x[i] = oldX + speedX * dt;
      y[i] = height;
      vx[i] = speedX;
      vy[i] = speedY;
      if (height < 0) bounce(i, dt, g, restitution);
    }
  }

  return { x, y, vx, vy, prevX, prevY, integrate };
}

export const ring = createRing();

export interface Baseline {
  /** The slots in use, which are the first ones. */
  readonly count: number;
  step(): void;
  /** Carries on from where the Wasm world stands. */
  takeOver(): void;
  /** Writes its sparks over those of the Wasm world, which must be at the same tick. */
  handBack(): void;
}

export function createBaseline(world: World, jets: Jet[], lifetime: number): Baseline {
  const { x, y, vx, vy, prevX, prevY, integrate } = ring;
  const { dt } = world;
  const g = -world.gravity[1];
  const { sparks } = world.groups;
  const { capacity, drag = 0, restitution = 0 } = sparks.get();
  // The ring holds one lifetime of births, so a spark is overwritten just as it dies.
  const bornBy = (tick: number) => Math.floor((tick * dt * capacity) / lifetime);
  let tick = 0;

  /** Each spark is born at a moment of its own, and flies for the rest of the tick. */
  function emit(first: number, end: number): void {
    for (let born = first; born < end; born++) {
      const i = born % capacity;
      const jet = jets[born % jets.length];
      const angle = within(jet.angle);
      const speed = within(jet.speed);
      const rest = (dt * (end - born - 1)) / (end - first);
      const keep = 1 / (1 + drag * rest);
      vx[i] = speed * Math.cos(angle) * keep;
      vy[i] = (speed * Math.sin(angle) - g * rest) * keep;
      prevX[i] = 0;
      prevY[i] = NOZZLE;
      x[i] = vx[i] * rest;
      y[i] = vy[i] * rest + NOZZLE;
    }
  }

  const baseline = {
    count: 0,
    step(): void {
      integrate(baseline.count, dt, g, drag, restitution);
      emit(bornBy(tick), bornBy(++tick));
      baseline.count = Math.min(bornBy(tick), capacity);
    },
    takeOver(): void {
      tick = world.tick;
      baseline.count = Math.min(bornBy(tick), capacity);
      const { alive } = sparks;
      for (const [name, view] of Object.entries({ x, y, vx, vy, prevX, prevY })) {
        view.set(sparks[name as 'x']);
        for (let i = alive.indexOf(0); i >= 0; i = alive.indexOf(0, i + 1)) view[i] = 0;
      }
    },
    handBack(): void {
      for (const [name, view] of Object.entries({ x, y, vx, vy }))
        sparks[name as 'x'].set(view.subarray(0, baseline.count));
    },
  };
  return baseline;
}
