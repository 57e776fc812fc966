import type { ValidScene } from '../definitions/validate.ts';

const LEAST = 2048;
const MOST = 65536;

/**
 * How many slots get room, unasked, for swarms and pictures that are added live. Those of large groups
 * and of groups with contact do not, as they are the ones whose memory counts.
 */
export function spareSlots({ groups }: ValidScene): number {
  const small = Object.values(groups).filter(
    ({ capacity, contact }) => capacity <= MOST && contact === 'none',
  );
  const slots = small.reduce((sum, { capacity }) => sum + capacity, 0);
  return Math.max(LEAST, Math.min(slots, MOST));
}
