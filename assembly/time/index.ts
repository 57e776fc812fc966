// The fourth beat: what the passing of a tick ends and begins.
import { emit } from '../emit/index';
import { publishEvents } from '../events';
import { evolveForces } from '../forces/index';
import { confine } from '../life/bounds';
import { reap } from '../life/deaths';
import { expire } from '../life/expiry';
import { settle } from '../links/attachments';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';

export function advanceTime(): void {
  // Deaths come before births, so a ring sized for one lifetime of emission never overflows.
  for (let g = 0; g < world.groupCount; g++) {
    confine(groupAt(g));
    expire(groupAt(g));
    reap(groupAt(g));
  }
  emit();
  settle();
  evolveForces();
  publishEvents();
  world.tick += 1;
}
