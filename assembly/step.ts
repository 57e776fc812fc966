import { bodies } from './bodies/body';
import { chooseThreads } from './chunks';
import { moveColliders } from './collide/kinematics';
import { HAS_SOLVER } from './constants';
import { watchForTriggers } from './emit/sub-emitter';
import { clearEvents } from './events';
import { advanceFreeParticles } from './free/index';
import { tickGroup } from './life/formulas';
import { settle } from './links/attachments';
import { checkGuards, setGuards } from './memory/reserve';
import { world } from './memory/world';
import { groupAt } from './particles/group';
import { solve } from './solver/index';
import { solver } from './solver-arrays';
import { substepsForSprings } from './spring-substeps';
import { beginSwarms, findSwarmForces, finishVerletKicks } from './swarm/index';
import { advanceTime } from './time/index';
import { estimateWork } from './workload';

/**
 * Advances the world by one tick, in four beats: forces, integrate, collide and constrain, and
 * advance time.
 */
export function step(): void {
  setGuards();
  beginTick();
  findSwarmForces();
  // The first three: once for particles that meet no other, and in substeps for the rest.
  for (let g = 0; g < world.groupCount; g++) advanceFreeParticles(groupAt(g));
  if (HAS_SOLVER && hasSubsteps()) solve(substepsForSprings());
  finishVerletKicks();
  advanceTime();
  checkGuards();
}

/** Takes in what was edited since the last tick. Colliders move first, and particles meet that motion. */
function beginTick(): void {
  beginSwarms();
  if (ASC_FEATURE_THREADS) chooseThreads(estimateWork());
  settle();
  clearEvents();
  watchForTriggers();
  for (let g = 0; g < world.groupCount; g++) tickGroup(groupAt(g));
  settle();
  moveColliders(HAS_SOLVER && hasSubsteps());
}

function hasSubsteps(): bool {
  return solver.capacity > 0 || bodies.capacity > 0;
}
