// Free particles over one plane, with nothing else to meet: the commonest scene, and the largest.
import { Batch, loseNonFinite, taint } from '../batch';
import {
  and,
  any,
  choose,
  dot,
  get,
  LANES,
  least,
  less,
  liveLanes,
  magnitude,
  minus,
  most,
  or,
  over,
  plus,
  put,
  splat,
  times,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { after, bounce, hitsFlat, overlapOf, rub, SETTLING_TICKS } from './rebound';
import { COARSE, URGENCY } from './tolerance';
import { Wall } from './walls';

/** For a batch on which gravity alone acts. */
export function bounceOffFloor(batch: Batch, floor: Wall): void {
  const nx = floor.nx;
  const ny = floor.ny;
  const level = floor.offset;
  const blurX = times(magnitude(nx), splat(COARSE));
  const blurY = times(magnitude(ny), splat(COARSE));
  const step = splat(batch.step);
  const lag = times(step, splat(0.5));
  const urgency = times(step, splat(URGENCY));
  const press = dot(splat(-world.gravityX), splat(-world.gravityY), nx, ny);
  const restSpeed = most(zero(), times(press, splat(world.dt * SETTLING_TICKS)));
  const restitution = choose(
    less(floor.restitution, zero()),
    get(batch.restitution, 0),
    floor.restitution,
  );
  const friction = choose(less(floor.friction, zero()), get(batch.friction, 0), floor.friction);
  const isRough = any(friction);
  const xs = batch.x;
  const ys = batch.y;
  const vxs = batch.vx;
  const vys = batch.vy;
  let tainted = zero();
  let i = -LANES;
  do {
    i += LANES;
    const x = get(batch.fromX, i);
    const y = get(batch.fromY, i);
    const dx = minus(get(xs, i), x);
    const dy = minus(get(ys, i), y);
    const sizeX = plus(magnitude(x), magnitude(dx));
    const sizeY = plus(magnitude(y), magnitude(dy));
    const tolerance = dot(sizeX, sizeY, blurX, blurY);
    const gap = minus(
      minus(dot(x, y, nx, ny), level),
      most(get(batch.radius, i), plus(tolerance, tolerance)),
    );
    const across = dot(dx, dy, nx, ny);
    const outward = dot(get(vxs, i), get(vys, i), nx, ny);
    const isHit = hitsFlat(gap, plus(gap, across), times(outward, urgency), tolerance);
    const hits = and(isHit, liveLanes(batch.alive, i));
    if (!any(hits)) continue;
    const approach = and(gap, less(tolerance, gap));
    const rise = plus(across, approach);
    const overlap = overlapOf(gap, tolerance);
    inline.always(bounce(outward, rise, overlap, press, restSpeed, restitution, step, lag));
    const up = minus(after.rise, approach);
    let along = minus(times(dx, ny), times(dy, nx));
    let slip = minus(times(get(vxs, i), ny), times(get(vys, i), nx));
    if (isRough) {
      const slide = times(along, least(splat(1), over(rise, across)));
      const blur = times(plus(sizeX, sizeY), splat(COARSE));
      inline.always(rub(outward, slip, slide, friction, blur));
      along = minus(along, after.shortfall);
      slip = minus(slip, after.braking);
    }
    const vx = dot(after.outward, slip, nx, ny);
    const vy = minus(times(after.outward, ny), times(slip, nx));
    const toX = plus(x, dot(up, along, nx, ny));
    const toY = plus(y, minus(times(up, ny), times(along, nx)));
    put(xs, i, choose(hits, toX, get(xs, i)));
    put(ys, i, choose(hits, toY, get(ys, i)));
    put(vxs, i, choose(hits, vx, get(vxs, i)));
    put(vys, i, choose(hits, vy, get(vys, i)));
    tainted = or(tainted, taint(plus(plus(toX, toY), plus(vx, vy))));
  } while (i + LANES < batch.count);
  if (any(tainted)) loseNonFinite(batch);
}
