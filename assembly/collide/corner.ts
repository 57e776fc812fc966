// A particle that has slid along one surface to another stays in the corner, unless it has the speed
// to get away. Meeting the two in turn would instead shake it for ever.
import { world } from '../memory/world';
import { distanceTo } from './distance';
import { Particle, Support } from './particle';
import { Piece, PieceKind } from './pieces';
import { poseAt, toLocalX, toLocalY } from './pose';
import { Sweep } from './sweep';
import { FLATTEST_CORNER, NARROWEST_WEDGE, SUPPORT_REACH } from './tolerances';

/** Whether the particle has not slid off the end of its support. */
function isOnSupport(sweep: Sweep, support: Support, rounding: f64): bool {
  const piece = changetype<Piece>(support.piece);
  if (piece.kind > PieceKind.face) return true;
  const pose = sweep.pose;
  poseAt(pose, support.frame, sweep.start);
  const x = sweep.x - pose.x;
  const y = sweep.y - pose.y;
  const gap = distanceTo(piece, toLocalX(pose, x, y), toLocalY(pose, x, y)) - piece.radius;
  return gap <= SUPPORT_REACH * sweep.radius + 8 * rounding;
}

/** Moves the particle along (tx, ty), the tangent of its last contact, until its support holds too. */
function solveCorner(particle: Particle, sweep: Sweep, tx: f64, ty: f64): void {
  const support = particle.support;
  const opening = tx * support.nx + ty * support.ny;
  const isWedge = ty * support.nx < tx * support.ny;
  if (abs(opening) < (isWedge ? NARROWEST_WEDGE : FLATTEST_CORNER)) return;
  const leeway =
    (support.arrivalVx - particle.contact.wallVx + particle.ax * world.dt) * tx +
    (support.arrivalVy - particle.contact.wallVy + particle.ay * world.dt) * ty;
  const isHeld = leeway * opening < 0;
  const depth = support.offset - sweep.toX * support.nx - sweep.toY * support.ny;
  if (isHeld || depth > 0) {
    sweep.toX += (tx * depth) / opening;
    sweep.toY += (ty * depth) / opening;
  }
  const closing = support.speed - sweep.vx * support.nx - sweep.vy * support.ny;
  if (isHeld || closing > 0) {
    sweep.vx += (tx * closing) / opening;
    sweep.vy += (ty * closing) / opening;
  }
}

/** Makes the sweep's hit the particle's support. (nx, ny) is its normal as the sweep ends. */
export function restOn(particle: Particle, sweep: Sweep, nx: f64, ny: f64, rounding: f64): void {
  const support = particle.support;
  const hit = sweep.hit;
  if (
    support.piece &&
    support.piece !== hit.piece &&
    isOnSupport(sweep, support, rounding + sweep.cast.error)
  )
    solveCorner(particle, sweep, ny, -nx);
  support.piece = hit.piece;
  support.frame = hit.frame;
  support.nx = nx;
  support.ny = ny;
  support.offset = sweep.toX * nx + sweep.toY * ny;
  support.speed = particle.contact.wallVx * nx + particle.contact.wallVy * ny;
}
