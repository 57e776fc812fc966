import { LARGEST } from '../constants';
import { read, write } from '../math/lanes';
import { Group } from '../particles/group';
import { nextOverlap } from './particles';
import { query } from './query';

/**
 * Gives the query's impulse to each particle that overlaps its circle, and returns how many took
 * it. The radial part falls linearly from its full strength at the centre to 0 at the radius.
 */
export function applyImpulse(group: Group): i32 {
  let count = 0;
  for (let slot = nextOverlap(group, 0); slot >= 0; slot = nextOverlap(group, slot + 1)) {
    const dx = <f64>read<Real>(group.x, slot) - query.x;
    const dy = <f64>read<Real>(group.y, slot) - query.y;
    const distance = sqrt(dx * dx + dy * dy);
    const falloff = max<f64>(0, 1 - distance / query.radius);
    const outward = distance > 0 ? (query.radialImpulse * falloff) / distance : 0;
    const mass = group.masses ? <f64>read<Real>(group.masses, slot) : group.mass;
    const vx = <f64>read<Real>(group.vx, slot) + (query.impulseX + outward * dx) / mass;
    const vy = <f64>read<Real>(group.vy, slot) + (query.impulseY + outward * dy) / mass;
    // State holds no NaN and no infinity, whatever the mass.
    if (!(abs(vx) <= LARGEST && abs(vy) <= LARGEST)) continue;
    write<Real>(group.vx, slot, <Real>vx);
    write<Real>(group.vy, slot, <Real>vy);
    count++;
  }
  return count;
}
