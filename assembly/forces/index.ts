// The first beat: the acceleration of each particle.
import { Batch } from '../batch';
import { fill, splat } from '../math/lanes';
import { entryAt } from '../memory/pool';
import { world } from '../memory/world';
import { applyAttractor } from './attractor';
import { Force, ForceKind, forces } from './force';
import { applySpring } from './spring';

/** Whether any force but gravity and drag acts on one of these groups. */
export function anyForceOn(groups: i32): bool {
  for (let f = 0; f < forces.count; f++) if (entryAt<Force>(forces, f).group & groups) return true;
  return false;
}

export function applyForces(batch: Batch): void {
  if (batch.uniform) return;
  fill(batch.ax, batch.count, splat(world.gravityX));
  fill(batch.ay, batch.count, splat(world.gravityY));
  memory.copy(batch.drag, batch.baseDrag, <usize>batch.count * sizeof<Real>());
  for (let f = 0; f < forces.count; f++) {
    const force = entryAt<Force>(forces, f);
    if (!(force.group & batch.groups)) continue;
    if (force.kind === ForceKind.spring) applySpring(batch, force);
    else if (force.kind === ForceKind.attractor) applyAttractor(batch, force);
  }
}
