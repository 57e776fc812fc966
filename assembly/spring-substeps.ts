// The substeps that spring forces need. The host refuses a spring that `maxSubsteps` could not keep stable.
import { MAX_SUBSTEPS } from './constants';
import { sumStiffness } from './forces/spring';
import { world } from './memory/world';
import { groupAt } from './particles/group';
import { lightestMass } from './queries/mass';

/** One for each radian of the quickest swing in a tick, which is twice what stability needs. */
export function substepsForSprings(): i32 {
  let radians: f64 = 0;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (!group.solved) continue;
    const stiffness = sumStiffness(group, 0, 0) + sumStiffness(group, 1, 0);
    if (stiffness > 0)
      radians = Math.max(radians, world.dt * Math.sqrt(stiffness / lightestMass(group)));
  }
  return <i32>Math.min(Math.ceil(radians), MAX_SUBSTEPS);
}
