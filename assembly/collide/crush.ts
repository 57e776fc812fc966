// Nothing stops a mobile collider, so one that closes on a particle with no way out must give way.
// The particle stays against the other surface, and the collider passes into it. For as long as a
// collider goes on doing so, it lets discs out of itself gradually, and its pushes are no impacts.
import { Collider } from './collider';
import { Frame } from './frame';
import { Manifold } from './particle';
import { Sweep } from './sweep';
import { NARROWEST_WEDGE, RELEASE_RATE, WIDEST_GRIP } from './tolerances';

/** Threads that race here write the same value, and none reads it before the next step. */
export function noteCrush(frame: Frame): void {
  changetype<Collider>(frame.collider).crushes = 1;
}

/** Whether a mobile collider's contact and another, made on the same spot, grip the particle. */
export function isGripped(first: Manifold, second: Manifold): bool {
  const frame = first.frame;
  if (frame === null || frame.collider === null) return false;
  if (second.frame === null || frame === second.frame) return false;
  if (first.nx * second.nx + first.ny * second.ny >= 0) return false;
  // Friction locks a wedge whose half angle is less than the angle of friction on both sides.
  const locking = min(WIDEST_GRIP, 2 * min(first.friction, second.friction));
  if (abs(first.nx * second.ny - first.ny * second.nx) > max(NARROWEST_WEDGE, locking))
    return false;
  const closing =
    (first.wallVx - second.wallVx) * first.nx + (first.wallVy - second.wallVy) * first.ny;
  return closing > 0 || frame.crushing;
}

/** How much of an overlap with the sweep's hit may be undone in the rest of the sweep. */
export function releaseLimit(sweep: Sweep, overlap: f64): f64 {
  if (!sweep.hit.frame.crushing || !sweep.radius) return Infinity;
  return RELEASE_RATE * max(sweep.radius, overlap / 2) * (sweep.end - sweep.start);
}
