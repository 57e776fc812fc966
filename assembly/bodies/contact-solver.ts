// Contacts between bodies, and with colliders, a vector at a time. A manifold's two points are solved
// together, exactly. They lie on one tangent, so one row of friction serves both.
import { RESTING_TICKS } from '../constants';
import { coulomb, rebound } from '../material';
import {
  and,
  any,
  bitsOf,
  choose,
  dot,
  least,
  less,
  minus,
  most,
  negate,
  or,
  over,
  plus,
  root,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import {
  backPairs,
  firsts,
  frontPairs,
  gatherAt,
  gatherQuads,
  quadPart,
  scatterQuads,
  seconds,
} from '../math/rows';
import { gravityStrength, world } from '../memory/world';
import { ofThisThread, PerThread, reservePerThread } from '../per-thread';
import { solver } from '../solver-arrays';
import { Pair } from './contact';
import { CONSTRAINT_BYTES, Constraint, forEachColour, forEachConstraint, graph } from './graph';
import { DELTA, forgetChanges, keepWarmStart, MARK, Motion } from './motion';
import { biasRateOf, massScaleOf } from './softness';
import {
  COLLIDER_FREQUENCY,
  CONTACT_DAMPING_RATIO,
  CONTACT_FREQUENCY,
  CONTACT_SLOP,
  LEAST_APPROACH,
  LEAST_DETERMINANT,
  MAX_IMPACT_SWEEPS,
  PUSH_OUT_SPEED,
  WARM_GROWTH,
} from './tolerances';

const scratch = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutContactSolver(): void {
  // For `forget`: a vector of addresses, and four of marks.
  reservePerThread(scratch, 80);
}

const B: usize = offsetof<Constraint>('b');

function inverse(value: v128): v128 {
  return and(over(splat(1), value), less(zero(), value));
}

/** A slower approach is a contact settling, and no impact. */
function restSpeedOf(c: Constraint): v128 {
  const rounding = times(c.maxPush, splat(LEAST_APPROACH / PUSH_OUT_SPEED));
  return plus(splat(RESTING_TICKS * world.dt * gravityStrength()), rounding);
}

/** A bit for each lane that is about to be an impact, or is coming out of one. Call once the contacts are prepared. */
export function impactsOf(c: Constraint): i32 {
  const parting = and(less(least(c.start1, c.start2), zero()), negate(c.approach));
  return bitsOf(less(restSpeedOf(c), most(c.approach, parting)));
}

/** The speed at which each lane is pushed out, beyond what bears its load. Call once the contacts are prepared. */
export function pushOutOf(c: Constraint): v128 {
  const bias = times(c.biasRate, negate(least(c.start1, c.start2)));
  return most(zero(), least(c.maxPush, minus(bias, times(c.give, plus(c.impulse1, c.impulse2)))));
}

function gatherPairs(next: usize): void {
  const pairs = next + offsetof<Constraint>('pair');
  inline.always(gatherQuads(pairs, offsetof<Pair>('nx'), next + offsetof<Constraint>('nx')));
  inline.always(gatherQuads(pairs, offsetof<Pair>('arm1A'), next + offsetof<Constraint>('arm1A')));
  inline.always(
    gatherQuads(pairs, offsetof<Pair>('separation1'), next + offsetof<Constraint>('start1')),
  );
  inline.always(
    gatherQuads(pairs, offsetof<Pair>('impulse1'), next + offsetof<Constraint>('impulse1')),
  );
  inline.always(
    gatherQuads(pairs, offsetof<Pair>('restitution'), next + offsetof<Constraint>('restitution')),
  );
}

function prepareRun(next: usize, end: usize): void {
  const h = splat(solver.h);
  const pushRate = splat(PUSH_OUT_SPEED / world.dt);
  const biasRate = splat(biasRateOf(CONTACT_FREQUENCY, CONTACT_DAMPING_RATIO));
  const massScale = splat(massScaleOf(CONTACT_FREQUENCY, CONTACT_DAMPING_RATIO));
  const fixedBiasRate = splat(biasRateOf(COLLIDER_FREQUENCY, CONTACT_DAMPING_RATIO));
  const fixedMassScale = splat(massScaleOf(COLLIDER_FREQUENCY, CONTACT_DAMPING_RATIO));
  do {
    inline.always(gatherPairs(next));
    const c = changetype<Constraint>(next);
    const massA = inline.always(gatherAt(next, offsetof<Motion>('inverseMass')));
    const mass = plus(massA, inline.always(gatherAt(next + B, offsetof<Motion>('inverseMass'))));
    const iA = inline.always(gatherAt(next, offsetof<Motion>('inverseInertia')));
    const iB = inline.always(gatherAt(next + B, offsetof<Motion>('inverseInertia')));
    const turn1A = times(iA, c.arm1A);
    const turn1B = times(iB, c.arm1B);
    const k11 = plus(mass, dot(turn1A, turn1B, c.arm1A, c.arm1B));
    const k12 = plus(mass, dot(turn1A, turn1B, c.arm2A, c.arm2B));
    const k22 = plus(mass, dot(times(iA, c.arm2A), times(iB, c.arm2B), c.arm2A, c.arm2B));
    const mass1 = inverse(k11);
    const ratio = times(k12, mass1);
    // The determinant over K₁₁, which neither overflows nor vanishes whatever the unit of mass.
    const reduced = minus(k22, times(k12, ratio));
    const block2 = and(
      over(splat(1), reduced),
      less(times(k22, splat(LEAST_DETERMINANT)), reduced),
    );
    c.inverseInertiaA = iA;
    c.inverseInertiaB = iB;
    c.mass1 = mass1;
    c.mass2 = inverse(k22);
    c.coupling = k12;
    c.block1 = negate(times(ratio, block2));
    c.block2 = block2;
    c.tangentMass = inverse(
      plus(
        mass,
        dot(times(iA, c.tangentArmA), times(iB, c.tangentArmB), c.tangentArmA, c.tangentArmB),
      ),
    );
    c.separation1 = c.start1;
    c.separation2 = c.start2;
    c.impulse1 = times(c.impulse1, h);
    c.impulse2 = times(c.impulse2, h);
    c.tangentImpulse = times(c.tangentImpulse, h);
    c.totalImpulse = zero();
    c.maxPush = times(c.maxPush, pushRate);
    c.warmRoom = times(mass1, restSpeedOf(c));
    c.warmLimit = plus(times(plus(c.impulse1, c.impulse2), splat(WARM_GROWTH)), c.warmRoom);
    const isMobile = less(zero(), massA);
    const scale = choose(isMobile, massScale, fixedMassScale);
    c.massScale = scale;
    c.biasRate = choose(isMobile, biasRate, fixedBiasRate);
    c.give = times(minus(over(splat(1), scale), splat(1)), most(k11, k22));
    next += CONSTRAINT_BYTES;
  } while (next < end);
}

export function prepareContacts(): void {
  forEachConstraint(prepareRun);
}

export enum Pass {
  warmStart,
  /** Bounces the contacts that would close in this substep. Each impact loses energy or keeps it. */
  impact,
  /** Pushes overlaps out, softly. */
  solve,
  /** Takes away the velocity that did so. */
  relax,
}

/** A bool: whether the last sweep had an impact. Threads that race to set it write the same. */
const anyImpact = memory.data(1);

/**
 * The two-point problem: impulses that are not negative, and that make up each point's lack of speed
 * if they are positive. This is the second's change if both push, kept from going below none. One
 * round of Gauss–Seidel from there, `firstImpulse` and then `secondImpulse`, is exact in every case.
 */
function guessSecond(c: Constraint, old2: v128, lack1: v128, lack2: v128): v128 {
  return most(negate(old2), dot(c.block1, c.block2, lack1, lack2));
}

function nextImpulse(c: Constraint, mass: v128, old: v128, lack: v128, otherChange: v128): v128 {
  return most(zero(), plus(old, times(mass, minus(lack, times(c.coupling, otherChange)))));
}

/**
 * The speed at which a point that is `gap` short of the surface should leave, or 0 for no bounce.
 * It turns round where it is, with the speed that it would have on coming back there. A substep's
 * velocity is that of its middle.
 */
function reboundOf(c: Constraint, speed: v128, gap: v128, restSpeed: v128): v128 {
  const lag = times(c.press, splat(solver.h / 2));
  const fall = times(plus(c.press, c.press), gap);
  const start = plus(speed, lag);
  const approach = and(root(most(zero(), plus(times(start, start), fall))), less(start, zero()));
  const leaving = plus(
    rebound(approach, c.restitution, restSpeed),
    and(c.kick, less(restSpeed, approach)),
  );
  const squared = minus(times(leaving, leaving), fall);
  return and(most(zero(), minus(root(most(zero(), squared)), lag)), less(zero(), leaving));
}

/** The same for one gap, and one speed of the moment at which the substep begins. With no bounce it is −∞. */
export function reboundAt(c: Constraint, speed: f64, gap: f64): v128 {
  const lag = times(c.press, splat(solver.h / 2));
  const leaving = reboundOf(c, minus(splat(speed), lag), splat(gap), restSpeedOf(c));
  return choose(less(zero(), leaving), plus(leaving, lag), splat(-Infinity));
}

/** Takes an impulse out of the warm start of the motions whose addresses are at `motions`. */
function forget(motions: usize, x: v128, y: v128, moment: v128): void {
  const inverseMass = gatherAt(motions, offsetof<Motion>('inverseMass'));
  const inverseInertia = gatherAt(motions, offsetof<Motion>('inverseInertia'));
  // The fixed are written to the sink, whose address comes two vectors later.
  const marks = ofThisThread<usize>(scratch);
  gatherQuads(motions, MARK, marks + 16);
  v128.store(marks, i32x4.add(v128.load(motions, 32), i32x4.splat(<i32>MARK)));
  const markX = plus(v128.load(marks, 16), times(x, inverseMass));
  const markY = plus(v128.load(marks, 32), times(y, inverseMass));
  const markSpin = plus(v128.load(marks, 48), times(moment, inverseInertia));
  scatterQuads(marks, markX, markY, markSpin, inverseMass);
}

/** Takes all of a load that is over its limit out of the warm start, and returns the rest. */
function forgetExcess(c: Constraint, load: v128): v128 {
  const share = and(less(c.warmLimit, load), minus(splat(1), over(c.warmLimit, load)));
  const excess1 = times(c.impulse1, share);
  const excess2 = times(c.impulse2, share);
  const drag = times(c.tangentImpulse, share);
  const push = plus(excess1, excess2);
  c.impulse1 = minus(c.impulse1, excess1);
  c.impulse2 = minus(c.impulse2, excess2);
  c.tangentImpulse = minus(c.tangentImpulse, drag);
  const x = dot(c.nx, c.ny, push, drag);
  const y = minus(times(c.ny, push), times(c.nx, drag));
  const momentA = plus(dot(c.arm1A, c.arm2A, excess1, excess2), times(c.tangentArmA, drag));
  const momentB = plus(dot(c.arm1B, c.arm2B, excess1, excess2), times(c.tangentArmB, drag));
  forget(changetype<usize>(c), negate(x), negate(y), negate(momentA));
  forget(changetype<usize>(c) + B, x, y, momentB);
  return least(load, c.warmLimit);
}

/**
 * A load that has leapt is a landing, which will not come again. Applied once more as a warm start,
 * it would throw a stack back faster than two passes can undo.
 */
function limitWarmStart(c: Constraint, load: v128): void {
  if (any(less(c.warmLimit, load))) load = forgetExcess(c, load);
  c.warmLimit = plus(times(load, splat(WARM_GROWTH)), c.warmRoom);
}

/** Relaxing does this as it goes, unless unloading has yet to see the whole impulses. */
export function limitWarmStarts(): void {
  forEachColour((next: usize, end: usize): void => {
    for (; next < end; next += CONSTRAINT_BYTES) {
      const c = changetype<Constraint>(next);
      const load = plus(c.impulse1, c.impulse2);
      inline.always(limitWarmStart(c, load));
    }
  });
}

/** `pass` is a constant wherever this is inlined. */
function solveRun(next: usize, end: usize, pass: Pass): void {
  const rate = splat(1 / solver.h);
  const none = zero();
  do {
    const c = changetype<Constraint>(next);
    if (pass === Pass.impact && !any(less(none, plus(c.restitution, c.kick)))) {
      next += CONSTRAINT_BYTES;
      continue;
    }
    const nx = c.nx;
    const ny = c.ny;
    if (pass === Pass.relax) inline.always(measureSeparations(c));
    const a0 = quadPart(next, 0);
    const a1 = quadPart(next, 1);
    const a2 = quadPart(next, 2);
    const a3 = quadPart(next, 3);
    const vxA = firsts(frontPairs(a0, a1), frontPairs(a2, a3));
    const vyA = seconds(frontPairs(a0, a1), frontPairs(a2, a3));
    let spinA = firsts(backPairs(a0, a1), backPairs(a2, a3));
    const massA = seconds(backPairs(a0, a1), backPairs(a2, a3));
    const b0 = quadPart(next + B, 0);
    const b1 = quadPart(next + B, 1);
    const b2 = quadPart(next + B, 2);
    const b3 = quadPart(next + B, 3);
    const vxB = firsts(frontPairs(b0, b1), frontPairs(b2, b3));
    const vyB = seconds(frontPairs(b0, b1), frontPairs(b2, b3));
    let spinB = firsts(backPairs(b0, b1), backPairs(b2, b3));
    const massB = seconds(backPairs(b0, b1), backPairs(b2, b3));

    const vx = minus(vxB, vxA);
    const vy = minus(vyB, vyA);
    let change1 = c.impulse1;
    let change2 = c.impulse2;
    let load = none;
    if (pass !== Pass.warmStart) {
      let opening = dot(vx, vy, nx, ny);
      if (pass === Pass.impact) opening = minus(opening, times(c.press, splat(solver.h)));
      const speed1 = plus(opening, minus(times(c.arm1B, spinB), times(c.arm1A, spinA)));
      const speed2 = plus(opening, minus(times(c.arm2B, spinB), times(c.arm2A, spinA)));
      let gap1 = most(none, c.separation1);
      let gap2 = most(none, c.separation2);
      if (pass === Pass.relax) {
        // A point that bears a load has met, whatever gap the softness of the other leaves it.
        gap1 = unless(less(none, c.impulse1), gap1);
        gap2 = unless(less(none, c.impulse2), gap2);
      }
      let lack1 = negate(plus(speed1, times(gap1, rate)));
      let lack2 = negate(plus(speed2, times(gap2, rate)));
      const old1 = pass === Pass.impact ? none : c.impulse1;
      const old2 = pass === Pass.impact ? none : c.impulse2;
      let impulse1 = none;
      let impulse2 = none;
      if (pass === Pass.solve) {
        // The limit is on the speed that results, so it takes nothing from the load that can be borne.
        const limit = plus(c.maxPush, times(c.give, plus(old1, old2)));
        lack1 = plus(lack1, least(limit, times(c.biasRate, minus(gap1, c.separation1))));
        lack2 = plus(lack2, least(limit, times(c.biasRate, minus(gap2, c.separation2))));
      } else if (pass === Pass.impact) {
        const restSpeed = restSpeedOf(c);
        const leaving1 = reboundOf(c, speed1, gap1, restSpeed);
        const leaving2 = reboundOf(c, speed2, gap2, restSpeed);
        const bounces = or(less(none, least(lack1, leaving1)), less(none, least(lack2, leaving2)));
        if (!any(bounces)) {
          next += CONSTRAINT_BYTES;
          continue;
        }
        store<bool>(anyImpact, true);
        // A point that is within the slop of meeting too takes its part, so a flat landing stays flat.
        const slop = times(
          times(c.maxPush, rate),
          splat((-CONTACT_SLOP * world.dt) / PUSH_OUT_SPEED),
        );
        const joins1 = and(bounces, and(less(slop, lack1), less(speed1, none)));
        const joins2 = and(bounces, and(less(slop, lack2), less(speed2, none)));
        lack1 = minus(leaving1, speed1);
        lack2 = minus(leaving2, speed2);
        const guess = and(and(joins1, joins2), guessSecond(c, none, lack1, lack2));
        impulse1 = and(joins1, nextImpulse(c, c.mass1, none, lack1, guess));
        // Two points that are too close to solve as a block take turns, or the second would add energy.
        const waits = unless(less(none, c.block2), less(none, impulse1));
        impulse2 = and(unless(waits, joins2), nextImpulse(c, c.mass2, none, lack2, impulse1));
      }
      if (pass !== Pass.impact) {
        impulse1 = nextImpulse(c, c.mass1, old1, lack1, guessSecond(c, old2, lack1, lack2));
        impulse2 = nextImpulse(c, c.mass2, old2, lack2, minus(impulse1, old1));
      }
      if (pass === Pass.solve) {
        // The two were solved together, so both are soft once either has met.
        const scale = choose(less(none, least(gap1, gap2)), splat(1), c.massScale);
        impulse1 = times(impulse1, scale);
        impulse2 = times(impulse2, scale);
      } else if (pass === Pass.relax) {
        // A pair that is yet to meet keeps its speed for the next substep's impact.
        const isIdle = less(none, least(gap1, gap2));
        impulse1 = unless(isIdle, impulse1);
        impulse2 = unless(isIdle, impulse2);
      }
      load = plus(impulse1, impulse2);
      change1 = minus(impulse1, old1);
      change2 = minus(impulse2, old2);
      if (pass !== Pass.solve) c.totalImpulse = plus(c.totalImpulse, load);
      if (pass !== Pass.impact) {
        c.impulse1 = impulse1;
        c.impulse2 = impulse2;
      }
    }
    spinA = minus(spinA, times(c.inverseInertiaA, dot(c.arm1A, c.arm2A, change1, change2)));
    spinB = plus(spinB, times(c.inverseInertiaB, dot(c.arm1B, c.arm2B, change1, change2)));

    let drag = c.tangentImpulse;
    if (pass !== Pass.warmStart) {
      const rolling = minus(times(c.tangentArmB, spinB), times(c.tangentArmA, spinA));
      const slip = plus(minus(minus(times(vx, ny), times(vy, nx)), c.surfaceSpeed), rolling);
      const old = pass === Pass.impact ? none : drag;
      const impulse = coulomb(minus(old, times(slip, c.tangentMass)), c.friction, load);
      if (pass !== Pass.impact) c.tangentImpulse = impulse;
      drag = minus(impulse, old);
    }
    spinA = minus(spinA, times(times(c.inverseInertiaA, c.tangentArmA), drag));
    spinB = plus(spinB, times(times(c.inverseInertiaB, c.tangentArmB), drag));

    const push = plus(change1, change2);
    const x = dot(nx, ny, push, drag);
    const y = minus(times(ny, push), times(nx, drag));
    const newVxA = minus(vxA, times(massA, x));
    const newVyA = minus(vyA, times(massA, y));
    inline.always(scatterQuads(next + offsetof<Constraint>('toA'), newVxA, newVyA, spinA, massA));
    const newVxB = plus(vxB, times(massB, x));
    const newVyB = plus(vyB, times(massB, y));
    inline.always(scatterQuads(next + offsetof<Constraint>('toB'), newVxB, newVyB, spinB, massB));
    if (pass === Pass.relax && !graph.isUnloaded) inline.always(limitWarmStart(c, load));
    next += CONSTRAINT_BYTES;
  } while (next < end);
}

/** The separations, to first order in how far the bodies have come. That is exact for a wheel. */
export function measureSeparations(c: Constraint): void {
  const next = changetype<usize>(c);
  const a0 = quadPart(next, 0, DELTA);
  const a1 = quadPart(next, 1, DELTA);
  const a2 = quadPart(next, 2, DELTA);
  const a3 = quadPart(next, 3, DELTA);
  const b0 = quadPart(next + B, 0, DELTA);
  const b1 = quadPart(next + B, 1, DELTA);
  const b2 = quadPart(next + B, 2, DELTA);
  const b3 = quadPart(next + B, 3, DELTA);
  const near = minus(frontPairs(b0, b1), frontPairs(a0, a1));
  const far = minus(frontPairs(b2, b3), frontPairs(a2, a3));
  const opening = dot(firsts(near, far), seconds(near, far), c.nx, c.ny);
  const turnA = firsts(backPairs(a0, a1), backPairs(a2, a3));
  const turnB = firsts(backPairs(b0, b1), backPairs(b2, b3));
  c.separation1 = plus(
    plus(c.start1, opening),
    minus(times(c.arm1B, turnB), times(c.arm1A, turnA)),
  );
  c.separation2 = plus(
    plus(c.start2, opening),
    minus(times(c.arm2B, turnB), times(c.arm2A, turnA)),
  );
}

/** Call in the first substep. Later ones are warm started as velocities are integrated. */
export function warmStartContacts(): void {
  forEachColour((first: usize, end: usize): void =>
    inline.always(solveRun(first, end, Pass.warmStart)),
  );
  keepWarmStart();
}

/** Call before a substep's forces and warm start, which would lend an impact speed that is then taken back. */
export function solveImpacts(): void {
  if (!graph.isBouncy) return;
  keepWarmStart();
  for (let sweep = 0; sweep < MAX_IMPACT_SWEEPS; sweep++) {
    store<bool>(anyImpact, false);
    forEachColour((first: usize, end: usize): void =>
      inline.always(solveRun(first, end, Pass.impact)),
    );
    if (!load<bool>(anyImpact)) return;
    forgetChanges();
  }
}

export function solveContacts(): void {
  forEachColour((first: usize, end: usize): void =>
    inline.always(solveRun(first, end, Pass.solve)),
  );
}

export function relaxContacts(): void {
  forEachColour((first: usize, end: usize): void =>
    inline.always(solveRun(first, end, Pass.relax)),
  );
}
