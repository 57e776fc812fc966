// Most hits are on one still plane or track, with nothing else near. These are answered a vector at
// a time. Any particle that turns out to need more is left as it was, for `travel`.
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
  shareBits,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { frameAt, frames } from './frames';
import { Piece, PieceKind } from './pieces';
import { after, bounce, hitsFlat, overlapOf, rub, SETTLING_TICKS } from './rebound';
import { COARSE, URGENCY } from './tolerance';
import { findTrack, gatherQuads, quad, shiftTrack, Track } from './track';

/** The most edges of a track that a step follows. */
const MAX_EDGES: i32 = 16;

/** The fraction of a move at which it leaves the edge whose ends are in `quad`. It may be NaN. */
function exitOf(track: Track, x: v128, y: v128, pace: v128): v128 {
  const isOnward = less(zero(), pace);
  const gateX = minus(choose(isOnward, quad.c, quad.a), x);
  const gateY = minus(choose(isOnward, quad.d, quad.b), y);
  const exit = most(over(dot(gateX, gateY, track.tx, track.ty), pace), zero());
  return or(exit, v128.not(and(track.follows, less(zero(), magnitude(pace)))));
}

/**
 * Collides some lanes of the vector at `i`. Returns a bit for each that is left for `travel` and,
 * four bits up, for each that hit.
 */
export function glance(batch: Batch, i: i32, lanes: v128, track: Track, reports: bool): i32 {
  let x = get(batch.fromX, i);
  let y = get(batch.fromY, i);
  let dx = minus(get(batch.x, i), x);
  let dy = minus(get(batch.y, i), y);
  let vx = get(batch.vx, i);
  let vy = get(batch.vy, i);
  const step = get(batch.steps, i);
  const blurX = times(plus(magnitude(x), magnitude(dx)), splat(COARSE));
  const blurY = times(plus(magnitude(y), magnitude(dy)), splat(COARSE));
  const blur = plus(blurX, blurY);
  const radius = get(batch.radius, i);
  // No hit lengthens the move by more than `slack`, so nothing beyond `reach` matters.
  const slack = plus(times(radius, splat(0.125)), plus(blur, blur));
  const reach = plus(plus(root(dot(dx, dy, dx, dy)), radius), plus(slack, slack));

  let unsure = zero();
  let moving = zero();
  if (frames.edged & batch.groups) {
    for (let f = 1; f < frames.count; f++) {
      const frame = frameAt(f);
      if (!(frame.root && frame.groups & batch.groups)) continue;
      const offX = minus(x, splat(frame.centerX));
      const offY = minus(y, splat(frame.centerY));
      const range = plus(reach, splat(frame.range));
      unsure = or(unsure, atMost(dot(offX, offY, offX, offY), times(range, range)));
    }
    if (frameAt(0).root) {
      findTrack(track, frameAt(0), lanes, x, y, reach, less(radius, blur), get(batch.groupBits, i));
      unsure = or(unsure, track.crowded);
      moving = track.follows;
    }
  }
  const follows = moving;
  let nx = zero();
  let ny = zero();
  let level = zero();
  let restitution = and(track.restitution, follows);
  let friction = and(track.friction, follows);
  for (let entry = frameAt(0).first; entry < frameAt(0).bounded; entry += 4) {
    const plane = load<usize>(entry);
    if (changetype<Piece>(plane).kind !== PieceKind.plane) continue;
    const planeX = v128.load_splat<Real>(plane, offsetof<Piece>('nx'));
    const planeY = v128.load_splat<Real>(plane, offsetof<Piece>('ny'));
    const offset = v128.load_splat<Real>(plane, offsetof<Piece>('offset'));
    const meets = shareBits(
      get(batch.groupBits, i),
      v128.load_splat<Real>(plane, offsetof<Piece>('groups')),
    );
    const isNear = and(atMost(minus(dot(x, y, planeX, planeY), offset), reach), meets);
    unsure = or(unsure, and(isNear, moving));
    moving = or(moving, isNear);
    nx = or(nx, and(isNear, planeX));
    ny = or(ny, and(isNear, planeY));
    level = or(level, and(isNear, offset));
    restitution = choose(
      isNear,
      v128.load_splat<Real>(plane, offsetof<Piece>('restitution')),
      restitution,
    );
    friction = choose(isNear, v128.load_splat<Real>(plane, offsetof<Piece>('friction')), friction);
  }
  unsure = and(unsure, lanes);
  moving = unless(unsure, and(moving, lanes));
  if (!any(moving)) return bitsOf(unsure);

  restitution = choose(less(restitution, zero()), get(batch.restitution, i), restitution);
  friction = choose(less(friction, zero()), get(batch.friction, i), friction);
  const tolerance = choose(follows, blur, dot(blurX, blurY, magnitude(nx), magnitude(ny)));
  const thickness = most(radius, plus(tolerance, tolerance));
  const lag = batch.lags ? times(step, splat(0.5)) : zero();
  const dt = splat(world.dt);
  let ax = batch.uniform ? splat(world.gravityX) : get(batch.ax, i);
  let ay = batch.uniform ? splat(world.gravityY) : get(batch.ay, i);
  if (batch.oldVx) {
    ax = over(minus(vx, get(batch.oldVx, i)), step);
    ay = over(minus(vy, get(batch.oldVy, i)), step);
  }
  const pressedX = plus(vx, times(ax, dt));
  const pressedY = plus(vy, times(ay, dt));
  const edges = changetype<usize>(track);
  const isTracked = any(follows);
  let side = zero();
  let touched = zero();
  let lastNx = zero();
  let lastNy = zero();
  let pace = zero();
  let exit = i32x4.splat(-1);
  let urgency = times(step, splat(URGENCY));
  const settling = times(dt, splat(SETTLING_TICKS));
  const one = splat(1);
  let count = 0;
  do {
    if (isTracked) {
      inline.always(gatherQuads(edges, offsetof<Piece>('nx')));
      if (!count) side = and(minus(dot(x, y, quad.a, quad.b), quad.c), quad.d);
      nx = choose(follows, v128.xor(quad.a, side), nx);
      ny = choose(follows, v128.xor(quad.b, side), ny);
      level = choose(follows, v128.xor(quad.c, side), level);
      inline.always(gatherQuads(edges, offsetof<Piece>('startX')));
      pace = dot(dx, dy, track.tx, track.ty);
      exit = inline.always(exitOf(track, x, y, pace));
    }
    const height = minus(dot(x, y, nx, ny), level);
    // So near an edge's line, only f64 can tell the side.
    let doubt = and(follows, less(height, tolerance));
    const gap = minus(height, thickness);
    const across = dot(dx, dy, nx, ny);
    const outward = dot(vx, vy, nx, ny);
    const urge = times(outward, urgency);
    let fraction = and(over(gap, minus(zero(), across)), less(tolerance, gap));
    const hits = and(
      unless(less(exit, fraction), moving),
      hitsFlat(gap, plus(gap, across), urge, tolerance),
    );
    if (any(hits)) {
      fraction = and(fraction, hits);
      x = plus(x, times(dx, fraction));
      y = plus(y, times(dy, fraction));
      const left = minus(one, fraction);
      const rise = times(across, left);
      const overlap = overlapOf(gap, tolerance);
      const press = negate(dot(ax, ay, nx, ny));
      const restSpeed = most(zero(), times(press, settling));
      inline.always(bounce(outward, rise, overlap, press, restSpeed, restitution, step, lag));
      let slip = minus(times(vx, ny), times(vy, nx));
      let slide = times(minus(times(dx, ny), times(dy, nx)), left);
      if (any(and(friction, hits))) {
        rub(outward, slip, slide, friction, blur);
        slip = minus(slip, after.braking);
        slide = minus(slide, after.shortfall);
      }
      // A second edge may make a corner that holds the particle.
      const opening = minus(times(ny, lastNx), times(nx, lastNy));
      const isHeld = less(times(minus(times(pressedX, ny), times(pressedY, nx)), opening), zero());
      const isLong = v128.not(atMost(after.rise, plus(magnitude(rise), slack)));
      let odd = or(or(isHeld, isLong), less(one, restitution));
      if (reports) odd = or(odd, less(restSpeed, after.speed));
      doubt = or(doubt, and(hits, odd));
      touched = or(touched, hits);
      lastNx = choose(hits, nx, lastNx);
      lastNy = choose(hits, ny, lastNy);
      dx = choose(hits, dot(after.rise, slide, nx, ny), dx);
      dy = choose(hits, minus(times(after.rise, ny), times(slide, nx)), dy);
      vx = choose(hits, dot(after.outward, slip, nx, ny), vx);
      vy = choose(hits, minus(times(after.outward, ny), times(slip, nx)), vy);
      // Rounding in what is left of the velocity must not pass for another hit.
      urgency = unless(hits, urgency);
      if (isTracked) {
        pace = dot(dx, dy, track.tx, track.ty);
        exit = inline.always(exitOf(track, x, y, pace));
      }
    }
    unsure = or(unsure, and(moving, doubt));
    if (!isTracked) break;
    moving = and(unless(unsure, moving), less(exit, one));
    exit = and(exit, moving);
    x = plus(x, times(dx, exit));
    y = plus(y, times(dy, exit));
    dx = minus(dx, times(dx, exit));
    dy = minus(dy, times(dy, exit));
    const onward = less(zero(), pace);
    shiftTrack(track, and(moving, onward), unless(onward, moving));
    if (++count === MAX_EDGES) {
      unsure = or(unsure, moving);
      break;
    }
  } while (any(moving));

  x = plus(x, dx);
  y = plus(y, dy);
  const sum = plus(plus(x, y), plus(vx, vy));
  unsure = or(unsure, unless(less(magnitude(sum), splat(Infinity)), lanes));
  touched = unless(unsure, touched);
  put(batch.x, i, choose(touched, x, get(batch.x, i)));
  put(batch.y, i, choose(touched, y, get(batch.y, i)));
  put(batch.vx, i, choose(touched, vx, get(batch.vx, i)));
  put(batch.vy, i, choose(touched, vy, get(batch.vy, i)));
  return bitsOf(unsure) | (bitsOf(touched) << 4);
}
