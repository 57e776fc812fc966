// The substeps that spring forces need. The host refuses a spring that `maxSubsteps` could not keep stable.
import { MAX_SUBSTEPS } from '../constants';
import { sumStiffness } from '../forces/spring';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { lightestMass } from '../queries/mass';
import { requireSubsteps } from '../substeps';

/** Asks for a substep for each radian of the quickest swing, which is twice what stability needs. */
export function resolveSprings(): void {
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (!group.solved) continue;
    const stiffness = sumStiffness(group, 0, 0) + sumStiffness(group, 1, 0);
    if (!(stiffness > 0)) continue;
    const radians = world.dt * Math.sqrt(stiffness / lightestMass(group));
    requireSubsteps(<i32>Math.min(Math.ceil(radians), MAX_SUBSTEPS));
  }
}
