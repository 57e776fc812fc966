// Views can be written at any time. A stamp is a hash of all that decides a particle's motion, taken
// as a tick ends. If it differs when the next begins, the particle has been edited.
import { at, get, IS_F32, liveLanes, zero } from '../math/lanes';
import { Group } from '../particles/group';
import { hashSurroundings } from './forces';
import { absorb } from './sleep';

/** The stamps of the vector at `slot`, as the first LANES of four u32. */
function stampsAt(group: Group, slot: i32): v128 {
  let hash = hashSurroundings(group, get(group.x, slot), get(group.y, slot));
  hash = absorb(absorb(hash, get(group.x, slot)), get(group.y, slot));
  hash = absorb(absorb(hash, get(group.vx, slot)), get(group.vy, slot));
  hash = absorb(absorb(hash, get(group.prevX, slot)), get(group.prevY, slot));
  hash = absorb(hash, liveLanes(group.pinned, slot));
  if (group.radii) hash = absorb(hash, get(group.radii, slot));
  if (group.masses) hash = absorb(hash, get(group.masses, slot));
  if (group.spin) hash = absorb(hash, get(group.spin, slot));
  if (IS_F32) return hash;
  const low = absorb(zero(), v128.shuffle<i32>(hash, hash, 0, 2, 0, 2));
  return absorb(low, v128.shuffle<i32>(hash, hash, 1, 3, 1, 3));
}

export function putStamps(group: Group, slot: i32): void {
  const stamps = inline.always(stampsAt(group, slot));
  if (IS_F32) v128.store(at<u32>(group.stamp, slot), stamps);
  else v128.store64_lane(at<u32>(group.stamp, slot), stamps, 0);
}

/** A mask of the particles whose stamps no longer hold. */
export function editedLanes(group: Group, slot: i32): v128 {
  const stamps = inline.always(stampsAt(group, slot));
  const differs = i32x4.ne(stamps, v128.load(at<u32>(group.stamp, slot)));
  return IS_F32 ? differs : i64x2.extend_low_i32x4_s(differs);
}
