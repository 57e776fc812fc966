// Views can be written at any time. A stamp is a hash of all that decides a particle's motion, taken
// as a tick ends. If it differs when the next begins, the particle has been edited.
import { realsOf } from '../formula/inputs';
import { FIRST_FIELD, Variable } from '../formula/program';
import { at, get, IS_F32, less, liveLanes, splat, zero } from '../math/lanes';
import { Calm } from '../particles/calm';
import { Contact, Group } from '../particles/group';
import { hashSurroundings } from './forces';
import { absorb } from './sleep';

/** Adds what the formulas of forces read, beyond what every stamp holds. */
function absorbInputs(hash: v128, group: Group, slot: i32): v128 {
  for (let bits = group.forceInputs & (~(<u64>0) << Variable.angle); bits; bits &= bits - 1) {
    const variable = <i32>ctz(bits);
    if (variable <= Variable.spin || variable >= FIRST_FIELD) {
      const reals = realsOf(group, group, variable);
      if (reals) hash = absorb(hash, canonical(get(reals, slot)));
    } else if (variable <= Variable.alpha) {
      const column = variable === Variable.tag ? group.tag : group.color;
      const words = column ? v128.load(at<u32>(column, slot)) : zero();
      hash = absorb(hash, IS_F32 ? words : i64x2.extend_low_i32x4_u(words));
    }
  }
  return hash;
}

/** A view may hold a NaN, whose bits differ between engines. */
function canonical(value: v128): v128 {
  return v128.or(value, v128.ne<Real>(value, value));
}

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
  if (group.forceInputs) hash = absorbInputs(hash, group, slot);
  if (group.swarmAx)
    hash = absorb(absorb(hash, get(group.swarmAx, slot)), get(group.swarmAy, slot));
  if (IS_F32) return hash;
  const low = absorb(zero(), v128.shuffle<i32>(hash, hash, 0, 2, 0, 2));
  return absorb(low, v128.shuffle<i32>(hash, hash, 1, 3, 1, 3));
}

/** A mask of those that need a stamp. An edit is nothing to one that is restless and bears no other. */
export function stampedLanes(group: Group, calm: v128): v128 {
  return less(splat(group.contact === Contact.none ? Calm.restless : Calm.newborn), calm);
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
