// What one hit does to a particle: its new velocity, and where it goes for the rest of its path.
import { any, firstLane, minus, splat } from '../math/lanes';
import { world } from '../memory/world';
import { Frame } from './frame';
import { hit, line } from './meet';
import { distanceTo, Piece, PieceKind } from './pieces';
import { carriedX, carriedY, pose, poseAt, turnedX, turnedY, unturnedX, unturnedY } from './pose';
import { after, bounce, rub, SETTLING_TICKS } from './rebound';
import { path } from './sweep';
import { COARSE } from './tolerance';

/** What the responses need to know of the particle in hand, besides its `path`. */
export namespace particle {
  export let step: f64 = 0;
  export let lag: f64 = 0;
  export let restitution: f64 = 0;
  export let friction: f64 = 0;
  export let ax: f64 = 0;
  export let ay: f64 = 0;
}

/** The last hit, in the world. */
export namespace contact {
  export let nx: f64 = 0;
  export let ny: f64 = 0;
  /** The speed of approach, or 0 if the particle was only pressed there. */
  export let speed: f64 = 0;
  export let bounced: bool = false;
  /** The wall's velocity there, the coefficient of friction, and the speed of any rebound. */
  export let wallX: f64 = 0;
  export let wallY: f64 = 0;
  export let friction: f64 = 0;
  export let rebound: f64 = 0;
}

/** The last hit that was no bounce: the wall that the particle is now sliding along. */
export namespace wall {
  export let piece: Piece | null = null;
  export let frame: Frame = changetype<Frame>(0);
  export let nx: f64 = 0;
  export let ny: f64 = 0;
  /** Where it is along its normal as the path ends, and its velocity along it. */
  export let offset: f64 = 0;
  export let speed: f64 = 0;
  /** The velocity that the particle came to it with. */
  export let vx: f64 = 0;
  export let vy: f64 = 0;
}

/** Walls that face each other more squarely than this sine make no corner. */
const NARROWEST_WEDGE: f64 = 0.01;

function lengthOf(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y);
}

/** Whether the particle has not slid off the end of `wall`. */
function isAlongWall(piece: Piece, blur: f64): bool {
  if (piece.kind > PieceKind.face) return true;
  poseAt(wall.frame, path.start);
  const x = path.x - pose.x;
  const y = path.y - pose.y;
  const gap = distanceTo(piece, unturnedX(x, y), unturnedY(x, y)) - piece.radius;
  return gap <= 1.25 * line.radius + 8 * blur;
}

/**
 * A particle that has slid along one wall to another stays in the corner, unless it has the speed to
 * get away. Meeting the two in turn would instead shake it for ever.
 */
function settleInCorner(tx: f64, ty: f64, wallX: f64, wallY: f64): void {
  const opening = tx * wall.nx + ty * wall.ny;
  const isWedge = ty * wall.nx < tx * wall.ny;
  if (abs(opening) < (isWedge ? NARROWEST_WEDGE : 1e-6)) return;
  const leeway =
    (wall.vx - wallX + particle.ax * world.dt) * tx +
    (wall.vy - wallY + particle.ay * world.dt) * ty;
  const isHeld = leeway * opening < 0;
  const depth = wall.offset - path.toX * wall.nx - path.toY * wall.ny;
  if (isHeld || depth > 0) {
    path.toX += (tx * depth) / opening;
    path.toY += (ty * depth) / opening;
  }
  const closing = wall.speed - path.vx * wall.nx - path.vy * wall.ny;
  if (isHeld || closing > 0) {
    path.vx += (tx * closing) / opening;
    path.vy += (ty * closing) / opening;
  }
}

/** Answers `hit`, at which `path` now starts. */
export function respond(): void {
  const frame = path.frame;
  const collider = hit.piece.collider;
  // The move is worked out in the frame as the path ends, where the sweep saw it.
  poseAt(frame, path.end);
  const endX = pose.x + turnedX(hit.x, hit.y);
  const endY = pose.y + turnedY(hit.x, hit.y);
  const endNx = turnedX(hit.nx, hit.ny);
  const endNy = turnedY(hit.nx, hit.ny);
  const vx = path.vx;
  const vy = path.vy;
  const spin = frame.turn / world.dt;
  const whirl = max(0, -spin * spin * (hit.x * hit.nx + hit.y * hit.ny));
  const last = wall.piece;
  const settling = world.dt * SETTLING_TICKS;
  let nx: f64;
  let ny: f64;
  let wallX: f64;
  let wallY: f64;
  let press: f64;
  let restSpeed: f64;
  // An impact meets a turning wall as it is at that moment. A lasting contact keeps up with it.
  for (let time = path.start; ; time = path.end) {
    if (spin) poseAt(frame, time);
    nx = turnedX(hit.nx, hit.ny);
    ny = turnedY(hit.nx, hit.ny);
    wallX = carriedX(frame, hit.x, hit.y);
    wallY = carriedY(frame, hit.x, hit.y);
    press = -(particle.ax * nx + particle.ay * ny);
    const coriolis = max(0, 2 * spin * ((vx - wallX) * ny - (vy - wallY) * nx));
    restSpeed = hit.glides ? Infinity : max(0, press + whirl + coriolis) * settling;
    const strikes = last !== hit.piece && (wallX - vx) * nx + (wallY - vy) * ny > restSpeed;
    if (!spin || hit.order > 0 || strikes || !(time < path.end)) break;
  }
  // Between two walls, all of the force presses, however little of it is along either's normal.
  if (last && hit.order <= 0) {
    const rest = lengthOf(particle.ax, particle.ay) * settling;
    if (lengthOf(vx - wallX, vy - wallY) <= rest) restSpeed = Infinity;
  }
  contact.nx = nx;
  contact.ny = ny;
  const blur = COARSE * (abs(path.x) + abs(path.y));
  const restitution = collider.restitution < 0 ? particle.restitution : collider.restitution;
  const friction = collider.friction < 0 ? particle.friction : collider.friction;
  const outward = splat((vx - wallX) * nx + (vy - wallY) * ny);
  let along = (vx - wallX) * ny - (vy - wallY) * nx;
  // A curve turns the velocity, and takes nothing from it.
  if (hit.glides && !spin && firstLane(outward) < 0) {
    const pace = lengthOf(vx - wallX, vy - wallY);
    // Verlet's second kick was along the old tangent, and belongs along this one.
    const late = (press * firstLane(outward) * (particle.step / 2 - particle.lag)) / pace;
    along = copysign(max(0, pace + late), along);
  }
  const slips = splat(along);
  // Round a hollow, the move may end short of the tangent that it is held to.
  const ahead = max(0, hit.gap);
  let rise = (path.toX - endX) * endNx + (path.toY - endY) * endNy + ahead;
  const slides = splat((path.toX - endX) * endNy - (path.toY - endY) * endNx);
  bounce(
    outward,
    splat(rise),
    splat(ahead - hit.gap),
    splat(press),
    splat(restSpeed),
    splat(restitution),
    splat(particle.step),
    splat(particle.lag),
  );
  rub(outward, slips, slides, splat(friction), splat(blur));
  const slip = firstLane(minus(slips, after.braking));
  const slide = firstLane(minus(slides, after.shortfall));
  rise = firstLane(after.rise) - ahead;
  path.toX = endX + rise * endNx + slide * endNy;
  path.toY = endY + rise * endNy - slide * endNx;
  path.vx = wallX + firstLane(after.outward) * nx + slip * ny;
  path.vy = wallY + firstLane(after.outward) * ny - slip * nx;
  const speed = firstLane(after.speed);
  contact.speed = speed > restSpeed && speed * world.dt > blur ? speed : 0;
  contact.bounced = any(after.bounced);
  contact.wallX = wallX;
  contact.wallY = wallY;
  contact.friction = friction;
  contact.rebound = contact.bounced ? speed * restitution : 0;

  wall.piece = contact.bounced ? null : hit.piece;
  if (contact.bounced) return;
  if (!last) {
    wall.vx = vx;
    wall.vy = vy;
  } else if (last !== hit.piece && isAlongWall(last, blur + line.error)) {
    settleInCorner(endNy, -endNx, wallX, wallY);
  }
  wall.frame = frame;
  wall.nx = endNx;
  wall.ny = endNy;
  wall.offset = path.toX * endNx + path.toY * endNy;
  wall.speed = wallX * endNx + wallY * endNy;
}
