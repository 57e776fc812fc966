// Rigid bodies, after Catto's "Solver2D" (2024). Collision is found once a tick:
//
//   broad phase → narrow phase → wake → colour → prepare
//   for each substep: impacts → integrate velocities → warm start → solve → integrate positions → relax → unload
//   continuous collision, with colliders and then with bodies → reclose joints → events → sleep
//
// direct/ solves the joints, and the contacts of some islands, just before each pass of contact-solver.ts.
// whirls.ts corrects the contacts of a body that turns far in a tick.
// coupling/ lets particles act between the warm start and the solve. tolerances.ts holds every threshold.
import { forEachChunk } from '../chunks';
import { frames } from '../collide/frames';
import { Event } from '../events';
import { read, write } from '../math/lanes';
import { reserveEditable, strideOf } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { Group, groupAt } from '../particles/group';
import { solver } from '../solver-arrays';
import { requireSubsteps } from '../substeps';
import { awakeAt, Body, bodies, bodyAt } from './body';
import { anyColliderMoves, findPairs } from './broad-phase';
import { bodyContacts, layOutBodyContacts, pairs } from './contact';
import { layOutContactEvents, reportContactEvents } from './contact-events';
import {
  layOutContactSolver,
  Pass,
  prepareContacts,
  relaxContacts,
  solveContacts,
  solveImpacts,
  warmStartContacts,
} from './contact-solver';
import { finishBody, liftOut, loseIfOverflowed } from './continuous';
import {
  beginJoints,
  endJoints,
  layOutDirectSolver,
  mendJoints,
  prepareIslands,
  relaxIslands,
  solveIslandImpacts,
  solveIslands,
  warmStartJoints,
} from './direct/index';
import { recloseJoints } from './direct/reclosing';
import { settleSpringWork } from './direct/spring-work';
import { unloadIslands } from './direct/unloading';
import { setInverseInertia } from './edits';
import { buildGraph, graph, layOutGraph } from './graph';
import { putIslandsToSleep, wakeTouched } from './islands';
import { Joint, jointAt, joints, linkJoints } from './joint';
import { keepContacts } from './keep';
import {
  driveColliders,
  integratePositions,
  integrateVelocities,
  layOutMotions,
  loadMotions,
} from './motion';
import { collidePairs } from './narrow-phase';
import { outlines } from './outline';
import { layOutParts, parts } from './part';
import { layOutPoses, showPose } from './poses';
import { forEachRider } from './removal';
import { coverParts, refreshParts, turnParts } from './shapes';
import { layOutSides } from './side';
import { stopStrays } from './strays';
import { layOutTree, refreshTree } from './tree';
import { boundWhirls, listWhirls } from './whirls';

const BODIES_PER_CHUNK: i32 = 256;

export function layOutBodies(): void {
  reserveEditable(bodies, strideOf<Body>());
  reserveEditable(joints, strideOf<Joint>());
  reserveEditable(outlines, 8);
  bodies.awake = reserve(bodies.capacity, 4);
  // Each point of an outline, and each particle, is at most one part. A circle or box of particles takes one of theirs.
  let discs = 0;
  for (let g = 0; g < world.groupCount; g++) if (groupAt(g).bodies) discs += groupAt(g).capacity;
  layOutParts(bodies.shapePoints + discs);
  layOutDirectSolver(joints.capacity + (solver.capacity ? bodies.directCapacity : 0));
  layOutTree();
  layOutSides();
  layOutBodyContacts();
  layOutContactEvents(bodyContacts.capacity);
  layOutGraph();
  layOutContactSolver();
  layOutMotions();
  layOutPoses();
}

/** Derives all that follows from the state, after a restore. */
export function rebuildBodies(): void {
  bodies.goneCount = bodies.goneData = joints.goneCount = 0;
  bodies.changed = parts.changed = bodyContacts.changed = 1;
  bodies.hasRiders = solver.capacity > 0;
  pairs.count = 0;
  for (let g = 0; g < world.groupCount; g++) groupAt(g).bodyCount = 0;
  for (let row = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    body.gone = body.memberCount = body.firstSlot = body.endSlot = 0;
    if (body.group >= 0) groupAt(body.group).bodyCount++;
    setInverseInertia(body);
    showPose(body);
  }
  forEachRider((body: Body, group: Group, slot: i32): void => {
    if (read<bool>(group.attached, slot)) return;
    if (!body.memberCount++) body.firstSlot = slot;
    body.endSlot = slot + 1;
  });
  for (let row = 0; row < joints.count; row++) jointAt(row).gone = 0;
  linkJoints();
}

/** Lists those that are awake, and returns how many more there are than when it last did. */
function listAwake(): i32 {
  const before = bodies.awakeCount;
  bodies.awakeCount = 0;
  bodies.anyAsks = false;
  for (let row = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    if (body.asleep) continue;
    write<Body>(bodies.awake, bodies.awakeCount++, body);
    if (body.contactEvents) bodies.anyAsks = true;
    if (body.restingSubsteps) requireSubsteps(body.restingSubsteps);
    body.restingSubsteps = 0;
  }
  return bodies.awakeCount - before;
}

function forEachAwake(work: (chunk: i32) => void): void {
  forEachChunk((bodies.awakeCount + BODIES_PER_CHUNK - 1) / BODIES_PER_CHUNK, work);
}

function endOfChunk(chunk: i32): i32 {
  return min((chunk + 1) * BODIES_PER_CHUNK, bodies.awakeCount);
}

function poseAwake(): void {
  forEachAwake((chunk: i32): void => {
    for (let k = chunk * BODIES_PER_CHUNK; k < endOfChunk(chunk); k++)
      if (!awakeAt(k).isPosed) turnParts(awakeAt(k));
  });
  for (let k = 0; k < bodies.awakeCount; k++) coverParts(awakeAt(k));
  bodies.hasMoved = false;
}

/** What wakes has contacts of its own, so the search is made again. */
function collide(): void {
  do {
    poseAwake();
    findPairs();
    collidePairs();
  } while (bodies.awakeCount < bodies.count && wakeTouched() && listAwake());
}

/** Whether the tick has anything to do for the bodies. If not, doing it all would change nothing. */
export function areBodiesBusy(): bool {
  return bodies.changed !== 0 || (bodies.count > 0 && anyColliderMoves());
}

/** Finds the tick's contacts, and wakes what they touch. */
export function collideBodies(): void {
  refreshParts();
  listAwake();
  if (areBodiesBusy()) collide();
  else pairs.count = 0;
  refreshTree();
}

/** Call once nothing more will wake a body, and before the length of a substep is fixed. */
export function collideWoken(): void {
  if (bodies.changed && listAwake()) collide();
}

export function prepareBodies(): void {
  loadMotions();
  buildGraph();
  prepareContacts();
  listWhirls();
  beginJoints();
}

/** Call as a substep begins. */
export function bounceBodies(): void {
  driveColliders();
  if (!solver.substep) prepareIslands();
  boundWhirls();
  if (graph.isBouncy) solveIslandImpacts();
  solveImpacts();
}

/** Leaves each body with the velocity that it would have if all went as in the last substep. */
export function predictBodies(): void {
  integrateVelocities();
  if (!solver.substep) warmStartContacts();
  warmStartJoints();
}

export function solveBodies(): void {
  solveIslands();
  solveContacts();
  mendJoints(Pass.solve);
  integratePositions();
  relaxIslands();
  relaxContacts();
  mendJoints(Pass.relax);
  if (graph.isUnloaded) unloadIslands();
}

function liftAwake(): void {
  forEachAwake((chunk: i32): void => {
    for (let k = chunk * BODIES_PER_CHUNK; k < endOfChunk(chunk); k++) liftOut(awakeAt(k));
  });
}

/** Call after the last substep, with the colliders posed for the whole tick. The function is that of coupling/take-back.ts. */
export function finishBodies(matchLinkedPaths: () => bool): void {
  keepContacts();
  endJoints();
  bodies.anyStray = bodies.anyFast = false;
  forEachAwake((chunk: i32): void => {
    for (let k = chunk * BODIES_PER_CHUNK; k < endOfChunk(chunk); k++) finishBody(awakeAt(k));
  });
  if (bodies.anyStray) {
    stopStrays(matchLinkedPaths);
    if (recloseJoints()) stopStrays(matchLinkedPaths);
  }
  if (bodies.anyFast && frames.colliderCount) {
    liftAwake();
    if (recloseJoints()) liftAwake();
  }
  settleSpringWork();
  for (let k = 0; bodies.anyFast && k < bodies.awakeCount; k++) loseIfOverflowed(awakeAt(k));
  bodies.hasMoved = true;
}

/** Reports the tick's events, and lets islands sleep. */
export function restBodies(onHit: (event: Event) => void): void {
  reportContactEvents(bodies.anyAsks, onHit);
  if (bodies.sleeps) putIslandsToSleep();
  for (let k = 0; k < bodies.awakeCount; k++) showPose(awakeAt(k));
  bodies.changed = i32(bodies.awakeCount > 0 || anyColliderMoves());
}
