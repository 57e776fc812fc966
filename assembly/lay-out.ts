// The map of memory, and what is derived from the state in it.

import { layOutBatches } from './batch';
import { bodies } from './bodies/body';
import { layOutBodies, rebuildBodies } from './bodies/index';
import { Collider, colliders } from './collide/collider';
import { reindexColliders } from './collide/edits';
import { layOutCollisions } from './collide/index';
import { HAS_SOLVER } from './constants';
import { layOutContacts } from './contacts/index';
import { layOutCoupling } from './coupling/index';
import { Emitter, emitters } from './emit/emitter';
import { layOutEvents } from './events';
import { layOutFluid } from './fluid/index';
import { layOutFieldRooms } from './forces/field';
import { Force, forces } from './forces/force';
import { layOutMachines } from './formula/machine';
import { layOutMarks } from './free/marks';
import { layOutImages } from './images';
import { layOutLaneBounds } from './lane-bounds';
import { layOutBirths } from './life/births';
import { layOutAttachments, rebuildAttachments } from './links/attachments';
import { layOutConstraints } from './links/constraints';
import { Pool, reserveEditable, shapeData, strideOf } from './memory/pool';
import { reserve, reservedBytes } from './memory/reserve';
import { world } from './memory/world';
import { Contact, capacityOf, groupAt, layOutGroup } from './particles/group';
import { recount } from './particles/ring';
import { layOutPairPage } from './queries/pairs';
import { layOutSleep } from './sleep/index';
import { layOutSolidTouches } from './solid-touches';
import { layOutTrails } from './solver/colliders';
import { layOutSolver, solver } from './solver-arrays';
import { layOutSwarms } from './swarm/index';
import { swarmRoom } from './swarm/members';
import { layOutTriggers } from './triggers';

/** The game's own numbers, as f64. */
export const user = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

/** Gives the arrays their addresses, from the sizes that the host has set. */
export function layOut(): void {
  user.base = reserve(user.capacity, 8);
  reserveEditable(forces, strideOf<Force>());
  reserveEditable(colliders, strideOf<Collider>());
  reserveEditable(emitters, strideOf<Emitter>());
  layOutEvents();
  layOutTriggers();
  layOutBatches();
  layOutLaneBounds();
  layOutFieldRooms();
  layOutMachines();
  layOutMarks();
  layOutBirths();
  if (HAS_SOLVER) layOutSolver();
  layOutCollisions();
  layOutTrails();
  if (HAS_SOLVER && solver.capacity) layOutSolving();
  if (HAS_SOLVER && bodies.capacity) {
    layOutBodies();
    layOutCoupling();
  }
  if (HAS_SOLVER && solver.capacity) layOutFluid(capacityOf(Contact.fluid));
  for (let g = 0; g < world.groupCount; g++) {
    layOutGroup(groupAt(g));
    if (HAS_SOLVER && groupAt(g).solved) layOutAttachments(groupAt(g));
  }
}

/** Puts the arrays that have spare room after the rest, and returns the bytes needed for all. */
export function layOutSpareRoom(): f64 {
  reserveEditable(shapeData, 8);
  const beforeSwarms = reservedBytes();
  layOutSwarms();
  layOutPairPage();
  swarmRoom.bytes = reservedBytes() - beforeSwarms;
  return reservedBytes();
}

function layOutSolving(): void {
  layOutContacts(capacityOf(Contact.solid));
  layOutImages();
  layOutSolidTouches();
  layOutConstraints();
  layOutSleep();
}

/** Derives all that is kept from tick to tick but is not state. Called after a restore. */
export function rebuild(): void {
  for (let g = 0; g < world.groupCount; g++) recount(groupAt(g));
  reindexColliders();
  if (HAS_SOLVER && solver.capacity) rebuildAttachments();
  if (HAS_SOLVER && bodies.capacity) rebuildBodies();
}
