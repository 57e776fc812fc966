// Pushing a body out of a collider must leave it no speed. Relaxing sees to that for one contact, but one pass
// cannot undo several that oppose each other. So what they leave is bounded by the body's energy.
import { solver } from '../solver-arrays';
import { Body } from './body';
import { tallyOf } from './direct/tally';
import { awakeIndexOf, motionOf } from './motion';

/** Twice the kinetic energy of a unit of mass. `gyration` is its moment of inertia. */
function squaredSpeed(vx: f64, vy: f64, spin: f64, gyration: f64): f64 {
  return vx * vx + vy * vy + gyration * spin * spin;
}

/**
 * For a body that overlaps colliders, none of which drives it: if nothing else touches it, leaves it no more kinetic
 * energy than it began the tick with, and the work of its forces.
 */
export function limitPushOut(body: Body, isBouncy: bool): void {
  if (body.isHeld || tallyOf(awakeIndexOf(body.motion)).bodies > 1) return;
  const motion = motionOf(body);
  const gyration = body.inverseInertia ? body.inertia / body.mass : 0;
  const energy = squaredSpeed(motion.vx, motion.vy, motion.spin, gyration);
  const work =
    <f64>motion.kickX * motion.dx +
    <f64>motion.kickY * motion.dy +
    gyration * motion.kickSpin * motion.turn;
  // A velocity is that of the middle of a substep, so a bounce may rightly add one substep's kick to it.
  const speed =
    sqrt(squaredSpeed(body.velocityX, body.velocityY, body.spin, gyration)) +
    (isBouncy ? sqrt(squaredSpeed(motion.kickX, motion.kickY, motion.kickSpin, gyration)) : 0);
  const most = speed * speed + max(0, (2 * work) / solver.h);
  if (!(energy > most)) return;
  const share = <Real>sqrt(most / energy);
  motion.vx *= share;
  motion.vy *= share;
  if (gyration) motion.spin *= share;
}
