// What must hold before anything is linked, pinned or built.

import { refuse } from '../definitions/rules/refuse.ts';
import type { Ring } from './ring.ts';

/** The slot of a particle that must be alive. */
export function liveSlot(group: Ring, id: number, path: string): number {
  const slot = group.slotOf(id);
  return slot < 0 ? refuse(path, id, `the id of a live particle of groups.${group.name}`) : slot;
}

export function checkRoom(group: Ring, key: 'capacity' | 'links' | 'bodies', need: number): void {
  const room = group.record[key];
  if (need > room) refuse(`groups.${group.name}.${key}`, room, `${need} or more to hold this`);
}
