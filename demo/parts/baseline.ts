// The fountain as a tuned JavaScript loop: one ring of typed arrays, and nothing allocated.
import type { World } from 'fourbeat';
import type { RenderSource } from 'fourbeat/render';
import type { Simulation } from '../shell/stage.ts';

export interface Jet {
  angle: [number, number];
  speed: [number, number];
}

// Made once, as constants, so that the JavaScript engine can compile them into the loop.
const MOST = 2_000_000;
const [x, y, vx, vy, prevX, prevY] = Array.from({ length: 6 }, () => new Float64Array(MOST));

const within = (range: [number, number]) => range[0] + (range[1] - range[0]) * Math.random();

function integrate(count: number, dt: number, fall: number, keep: number, bounce: number): void {
  for (let i = 0; i < count; i++) {
    const speedX = vx[i] * keep;
    let speedY = (vy[i] + fall) * keep;
    let height = y[i] + speedY * dt;
    if (height < 0) {
      height *= -bounce;
      speedY *= -bounce;
    }
    prevX[i] = x[i];
    prevY[i] = y[i];
    x[i] += speedX * dt;
    y[i] = height;
    vx[i] = speedX;
    vy[i] = speedY;
  }
}

interface Baseline extends Omit<Simulation, 'groups'> {
  readonly groups: { readonly sparks: RenderSource['groups'][string] & { count: number } };
  /** Carries on from where the Wasm world stands. */
  takeOver(): void;
}

export function createBaseline(world: World, jets: Jet[], lifetime: number): Baseline {
  const { dt, gravity } = world;
  const source = world.groups.sparks;
  const { capacity, drag = 0, restitution = 0 } = source.get();
  const alive = new Uint8Array(capacity);
  const sparks = { x, y, vx, vy, prevX, prevY, alive, capacity, count: 0 };
  // The ring holds one lifetime of births, so a spark is overwritten just as it dies.
  const bornBy = (tick: number) => Math.floor((tick * dt * capacity) / lifetime);

  function emit(tick: number): void {
    for (let born = bornBy(tick - 1), end = bornBy(tick); born < end; born++) {
      const i = born % capacity;
      const jet = jets[born % jets.length];
      const angle = within(jet.angle);
      const speed = within(jet.speed);
      const early = dt * Math.random();
      vx[i] = speed * Math.cos(angle);
      vy[i] = speed * Math.sin(angle);
      x[i] = vx[i] * early;
      y[i] = vy[i] * early + 0.05;
      prevX[i] = 0;
      prevY[i] = 0.05;
      alive[i] = 1;
    }
    sparks.count = Math.min(bornBy(tick), capacity);
  }

  const baseline = {
    dt,
    tick: 0,
    groups: { sparks },
    colliderCount: world.colliderCount,
    colliderAt: (index: number) => world.colliderAt(index),
    takeOver(): void {
      for (const view of ['x', 'y', 'vx', 'vy', 'alive'] as const) sparks[view].set(source[view]);
      sparks.count = Math.min(bornBy(world.tick), capacity);
      baseline.tick = world.tick;
    },
    step(): void {
      integrate(sparks.count, dt, gravity[1] * dt, 1 / (1 + drag * dt), restitution);
      emit(++baseline.tick);
    },
    dispose(): void {},
  };
  return baseline;
}
