// Pushing a body out of a collider must leave it no speed. Relaxing sees to that for one contact, but one pass
// cannot undo several that oppose each other. So what they leave is bounded by the body's energy.
import { solver } from '../solver-arrays';
import { Body } from './body';
import { tallyOf } from './direct/tally';
import { awakeIndexOf, motionOf } from './motion';

/**
 * For a body that overlaps colliders, none of which drives it: if nothing else touches it, leaves it no more kinetic
 * energy than it began the tick with, and the work of its forces.
 */
export function limitPushOut(body: Body): void {
  if (body.isHeld || tallyOf(awakeIndexOf(body.motion)).bodies > 1) return;
  const motion = motionOf(body);
  // All are twice the energy of a unit of mass.
  const gyration = body.inverseInertia ? body.inertia / body.mass : 0;
  const spin = <f64>motion.spin;
  const energy = <f64>motion.vx * motion.vx + <f64>motion.vy * motion.vy + gyration * spin * spin;
  const work =
    <f64>motion.kickX * motion.dx +
    <f64>motion.kickY * motion.dy +
    gyration * motion.kickSpin * motion.turn;
  const most =
    body.velocityX * body.velocityX +
    body.velocityY * body.velocityY +
    gyration * body.spin * body.spin +
    max(0, (2 * work) / solver.h);
  if (!(energy > most)) return;
  const share = <Real>sqrt(most / energy);
  motion.vx *= share;
  motion.vy *= share;
  if (gyration) motion.spin *= share;
}
