// The SIMD narrow phase. Most hits are on one still plane or run of edges, with nothing else near,
// and these are answered a vector at a time. Any particle that turns out to need more is left as it
// was, for advance.ts.
import { Batch } from '../batch';
import {
  and,
  any,
  atMost,
  bitsOf,
  choose,
  dot,
  get,
  less,
  magnitude,
  minus,
  most,
  negate,
  or,
  over,
  plus,
  put,
  root,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { exitFraction, openEdgeRun, readEnds, readLines, shiftEdges } from './edge-run';
import { approachOf, openImpulse, solveFriction, solveNormal, solveRolling } from './impulse';
import { findSurfaces, openSurfaceLanes } from './surface-lanes';
import {
  LANE_SLACK,
  MAX_RUN_EDGES,
  POSITION_ERROR,
  SETTLING_TICKS,
  VELOCITY_SENSITIVITY,
} from './tolerances';

/** Each entry point collides some lanes of the vector at `i`. In its result, the bits of the lanes that are left, and the shift of those that hit. */
export const LEFT_LANES: i32 = 15;
export const HIT_SHIFT: i32 = 4;

/** Whether a path hits a flat surface, by the rule of time-of-impact.ts. `drift` is outward. */
function hitsFlat(gap: v128, endGap: v128, drift: v128, tolerance: v128): v128 {
  const limit = minus(zero(), tolerance);
  return or(less(endGap, limit), and(atMost(gap, tolerance), less(drift, limit)));
}

/** The overlap to undo. One that rounding may have made is left, so that rest keeps its very bits. */
function overlapOf(gap: v128, tolerance: v128): v128 {
  const overlap = minus(zero(), gap);
  return and(overlap, less(tolerance, plus(overlap, overlap)));
}

/** `edged` is a constant wherever this is inlined: whether the batch may meet anything but planes. */
function advanceLanes(batch: Batch, i: i32, lanes: v128, edged: bool): i32 {
  let x = get(batch.fromX, i);
  let y = get(batch.fromY, i);
  let dx = minus(get(batch.x, i), x);
  let dy = minus(get(batch.y, i), y);
  const roundingX = times(plus(magnitude(x), magnitude(dx)), splat(POSITION_ERROR));
  const roundingY = times(plus(magnitude(y), magnitude(dy)), splat(POSITION_ERROR));
  const rounding = plus(roundingX, roundingY);
  const radius = get(batch.radius, i);
  // No hit lengthens the move by more than `slack`, so nothing beyond `reach` matters.
  const slack = plus(times(radius, splat(LANE_SLACK)), plus(rounding, rounding));
  const reach = plus(plus(root(dot(dx, dy, dx, dy)), radius), plus(slack, slack));
  const surface = openSurfaceLanes();
  const run = openEdgeRun();
  inline.always(findSurfaces(surface, run, batch, i, lanes, reach, less(radius, rounding), edged));
  let left = surface.crowded;
  let moving = surface.found;
  if (!any(moving)) return bitsOf(left);

  const impulse = openImpulse();
  const isRun = edged ? surface.isRun : zero();
  const hasRuns = edged && any(isRun);
  let nx = surface.nx;
  let ny = surface.ny;
  let offset = surface.offset;
  const tolerance = choose(
    isRun,
    rounding,
    dot(roundingX, roundingY, magnitude(nx), magnitude(ny)),
  );
  const thickness = most(radius, plus(tolerance, tolerance));
  const step = get(batch.steps, i);
  const lag = batch.lags ? times(step, splat(0.5)) : zero();
  const dt = splat(world.dt);
  const one = splat(1);
  let vx = get(batch.vx, i);
  let vy = get(batch.vy, i);
  let spin = batch.spin ? get(batch.spin, i) : zero();
  let ax = batch.uniform ? splat(world.gravityX) : get(batch.ax, i);
  let ay = batch.uniform ? splat(world.gravityY) : get(batch.ay, i);
  if (batch.oldVx) {
    ax = over(minus(vx, get(batch.oldVx, i)), step);
    ay = over(minus(vy, get(batch.oldVy, i)), step);
  }
  const escapeX = plus(vx, times(ax, dt));
  const escapeY = plus(vy, times(ay, dt));
  let side = zero();
  let touched = zero();
  let lastNx = zero();
  let lastNy = zero();
  let pace = zero();
  let exit = i32x4.splat(-1);
  let timeLeft = step;
  let driftTime = times(step, splat(VELOCITY_SENSITIVITY));
  let edges = 0;
  do {
    if (hasRuns) {
      inline.always(readLines(run));
      if (!edges) side = and(minus(dot(x, y, run.nx, run.ny), run.offset), run.twoSided);
      nx = choose(isRun, v128.xor(run.nx, side), nx);
      ny = choose(isRun, v128.xor(run.ny, side), ny);
      offset = choose(isRun, v128.xor(run.offset, side), offset);
      inline.always(readEnds(run));
      pace = dot(dx, dy, run.tx, run.ty);
      exit = inline.always(exitFraction(run, x, y, pace));
    }

    // The time of impact.
    const height = minus(dot(x, y, nx, ny), offset);
    // So near an edge's line, only f64 can tell the side.
    let doubtful = and(isRun, less(height, tolerance));
    const gap = minus(height, thickness);
    const rise = dot(dx, dy, nx, ny);
    const normalSpeed = dot(vx, vy, nx, ny);
    let fraction = and(over(gap, minus(zero(), rise)), less(tolerance, gap));
    const hits = and(
      unless(less(exit, fraction), moving),
      hitsFlat(gap, plus(gap, rise), times(normalSpeed, driftTime), tolerance),
    );

    // The response.
    if (any(hits)) {
      fraction = and(fraction, hits);
      x = plus(x, times(dx, fraction));
      y = plus(y, times(dy, fraction));
      if (edged && batch.touchX) {
        surface.touchX = choose(hits, x, surface.touchX);
        surface.touchY = choose(hits, y, surface.touchY);
      }
      const rest = minus(one, fraction);
      timeLeft = times(timeLeft, rest);
      const normalMove = times(rise, rest);
      const press = negate(dot(ax, ay, nx, ny));
      const restSpeed = most(zero(), times(press, times(dt, splat(SETTLING_TICKS))));
      const overlap = overlapOf(gap, tolerance);
      const restitution = surface.restitution;
      inline.always(
        solveNormal(
          impulse,
          normalSpeed,
          normalMove,
          overlap,
          press,
          restSpeed,
          restitution,
          step,
          lag,
        ),
      );
      let tangentSpeed = minus(times(vx, ny), times(vy, nx));
      let tangentMove = times(minus(times(dx, ny), times(dy, nx)), rest);
      const friction = surface.friction;
      if (any(and(friction, hits)) || batch.spin) {
        const slip = minus(tangentSpeed, surface.surfaceSpeed);
        const slide = minus(tangentMove, times(surface.surfaceSpeed, timeLeft));
        solveFriction(impulse, slip, slide, friction, rounding);
        if (batch.spin) {
          const rolling = get(batch.rolling, i);
          const resistance = get(batch.rollingResistance, i);
          solveRolling(
            impulse,
            slip,
            slide,
            times(spin, radius),
            rolling,
            friction,
            resistance,
            timeLeft,
            rounding,
          );
          const turns = and(hits, less(zero(), rolling));
          spin = minus(spin, and(turns, over(impulse.lostRimSpeed, radius)));
        }
        tangentSpeed = minus(tangentSpeed, impulse.lostSpeed);
        tangentMove = minus(tangentMove, impulse.lostMove);
      }
      const isShort = atMost(impulse.normalMove, plus(magnitude(normalMove), slack));
      let isSimple = and(isShort, surface.isPlain);
      if (edged) {
        // A second edge may make a corner that holds the particle.
        const opening = minus(times(ny, lastNx), times(nx, lastNy));
        const leeway = minus(times(escapeX, ny), times(escapeY, nx));
        isSimple = unless(less(times(leeway, opening), zero()), isSimple);
      }
      if (batch.reportsImpacts) {
        const approach = inline.always(approachOf(normalSpeed, normalMove, press, lag));
        isSimple = unless(less(restSpeed, approach), isSimple);
      }
      doubtful = or(doubtful, unless(isSimple, hits));
      touched = or(touched, hits);
      lastNx = choose(hits, nx, lastNx);
      lastNy = choose(hits, ny, lastNy);
      dx = choose(hits, dot(impulse.normalMove, tangentMove, nx, ny), dx);
      dy = choose(hits, minus(times(impulse.normalMove, ny), times(tangentMove, nx)), dy);
      vx = choose(hits, dot(impulse.normalSpeed, tangentSpeed, nx, ny), vx);
      vy = choose(hits, minus(times(impulse.normalSpeed, ny), times(tangentSpeed, nx)), vy);
      // Rounding in what is left of the velocity must not pass for another hit.
      driftTime = unless(hits, driftTime);
      if (hasRuns) {
        pace = dot(dx, dy, run.tx, run.ty);
        exit = inline.always(exitFraction(run, x, y, pace));
      }
    }
    left = or(left, and(moving, doubtful));
    if (!hasRuns) break;

    // On to the next edge.
    moving = and(unless(left, moving), less(exit, one));
    exit = and(exit, moving);
    x = plus(x, times(dx, exit));
    y = plus(y, times(dy, exit));
    dx = minus(dx, times(dx, exit));
    dy = minus(dy, times(dy, exit));
    timeLeft = minus(timeLeft, times(timeLeft, exit));
    const onward = less(zero(), pace);
    shiftEdges(run, and(moving, onward), unless(onward, moving));
    if (++edges === MAX_RUN_EDGES) {
      left = or(left, moving);
      break;
    }
  } while (any(moving));

  x = plus(x, dx);
  y = plus(y, dy);
  const sum = plus(plus(x, y), plus(vx, vy));
  left = or(left, unless(less(magnitude(sum), splat(Infinity)), lanes));
  touched = unless(left, touched);
  put(batch.x, i, choose(touched, x, get(batch.x, i)));
  put(batch.y, i, choose(touched, y, get(batch.y, i)));
  put(batch.vx, i, choose(touched, vx, get(batch.vx, i)));
  put(batch.vy, i, choose(touched, vy, get(batch.vy, i)));
  if (batch.spin) put(batch.spin, i, choose(touched, spin, get(batch.spin, i)));
  return bitsOf(left) | (bitsOf(touched) << HIT_SHIFT);
}

export function advanceOnPlanes(batch: Batch, i: i32, lanes: v128): i32 {
  return inline.always(advanceLanes(batch, i, lanes, false));
}

export function advanceOnEdges(batch: Batch, i: i32, lanes: v128): i32 {
  return inline.always(advanceLanes(batch, i, lanes, true));
}
