// Chooses the particles that the solver takes in this tick.
import { reportsCollisions } from '../collide/report';
import { read, write } from '../math/lanes';
import { world } from '../memory/world';
import { Contact, groupAt, rolls } from '../particles/group';
import { nextLive } from '../particles/ring';
import { solver } from '../solver-arrays';

/** Appends the live particles of the solved groups with this kind of contact. */
export function enlist(contact: Contact): void {
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (!group.solved || !group.count || group.contact !== contact) continue;
    solver.groups |= 1 << g;
    if (rolls(group)) solver.rolls = true;
    if (group.drag > 0) solver.uniform = false;
    if (reportsCollisions(group)) solver.reportsContacts = true;
    let count = solver.count;
    for (let slot = 0; slot < group.capacity; slot++) {
      if (!read<u8>(group.alive, slot)) slot = nextLive(group, slot);
      if (slot === group.capacity) break;
      write<u8>(solver.groupIndices, count, <u8>g);
      write<i32>(solver.slots, count++, slot);
    }
    solver.count = count;
  }
}
