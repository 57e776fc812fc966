// What deaths and edits leave for the next tick to catch up on. None of it is state.
import { read } from '../math/lanes';
import { Group } from '../particles/group';

@unmanaged
class Notes {
  /** Whether a particle has died, or a link has been cut, since the last `settle`. */
  unsettled: bool;
  /** Whether the plan is still that of the links as they are. */
  planned: bool;
}

export const notes = changetype<Notes>(memory.data(offsetof<Notes>(), 4));

/** Whether the slot's particle has died since the last `settle`. Another may have the slot now. */
export function hasDied(group: Group, slot: i32): bool {
  return read<bool>(group.died, slot);
}
