// What a tick will cost, in ticks of a free particle, so that it can choose its threads.
import { bodies } from './bodies/body';
import { world } from './memory/world';
import { groupAt } from './particles/group';

/** One substep of a particle in the solver. */
const SUBSTEP_WORK: f64 = 8;
/** And of a body, with its contacts. */
const BODY_WORK: f64 = 128;
/** The swarm forces on a particle. */
const SWARM_WORK: f64 = 64;

export function estimateWork(): f64 {
  let work = BODY_WORK * <f64>bodies.awakeCount * <f64>world.substeps;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    work += <f64>group.count * (group.solved ? SUBSTEP_WORK * <f64>world.substeps : 1);
    if (group.swarmAx) work += <f64>group.count * SWARM_WORK;
  }
  return work;
}
