// Most hits are on a still, flat surface with nothing else near. These are answered a vector at a
// time. Any particle that turns out to need more is left as it was, for `travel`.
import { Batch } from '../batch';
import {
  and,
  any,
  at,
  atMost,
  bitsOf,
  choose,
  dot,
  get,
  least,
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
import { Piece } from './pieces';
import { after, rebound, SETTLING_TICKS } from './rebound';
import { COARSE } from './tolerance';
import { findTrack, gatherQuads, quad, shiftTrack, Track } from './track';
import { firstWall, Wall, walls } from './walls';

/** Hits, and moves from one edge of a track to the next. */
const MAX_EVENTS: i32 = 24;

/** As `hit.order`, and infinite where there is no hit. */
function orderOf(gap: v128, closing: v128, urge: v128, tolerance: v128): v128 {
  const touches = atMost(gap, tolerance);
  const endGap = minus(gap, closing);
  const isHit = or(less(endGap, negate(tolerance)), and(touches, less(urge, negate(tolerance))));
  const order = choose(touches, least(zero(), endGap), over(gap, closing));
  return choose(isHit, order, splat(Infinity));
}

/** The lanes that may come to a mobile collider. */
function nearMobiles(groups: i32, x: v128, y: v128, reach: v128): v128 {
  let near = zero();
  for (let f = 1; f < frames.count; f++) {
    const frame = frameAt(f);
    if (!(frame.groups & groups)) continue;
    const dx = minus(x, splat(frame.x));
    const dy = minus(y, splat(frame.y));
    const range = plus(reach, splat(frame.range));
    near = or(near, atMost(dot(dx, dy, dx, dy), times(range, range)));
  }
  return near;
}

/**
 * Collides some lanes of the vector at `i`. `general` is a constant wherever this is inlined, and
 * false if the batch meets one plane and nothing else.
 */
function glance(
  batch: Batch,
  i: i32,
  lanes: v128,
  track: Track,
  reports: bool,
  general: bool,
): i32 {
  let x = get(batch.fromX, i);
  let y = get(batch.fromY, i);
  let dx = minus(get(batch.x, i), x);
  let dy = minus(get(batch.y, i), y);
  let vx = get(batch.vx, i);
  let vy = get(batch.vy, i);
  const radius = get(batch.radius, i);
  const step = get(batch.steps, i);
  const blurX = times(plus(magnitude(x), magnitude(dx)), splat(COARSE));
  const blurY = times(plus(magnitude(y), magnitude(dy)), splat(COARSE));
  const blur = plus(blurX, blurY);
  let ax = batch.uniform ? splat(world.gravityX) : get(batch.ax, i);
  let ay = batch.uniform ? splat(world.gravityY) : get(batch.ay, i);
  if (batch.oldVx) {
    ax = over(minus(vx, get(batch.oldVx, i)), step);
    ay = over(minus(vy, get(batch.oldVy, i)), step);
  }
  const dt = splat(world.dt);
  const pressedX = plus(vx, times(ax, dt));
  const pressedY = plus(vy, times(ay, dt));

  let unsure = zero();
  let follows = zero();
  if (general && (frames.edged & batch.groups) !== 0) {
    const thickness = most(radius, plus(blur, blur));
    const reach = plus(root(dot(dx, dy, dx, dy)), plus(thickness, thickness));
    unsure = and(lanes, nearMobiles(batch.groups, x, y, reach));
    if (frameAt(0).root) {
      findTrack(
        track,
        frameAt(0),
        lanes,
        x,
        y,
        reach,
        less(radius, blur),
        at<Real>(batch.groupBits, i),
      );
      unsure = or(unsure, track.crowded);
      follows = track.follows;
    }
  }
  let moving = unless(unsure, lanes);
  let touched = zero();
  let lastNx = zero();
  let lastNy = zero();
  // The first hit may be no more than a velocity that presses. Rounding must not pass for another.
  let urgency = times(step, splat(64));
  for (let events = 0; any(moving); events++) {
    let order = splat(Infinity);
    let exit = order;
    let nx = zero();
    let ny = zero();
    let gap = zero();
    let restitution = zero();
    let friction = zero();
    if (general && any(and(follows, moving))) {
      const edges = changetype<usize>(track);
      const pace = dot(dx, dy, track.tx, track.ty);
      inline.always(gatherQuads(edges, offsetof<Piece>('startX')));
      const isOnward = less(zero(), pace);
      const gateX = minus(choose(isOnward, quad.c, quad.a), x);
      const gateY = minus(choose(isOnward, quad.d, quad.b), y);
      const share = most(zero(), over(dot(gateX, gateY, track.tx, track.ty), pace));
      exit = choose(
        and(and(follows, less(zero(), magnitude(pace))), less(share, splat(1))),
        share,
        exit,
      );
      inline.always(gatherQuads(edges, offsetof<Piece>('nx')));
      nx = v128.xor(quad.a, track.side);
      ny = v128.xor(quad.b, track.side);
      const height = minus(dot(x, y, nx, ny), v128.xor(quad.c, track.side));
      // So near the line, only f64 can tell the side.
      unsure = or(unsure, and(and(follows, moving), less(height, blur)));
      gap = minus(height, most(radius, plus(blur, blur)));
      const urge = times(dot(vx, vy, nx, ny), urgency);
      order = choose(follows, orderOf(gap, negate(dot(dx, dy, nx, ny)), urge, blur), order);
      gap = and(gap, less(plus(gap, gap), negate(blur)));
      restitution = track.restitution;
      friction = track.friction;
    }
    for (let address = firstWall; !general || address < walls.end; address += offsetof<Wall>()) {
      const wall = changetype<Wall>(address);
      const tolerance = dot(blurX, blurY, magnitude(wall.nx), magnitude(wall.ny));
      const height = minus(dot(x, y, wall.nx, wall.ny), wall.offset);
      const clearance = minus(height, most(radius, plus(tolerance, tolerance)));
      const urge = times(dot(vx, vy, wall.nx, wall.ny), urgency);
      const own = orderOf(clearance, negate(dot(dx, dy, wall.nx, wall.ny)), urge, tolerance);
      const overlap = and(clearance, less(plus(clearance, clearance), negate(tolerance)));
      const isFirst = and(less(own, order), shareBits(get(batch.groupBits, i), wall.groups));
      order = choose(isFirst, own, order);
      nx = general ? choose(isFirst, wall.nx, nx) : wall.nx;
      ny = general ? choose(isFirst, wall.ny, ny) : wall.ny;
      gap = general ? choose(isFirst, overlap, gap) : overlap;
      restitution = general ? choose(isFirst, wall.restitution, restitution) : wall.restitution;
      friction = general ? choose(isFirst, wall.friction, friction) : wall.friction;
      if (!general) break;
    }
    const passes = and(moving, less(exit, order));
    moving = and(unless(unsure, moving), less(least(order, exit), splat(Infinity)));
    const hits = general ? unless(passes, moving) : moving;
    const fraction = and(most(zero(), general ? least(order, exit) : order), moving);
    x = plus(x, times(dx, fraction));
    y = plus(y, times(dy, fraction));
    dx = minus(dx, times(dx, fraction));
    dy = minus(dy, times(dy, fraction));
    if (general) {
      if (events === MAX_EVENTS) {
        unsure = or(unsure, moving);
        break;
      }
      if (any(passes)) {
        const isOnward = less(zero(), dot(dx, dy, track.tx, track.ty));
        shiftTrack(track, and(passes, isOnward), unless(isOnward, passes));
      }
      if (!any(hits)) continue;
    }

    const press = negate(dot(ax, ay, nx, ny));
    const restSpeed = most(zero(), times(press, times(dt, splat(SETTLING_TICKS))));
    const outward = dot(vx, vy, nx, ny);
    const slip = minus(times(vx, ny), times(vy, nx));
    const rise = dot(dx, dy, nx, ny);
    const slide = minus(times(dx, ny), times(dy, nx));
    const e = choose(less(restitution, zero()), get(batch.restitution, i), restitution);
    const mu = choose(less(friction, zero()), get(batch.friction, i), friction);
    const lag = batch.lags ? times(step, splat(0.5)) : zero();
    inline.always(
      rebound(outward, slip, rise, slide, gap, press, restSpeed, e, mu, blur, step, lag),
    );
    let doubt = less(splat(1), restitution);
    if (reports) doubt = or(doubt, less(restSpeed, after.speed));
    if (general) {
      // The way out from behind a plane may be long.
      doubt = or(doubt, less(plus(gap, plus(blur, blur)), negate(radius)));
      // A second wall may make a corner.
      const opening = minus(times(ny, lastNx), times(nx, lastNy));
      const isHeld = less(times(minus(times(pressedX, ny), times(pressedY, nx)), opening), zero());
      doubt = or(doubt, and(touched, or(isHeld, less(dot(nx, ny, lastNx, lastNy), splat(0.5)))));
      lastNx = choose(hits, nx, lastNx);
      lastNy = choose(hits, ny, lastNy);
      urgency = choose(hits, step, urgency);
    }
    unsure = or(unsure, and(hits, doubt));
    touched = or(touched, hits);
    dx = choose(hits, dot(after.rise, after.slide, nx, ny), dx);
    dy = choose(hits, minus(times(after.rise, ny), times(after.slide, nx)), dy);
    vx = choose(hits, dot(after.outward, after.slip, nx, ny), vx);
    vy = choose(hits, minus(times(after.outward, ny), times(after.slip, nx)), vy);
    if (!general) break;
  }
  x = plus(x, dx);
  y = plus(y, dy);
  const sum = plus(plus(x, y), plus(vx, vy));
  unsure = or(unsure, unless(less(magnitude(sum), splat(Infinity)), lanes));
  touched = unless(unsure, touched);
  put(batch.x, i, choose(touched, x, get(batch.x, i)));
  put(batch.y, i, choose(touched, y, get(batch.y, i)));
  put(batch.vx, i, choose(touched, vx, get(batch.vx, i)));
  put(batch.vy, i, choose(touched, vy, get(batch.vy, i)));
  return bitsOf(unsure) | (general ? bitsOf(touched) << 4 : 0);
}

/** Returns a bit for each lane that is left for `travel` and, four bits up, for each that hit. */
export function glanceOffAny(batch: Batch, i: i32, lanes: v128, track: Track, reports: bool): i32 {
  return inline.always(glance(batch, i, lanes, track, reports, true));
}

export function glanceOffPlane(
  batch: Batch,
  i: i32,
  lanes: v128,
  track: Track,
  reports: bool,
): i32 {
  return inline.always(glance(batch, i, lanes, track, reports, false));
}
