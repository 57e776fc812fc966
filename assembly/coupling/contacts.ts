// The solver's particles against the bodies, in each substep. A particle may close its gap and no
// more, and the body takes the opposite impulse at once, so momentum is kept whatever the order.
// The lanes of a vector share the body's mass among them, and the vectors take their turns.
import { awakeAt, Body, bodies } from '../bodies/body';
import { Strike } from '../bodies/direct/impacts';
import { strikeIsland } from '../bodies/direct/index';
import { Motion, motionOf, pushMotion, stillMotion } from '../bodies/motion';
import { bodyOf } from '../bodies/part';
import { RESTING_TICKS } from '../constants';
import { RESTING_SUBSTEPS } from '../contacts/tolerances';
import { constraints } from '../links/constraints';
import { noteJumps } from '../links/misfit';
import { coulomb, mix, mixWithFluid, rebound } from '../material';
import {
  and,
  any,
  bitsOf,
  choose,
  dot,
  fromBits,
  get,
  laneOf,
  least,
  less,
  minus,
  most,
  mostLane,
  negate,
  or,
  over,
  plus,
  put,
  read,
  shareBits,
  splat,
  sumOfLanes,
  times,
  unless,
  zero,
} from '../math/lanes';
import { gravityStrength, world } from '../memory/world';
import { groupOf, solver } from '../solver-arrays';
import { noteLoad } from '../substeps';
import { Candidate, candidateAt, candidates, surface } from './candidates';
import { reportParticleHit, reportsHits } from './report';
import { measureSurface } from './surface';
import {
  LEAST_GAP,
  MAX_RELEASE,
  SQUEEZE_SEED,
  SQUEEZE_STIFFNESS,
  SQUEEZE_STRAIN,
  STRIKER_MASS,
} from './tolerances';

function lanes(value: Real): v128 {
  return v128.splat<Real>(value);
}

function reportHits(body: Body, first: i32, bits: i32, approach: v128): void {
  for (; bits; bits &= bits - 1) {
    const lane = ctz(bits);
    const i = first + lane;
    if (!reportsHits(groupOf(i))) continue;
    reportParticleHit(
      groupOf(i),
      read<i32>(solver.slots, i),
      body.id,
      read<Real>(solver.x, i),
      read<Real>(solver.y, i),
      read<Real>(solver.vx, i),
      read<Real>(solver.vy, i),
      laneOf(surface.nx, lane),
      laneOf(surface.ny, lane),
      read<Real>(solver.radius, i),
      laneOf(approach, lane),
    );
  }
}

/** What is the same for every candidate of a substep, across the lanes. */
@unmanaged
class Substep {
  h: v128;
  rate: v128;
  restSpeed: v128;
  /** MAX_RELEASE, in radii a second. */
  release: v128;
}

const substep = changetype<Substep>(memory.data(offsetof<Substep>(), 16));

export function noteStartVelocities(): void {
  for (let k = 0; solver.count && k < bodies.awakeCount; k++) {
    const body = awakeAt(k);
    const motion = motionOf(body);
    body.startVx = motion.vx;
    body.startVy = motion.vy;
    body.startSpin = motion.spin;
  }
}

export function noteWarmStarts(): void {
  for (let k = 0; solver.count && k < bodies.awakeCount; k++) {
    const body = awakeAt(k);
    const motion = motionOf(body);
    body.warmVx = motion.vx - (<Real>body.startVx + motion.kickX) * motion.keepX;
    body.warmVy = motion.vy - (<Real>body.startVy + motion.kickY) * motion.keepY;
    body.warmSpin = motion.spin - (<Real>body.startSpin + motion.kickSpin) * motion.keepSpin;
  }
}

/** The speed of a body's surface along its normal, as the substep began. */
function startSpeedOf(body: Body, arm: v128): v128 {
  if (body.asleep) return zero();
  return plus(
    dot(splat(body.startVx), splat(body.startVy), surface.nx, surface.ny),
    times(splat(body.startSpin), arm),
  );
}

/**
 * How much of a surface's speed is only the pull of links, or the warm start of what holds its body: the
 * answer to the last substep's load, which is taken back if that load is gone.
 * It may stop a particle, and must not throw one.
 */
function warmSpeedOf(body: Body, gain: v128, arm: v128): v128 {
  if (body.asleep) return zero();
  const warm = plus(
    dot(splat(body.warmVx), splat(body.warmVy), surface.nx, surface.ny),
    times(splat(body.warmSpin), arm),
  );
  return most(zero(), least(warm, gain));
}

/** Only the tick's own thread uses it. */
const strike = changetype<Strike>(memory.data(offsetof<Strike>(), 8));

/** The impulse of a lane's bounce, if its particle is heavy and something holds the body. Otherwise −1. */
function strikeHeld(body: Body, first: i32, lane: i32, arm: v128, restitution: v128): f64 {
  const i = first + lane;
  strike.inverseMass = read<Real>(solver.inverseMass, i);
  const ratio = strike.inverseMass * body.mass;
  if (body.asleep || !(ratio > 0 && ratio * STRIKER_MASS <= 1)) return -1;
  strike.nx = laneOf(surface.nx, lane);
  strike.ny = laneOf(surface.ny, lane);
  strike.arm = laneOf(arm, lane);
  strike.speed = read<Real>(solver.vx, i) * strike.nx + read<Real>(solver.vy, i) * strike.ny;
  strike.restitution = laneOf(restitution, lane);
  return strikeIsland(body, strike);
}

/** Solves the lanes that have a bit in `bits`. In the last substep, returns how far the springs have given, in radii. */
function solveCandidate(candidate: Candidate, bits: i32, body: Body, motion: Motion): v128 {
  const i = candidate.first;
  const part = candidate.part;
  const h = substep.h;
  const fromX = get(solver.fromX, i);
  const fromY = get(solver.fromY, i);
  const armX = minus(minus(fromX, splat(body.positionX)), lanes(motion.dx));
  const armY = minus(minus(fromY, splat(body.positionY)), lanes(motion.dy));
  const cos = <Real>body.turnedCos;
  const sin = <Real>body.turnedSin;
  inline.always(measureSurface(surface, part, cos, sin, armX, armY));
  const nx = surface.nx;
  const ny = surface.ny;
  const radius = times(get(solver.radius, i), lanes(candidate.core));
  const gap = minus(surface.distance, radius);
  const arm = minus(times(armX, ny), times(armY, nx));
  const wallSpeed = plus(
    dot(lanes(motion.vx), lanes(motion.vy), nx, ny),
    times(lanes(motion.spin), arm),
  );
  const x = get(solver.x, i);
  const y = get(solver.y, i);
  const vx = get(solver.vx, i);
  const vy = get(solver.vy, i);
  const speed = minus(dot(vx, vy, nx, ny), wallSpeed);
  // Other contacts may have moved it with no speed, so the gap at the end is found from where it is.
  const endGap = minus(
    plus(gap, dot(minus(x, fromX), minus(y, fromY), nx, ny)),
    times(wallSpeed, h),
  );
  const touches = and(
    fromBits(bits),
    less(least(least(gap, endGap), plus(gap, times(speed, h))), zero()),
  );
  if (!any(touches)) return zero();

  const startSpeed = inline.always(startSpeedOf(body, arm));
  const warmSpeed = inline.always(warmSpeedOf(body, minus(wallSpeed, startSpeed), arm));
  const oldSpeed = dot(get(solver.oldVx, i), get(solver.oldVy, i), nx, ny);
  const approach = minus(minus(wallSpeed, warmSpeed), oldSpeed);
  const isFluid = shareBits(get(solver.groupBits, i), i32x4.splat(solver.fluids));
  const own = get(solver.restitution, i);
  const theirs = splat(body.restitution);
  const restitution = choose(isFluid, mixWithFluid(own, theirs), mix(own, theirs));
  const release = times(radius, substep.release);
  // Each substep ends with no overlap, so any that the next begins with is a squeeze. The first cannot tell.
  const isHeld = less(negate(release), approach);
  let squeeze = zero();
  if (solver.substep) {
    // A spring is compressed only by motion. A pin that a body was made on, or a drop that is found late, has none.
    const closed = times(
      plus(most(zero(), minus(startSpeed, oldSpeed)), times(release, splat(SQUEEZE_SEED))),
      h,
    );
    const deepest = least(radius, plus(splat(body.squeeze), and(isHeld, closed)));
    // One that is parting pushes nothing, but keeps what is left of its compression.
    const kept = and(touches, least(deepest, most(zero(), negate(gap))));
    squeeze = and(isHeld, kept);
    if (!body.asleep) body.nextSqueeze = max(body.nextSqueeze, <f32>mostLane(kept));
  }
  const spring = times(squeeze, splat(SQUEEZE_STIFFNESS));
  let wanted = times(minus(spring, most(zero(), gap)), substep.rate);
  let bounces = zero();
  let heldPush: f64 = -1;
  if (any(restitution)) {
    const closing = least(approach, negate(plus(speed, warmSpeed)));
    // To turn back a correction would make its error grow: a link's, which presses the particle, or
    // that of a spring which clamps the body against it.
    const press = times(minus(oldSpeed, plus(speed, wallSpeed)), splat(RESTING_SUBSTEPS));
    const clamp = and(
      less(gap, zero()),
      splat((2 * max<f64>(body.squeeze, body.nextSqueeze)) / solver.h),
    );
    const leaving = rebound(closing, restitution, most(substep.restSpeed, most(press, clamp)));
    bounces = less(zero(), leaving);
    wanted = choose(bounces, most(leaving, wanted), wanted);
    if (body.strikerMass && any(and(touches, bounces)))
      heldPush = strikeHeld(body, i, ctz(bits), arm, over(leaving, negate(speed)));
  }
  const lack = and(touches, most(zero(), minus(wanted, speed)));

  const sharers = splat(<f64>popcnt(bitsOf(touches)));
  const bodyMass = times(lanes(motion.inverseMass), sharers);
  const bodyInertia = times(lanes(motion.inverseInertia), sharers);
  const ownMass = get(solver.inverseMass, i);
  const inverseMass = plus(plus(ownMass, bodyMass), times(bodyInertia, times(arm, arm)));
  const moves = and(touches, less(zero(), inverseMass));
  const mass = and(moves, over(splat(1), inverseMass));
  // However it is held, a body does no more to a particle than an immovable one would.
  const realLack = most(zero(), minus(lack, warmSpeed));
  const mostPush = over(realLack, ownMass);
  // Once they part, to go on answering the warm start would throw the body with its last load.
  const freePush = times(choose(unless(bounces, isHeld), lack, realLack), mass);
  let push = choose(less(mostPush, freePush), mostPush, freePush);
  if (heldPush >= 0) push = and(touches, splat(heldPush));

  // Along the tangent (ny, −nx). A grain that cannot roll takes friction at its centre.
  const rolling = solver.rolls ? and(get(solver.rolling, i), touches) : zero();
  const rim = and(less(zero(), rolling), radius);
  const tangentArm = minus(rim, dot(armX, armY, nx, ny));
  const slipX = minus(vx, lanes(motion.vx));
  const slipY = minus(vy, lanes(motion.vy));
  // Friction follows the push, which turns the body. Found from the slip before that, it could add energy.
  const spin = minus(lanes(motion.spin), times(times(push, arm), bodyInertia));
  let slip = minus(minus(times(slipX, ny), times(slipY, nx)), times(spin, tangentArm));
  if (solver.rolls) slip = plus(slip, times(rim, get(solver.spin, i)));
  const tangentMass = plus(
    plus(plus(ownMass, times(ownMass, rolling)), bodyMass),
    times(bodyInertia, times(tangentArm, tangentArm)),
  );
  // Water presses on a hull, and does not grip it.
  const friction = unless(isFluid, mix(get(solver.friction, i), splat(body.friction)));
  const drag = and(moves, inline.always(coulomb(over(negate(slip), tangentMass), friction, push)));

  const impulseX = and(moves, dot(nx, ny, push, drag));
  const impulseY = and(moves, minus(times(ny, push), times(nx, drag)));
  const moment = and(moves, dot(arm, tangentArm, push, drag));
  const lift = and(less(zero(), ownMass), most(zero(), negate(plus(endGap, times(lack, h)))));
  if (constraints.vectorCount) noteJumps(i, and(moves, lift));
  const kickX = times(impulseX, ownMass);
  const kickY = times(impulseY, ownMass);
  put(solver.vx, i, choose(moves, plus(vx, kickX), vx));
  put(solver.vy, i, choose(moves, plus(vy, kickY), vy));
  put(solver.x, i, choose(moves, plus(x, dot(kickX, lift, h, nx)), x));
  put(solver.y, i, choose(moves, plus(y, dot(kickY, lift, h, ny)), y));
  if (solver.rolls) {
    const turn = over(times(times(drag, ownMass), rolling), radius);
    put(solver.spin, i, plus(get(solver.spin, i), and(less(zero(), rolling), turn)));
  }
  if (!body.asleep) {
    body.isHeld = true;
    pushMotion(motion, -sumOfLanes(impulseX), -sumOfLanes(impulseY), -sumOfLanes(moment));
  }
  if (solver.reportsContacts) {
    const isImpact = and(less(zero(), push), less(plus(substep.restSpeed, release), approach));
    // One that meets the surface as this substep ends loses the rest of its speed in the next.
    const isApart = less(times(radius, splat(LEAST_GAP)), gap);
    reportHits(body, i, bitsOf(and(isImpact, or(isApart, bounces))), approach);
  }
  if (solver.substep + 1 < world.substeps) return zero();
  // Fluid that is caught slides out, and needs no stiffer spring.
  const isLoad = unless(isFluid, less(zero(), squeeze));
  return and(isLoad, over(least(squeeze, times(push, times(ownMass, h))), radius));
}

export function solveParticleContacts(): void {
  substep.h = splat(solver.h);
  substep.rate = splat(1 / solver.h);
  substep.restSpeed = splat(RESTING_TICKS * world.dt * gravityStrength());
  substep.release = splat(MAX_RELEASE / world.dt);
  let strain = zero();
  for (let k = 0; k < candidates.count; k++) {
    const candidate = candidateAt(k);
    const body = bodyOf(candidate.part);
    const motion = body.asleep ? stillMotion() : motionOf(body);
    let left = candidate.lanes;
    do {
      // Those that bounce off a held body need it to themselves.
      const bits = body.strikerMass ? left & -left : left;
      strain = most(strain, inline.always(solveCandidate(candidate, bits, body, motion)));
      left ^= bits;
    } while (left);
  }
  noteLoad(mostLane(strain) / SQUEEZE_STRAIN);
}

/** Call in each substep but the first, which has no springs. */
export function keepSqueezes(): void {
  for (let k = 0; k < bodies.awakeCount; k++) {
    awakeAt(k).squeeze = awakeAt(k).nextSqueeze;
    awakeAt(k).nextSqueeze = 0;
  }
}
