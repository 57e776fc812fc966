import { Batch } from '../batch';
import { get, LANES, minus, over, splat, times } from '../math/lanes';
import { entryAt } from '../memory/pool';
import { Group } from '../particles/group';
import { accelerate, Force, ForceKind, forces } from './force';

/** A force's stiffness if it is a spring on the group, and otherwise 0. */
export function stiffnessOn(group: Group, force: Force): f64 {
  return force.kind === ForceKind.spring && (force.group >> group.index) & 1 ? force.stiffness : 0;
}

/** Σk of the springs on a group that have this `allowUnstable`, in order of id. The force at `skipped` is left out. */
export function sumStiffness(group: Group, allowUnstable: i32, skipped: usize): f64 {
  let sum: f64 = 0;
  for (let f = 0; f < forces.count; f++) {
    const force = entryAt<Force>(forces, f);
    if (force.allowUnstable === allowUnstable && changetype<usize>(force) !== skipped)
      sum += stiffnessOn(group, force);
  }
  return sum;
}

/** F = −k (x − anchor) */
export function applySpring(batch: Batch, force: Force): void {
  const anchorX = splat(force.positionX);
  const anchorY = splat(force.positionY);
  const stiffness = splat(force.stiffness);
  const xs = batch.x;
  const ys = batch.y;
  const masses = batch.mass;
  const sums = batch.ax;
  const count = batch.count;
  let i = 0;
  do {
    const rate = over(stiffness, get(masses, i));
    const ax = times(rate, minus(anchorX, get(xs, i)));
    const ay = times(rate, minus(anchorY, get(ys, i)));
    inline.always(accelerate(sums, i, ax, ay));
    i += LANES;
  } while (i < count);
}
