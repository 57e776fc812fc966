import { chooseThreads } from './chunks';
import { moveColliders } from './collide/glide';
import { watchForTriggers } from './emit/triggers';
import { clearEvents } from './events';
import { advanceFreeParticles } from './free/index';
import { settle } from './links/ties';
import { world } from './memory/world';
import { groupAt } from './particles/group';
import { solve } from './solver/index';
import { solver } from './solver/solver';
import { advanceTime } from './time/index';

/**
 * Advances the world by one tick. The first three beats (forces, integrate, collide and constrain)
 * run once for free particles, and once a substep for those that act on each other.
 */
export function step(): void {
  chooseThreads();
  settle();
  clearEvents();
  watchForTriggers();
  moveColliders();
  for (let g = 0; g < world.groupCount; g++) advanceFreeParticles(groupAt(g));
  if (solver.capacity) solve();
  advanceTime();
}
