// A level plane, which is the commonest collider of free particles. Its axes are the world's own,
// so a bounce needs no search and no turning, and a particle at rest keeps its very bits.
import { frameAt, frames } from '../collide/frames';
import { openImpulse, solveFriction, solveNormal } from '../collide/impulse';
import { isPlain, Piece, PieceKind } from '../collide/pieces';
import { reportsCollisions } from '../collide/report';
import { POSITION_ERROR, SETTLING_TICKS } from '../collide/tolerances';
import {
  LANES,
  least,
  magnitude,
  minus,
  most,
  negate,
  over,
  plus,
  splat,
  times,
  zero,
} from '../math/lanes';
import { gatherRow, scatterRow } from '../math/rows';
import { world } from '../memory/world';
import { Group, Integrator } from '../particles/group';

/** A particle touches it where `up` · y is `level` or less. */
@unmanaged
class Floor {
  up: f64;
  level: f64;
  restitution: f64;
  friction: f64;
}

export const floor = changetype<Floor>(memory.data(offsetof<Floor>(), 8));

/** Whether the group can take this path: it meets nothing but a floor, if that. Fills in `floor`. */
export function findFloor(group: Group): bool {
  const bit = 1 << group.index;
  if (
    group.solved ||
    group.radii ||
    group.integrator !== Integrator.semiImplicit ||
    reportsCollisions(group)
  )
    return false;
  if ((frames.edged | frames.sensed) & bit) return false;
  for (let f = 1; f < frames.count; f++) if (frameAt(f).groups & bit) return false;
  floor.up = 0;
  floor.level = -1;
  for (let entry = frameAt(0).first; entry < frameAt(0).bounded; entry += 4) {
    const plane = load<Piece>(entry);
    const collider = plane.collider;
    if (!(collider.group & bit)) continue;
    const isLevel = plane.kind === PieceKind.plane && plane.nx === 0;
    if (floor.up || !isLevel || !isPlain(collider) || collider.surfaceSpeed) return false;
    floor.up = plane.ny;
    floor.level = plane.offset + group.radius;
    floor.restitution = collider.restitution < 0 ? group.restitution : collider.restitution;
    floor.friction = collider.friction < 0 ? group.friction : collider.friction;
  }
  return true;
}

/**
 * Answers the floor for the slots listed from `row` to `end`. `accelerations` holds their vertical
 * ones by slot, or is 0 for gravity alone. Returns a sum that is finite if their new states are.
 */
export function bounceOffFloor(group: Group, row: usize, end: usize, accelerations: usize): v128 {
  const up = splat(floor.up);
  const level = splat(floor.level);
  const restitution = splat(floor.restitution);
  const friction = splat(floor.friction);
  const rubs = floor.friction > 0;
  const dt = splat(world.dt);
  const lag = splat(world.dt / 2);
  const gravity = splat(world.gravityY);
  const settling = splat(world.dt * SETTLING_TICKS);
  const ys = group.y;
  const vys = group.vy;
  const prevYs = group.prevY;
  const xs = group.x;
  const vxs = group.vx;
  const prevXs = group.prevX;
  const impulse = openImpulse();
  let sum = zero();
  do {
    const start = minus(times(inline.always(gatherRow(prevYs, row)), up), level);
    const finish = minus(times(inline.always(gatherRow(ys, row)), up), level);
    const outward = times(inline.always(gatherRow(vys, row)), up);
    const press = negate(
      times(accelerations ? inline.always(gatherRow(accelerations, row)) : gravity, up),
    );
    const restSpeed = most(zero(), times(press, settling));
    const gap = least(start, zero());
    const rise = minus(finish, gap);
    const overlap = minus(zero(), gap);
    inline.always(
      solveNormal(impulse, outward, rise, overlap, press, restSpeed, restitution, dt, lag),
    );
    const y = times(plus(level, plus(gap, impulse.normalMove)), up);
    const vy = times(impulse.normalSpeed, up);
    inline.always(scatterRow(ys, row, y));
    inline.always(scatterRow(vys, row, vy));
    sum = plus(sum, plus(y, vy));
    if (rubs) {
      const fromX = inline.always(gatherRow(prevXs, row));
      const slip = inline.always(gatherRow(vxs, row));
      const move = times(slip, dt);
      const slide = times(move, least(splat(1), over(rise, minus(finish, start))));
      const rounding = times(plus(magnitude(fromX), magnitude(level)), splat(POSITION_ERROR));
      solveFriction(impulse, slip, slide, friction, rounding);
      const x = plus(fromX, minus(move, impulse.lostMove));
      const vx = minus(slip, impulse.lostSpeed);
      inline.always(scatterRow(xs, row, x));
      inline.always(scatterRow(vxs, row, vx));
      sum = plus(sum, plus(x, vx));
    }
    row += 4 * LANES;
  } while (row < end);
  return sum;
}
