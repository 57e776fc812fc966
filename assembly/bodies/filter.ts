// Who meets whom.
import { Collider } from '../collide/collider';
import { Sweep } from '../collide/sweep';
import { Contact, groupAt } from '../particles/group';
import { Body } from './body';
import { Joint, nextJoint } from './joint';

/** A body of particles meets other bodies as its group would. The rest of its filter is copied from there. */
function admits(body: Body, other: Body): bool {
  if (!((body.meets_layers >> other.layer) & 1)) return false;
  if (other.group < 0) return true;
  return (
    groupAt(other.group).contact === Contact.solid && ((body.meets_groups >> other.group) & 1) !== 0
  );
}

/** Walks both lists at once, so that a hub with many joints costs no more than its neighbour. */
function areJoined(a: Body, b: Body): bool {
  let ofA = a.firstJoint;
  let ofB = b.firstJoint;
  for (; ofA && ofB; ofA = nextJoint(ofA, a), ofB = nextJoint(ofB, b)) {
    if (changetype<Joint>(ofA).keepsApart(b) || changetype<Joint>(ofB).keepsApart(a)) return true;
  }
  return false;
}

export function bodiesMeet(a: Body, b: Body): bool {
  if (a.family && a.family === b.family) return false;
  return admits(a, b) && admits(b, a) && !areJoined(a, b);
}

/** Makes a sweep meet the colliders that a body does. */
export function meetAs(sweep: Sweep, body: Body): void {
  sweep.groups = body.group < 0 ? 0 : 1 << body.group;
  sweep.layers = body.group < 0 ? body.meets_layers : 0;
}

export function meetsCollider(body: Body, collider: Collider): bool {
  if (body.group >= 0) return ((collider.group >> body.group) & 1) !== 0;
  return ((body.meets_layers >> collider.layer) & 1) !== 0;
}
