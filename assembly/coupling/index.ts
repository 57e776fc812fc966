// Bodies among particles. Each of the solver's stages has its counterpart here.
//
//   members.ts   bodies that are made of particles
//   riders.ts    links and forces on a body's particles, and pins.ts their pins
//   pull.ts      the limit of both against what cannot give way
//   contacts.ts  solids, linked particles and drops of fluid against bodies, both ways
//   strays.ts    their candidates, found again once either is struck
//   take-back.ts linked particles round a body that is taken back along its path
//   free.ts      free particles against bodies, one way

import { awakeAt, Body, bodies, bodyAt, rowOf } from '../bodies/body';
import {
  areBodiesBusy,
  bounceBodies,
  collideBodies,
  collideWoken,
  finishBodies,
  predictBodies,
  prepareBodies,
  restBodies,
  solveBodies,
} from '../bodies/index';
import { motionOf } from '../bodies/motion';
import { removeBody } from '../bodies/removal';
import { rotationBy } from '../bodies/rotation';
import { isMember } from '../bodies/shapes';
import { xOf, yOf } from '../collide/distance';
import { TILE_SHIFT } from '../constants';
import { EventType, report } from '../events';
import { write } from '../math/lanes';
import { Fate, markDoomed } from '../particles/fate';
import { groupAt } from '../particles/group';
import { solver } from '../solver-arrays';
import { candidates, findCandidates, layOutCandidates } from './candidates';
import {
  keepSqueezes,
  noteStartVelocities,
  noteWarmStarts,
  solveParticleContacts,
} from './contacts';
import { bounceFreeParticles, layOutFreeHits } from './free';
import { takeInEdits } from './members';
import { addPinnings, findPinnings, layOutPinnings, notePinnings } from './pins';
import { adaptPulls, limitLinks } from './pull';
import { reportMemberHit } from './report';
import {
  carryRiders,
  placeRiders,
  predictRiders,
  predictUnheld,
  pullBodies,
  rouseRiders,
  weighRiders,
} from './riders';
import { searchStrays } from './strays';
import { matchLinkedPaths, takeBackFigures } from './take-back';

export function layOutCoupling(): void {
  layOutCandidates();
  layOutPinnings();
  layOutFreeHits();
}

/** Call before the particles' sleep is decided. */
export function beginBodies(): void {
  takeInEdits();
  findPinnings();
  collideBodies();
  rouseRiders();
}

/** Call after the gather. Returns whether the tick has anything to do for the bodies. */
export function meetParticles(): bool {
  findCandidates();
  collideWoken();
  weighRiders();
  return areBodiesBusy();
}

/** Call once the length of a substep is fixed. */
export function prepareCoupled(): void {
  prepareBodies();
  addPinnings();
}

export function predictCoupled(isBusy: bool): void {
  predictUnheld();
  if (isBusy) bounceBodies();
  noteStartVelocities();
  if (isBusy) predictBodies();
  predictRiders();
  limitLinks();
}

/** Call as a substep begins. */
export function turnBodies(): void {
  if (!solver.count) return;
  for (let row = 0; !solver.substep && row < bodies.count; row++) {
    bodyAt(row).turnedCos = bodyAt(row).cos;
    bodyAt(row).turnedSin = bodyAt(row).sin;
  }
  for (let k = 0; solver.substep && k < bodies.awakeCount; k++) {
    const body = awakeAt(k);
    const rotation = rotationBy(body.angle + motionOf(body).turn);
    body.turnedCos = xOf(rotation);
    body.turnedSin = yOf(rotation);
  }
}

/** Call once all else but the colliders has acted on the particles. */
export function solveCoupled(isBusy: bool): void {
  pullBodies();
  noteWarmStarts();
  searchStrays();
  if (candidates.count) solveParticleContacts();
  if (solver.count && solver.substep) keepSqueezes();
  if (isBusy) solveBodies();
  carryRiders();
}

/** Ends a body that has touched a collider that kills, or whose numbers have run away. */
function killBody(body: Body, row: i32): void {
  const fate = body.isLost ? Fate.lost : Fate.collided;
  const event = report(EventType.death);
  event.cause = fate;
  event.body = body.id;
  event.x = body.positionX;
  event.y = body.positionY;
  for (let slot = body.firstSlot; slot < body.endSlot; slot++) {
    if (!isMember(groupAt(body.group), slot, row)) continue;
    write<u8>(groupAt(body.group).alive, slot, <u8>fate);
    markDoomed(groupAt(body.group), slot >> TILE_SHIFT);
  }
  removeBody(body);
}

/** Call after the scatter, with the colliders posed for the whole tick. */
export function endBodies(isBusy: bool): void {
  if (isBusy) {
    bodies.overflow += candidates.dropped;
    finishBodies(matchLinkedPaths);
    notePinnings();
    adaptPulls();
    restBodies(reportMemberHit);
  }
  placeRiders();
  takeBackFigures();
  bounceFreeParticles();
  for (let k = 0; k < bodies.awakeCount; k++) {
    if (awakeAt(k).isLost || awakeAt(k).isKilled) killBody(awakeAt(k), rowOf(awakeAt(k)));
  }
}
