// How hard links and pins pull on a body. Where they ask what a wall or a joint forbids, both are as
// stiff at any count of substeps, and the force is whatever the contradiction makes it. So the pull has
// a limit, beyond which the link or pin gives way. The limit rises for as long as it holds a load back
// or strains nothing, and so never lets a real load go.

import { awakeAt, Body, bodies } from '../bodies/body';
import { Pair, pairAt, pairs } from '../bodies/contact';
import { findIslands } from '../bodies/islands';
import { Joint, nextJoint } from '../bodies/joint';
import { motionOf } from '../bodies/motion';
import { bodyOf, Part } from '../bodies/part';
import { forEachLinkOf } from '../links/adjacency';
import { gainOf, rigidityOf, setLength, solvedLengthOf } from '../links/constraints';
import { setCreep } from '../links/creep';
import { heldLengthOf, Link } from '../links/link';
import { between, read } from '../math/lanes';
import { lengthOf } from '../math/length';
import { rootOf } from '../math/union-find';
import { gravityStrength, world } from '../memory/world';
import { groupOf, solver } from '../solver-arrays';
import { bodyOfRider, inverseMassAt, isLinked } from './riders';
import {
  FREE_PROGRESS,
  JAM_PROGRESS,
  LEAST_PULL,
  LINK_PULL,
  MOST_PULL,
  MOST_PULL_STRAIN,
  PIN_PULL,
  PULL_GROWTH,
  PULL_SHRINKAGE,
  PULL_STRAIN,
  PULL_WEIGHTS,
  RETURN_TICKS,
} from './tolerances';

/** Whether any body has been pulled in this tick. Only the tick's own thread uses it. */
let anyPulled = false;

/**
 * Notes a pull along the unit vector (x, y). `demand` is how many times its limit it asks for, and
 * `progress` the share of the speed that it asks for that the body has.
 */
export function notePull(body: Body, limit: f64, demand: f64, x: f64, y: f64, progress: f64): void {
  anyPulled = true;
  if (!(demand > body.pullDemand)) return;
  body.pullLimit = limit;
  body.pullDemand = <f32>demand;
  body.pullX = <f32>x;
  body.pullY = <f32>y;
  body.pullProgress = <f32>progress;
}

/** The most force of pins at (x, y) in a body's frame. Only a contact or a joint can stand in their way. */
export function pinForceOf(body: Body, x: f64, y: f64): f64 {
  if (!(body.colours || body.firstJoint)) return Infinity;
  const move = (1 + body.extraPull) * PIN_PULL * body.size;
  return move / (inverseMassAt(body, x, y) * solver.h * solver.h);
}

/** The error at which a link pulls its end `i`, along (x, y), with all that is allowed. */
function mostErrorAt(link: Link, i: i32, error: f64, x: f64, y: f64): f64 {
  if (i < solver.firstRider || bodyOfRider(i).asleep) return Infinity;
  const body = bodyOfRider(i);
  const speed = (max(1, 1 + body.extraPull) * LINK_PULL * body.size) / solver.h;
  // A soft spring's force is its own, and is left as it is.
  const most = speed / (abs(gainOf(link, i)) * rigidityOf(link));
  if (solver.substep + 1 < world.substeps) return most;
  const limit =
    (min(1, 1 + body.extraPull) * speed) / (solver.h * read<Real>(solver.inverseMass, i));
  const vx = read<Real>(solver.oldVx, i) - motionOf(body).kickX;
  const vy = read<Real>(solver.oldVy, i) - motionOf(body).kickY;
  notePull(body, limit, error / most, x, y, (vx * x + vy * y) / speed);
  return most;
}

function limitLink(link: Link): void {
  if (!link.awake || link.c >= 0) return;
  const dx = between(solver.fromX, link.j, link.i);
  const dy = between(solver.fromY, link.j, link.i);
  const distance = lengthOf(dx, dy);
  const x = dx / distance;
  const y = dy / distance;
  const length = heldLengthOf(link);
  const error = distance - length;
  const sign: f64 = error < 0 && !link.slack ? -1 : 1;
  const atA = mostErrorAt(link, link.i, sign * error, sign * x, sign * y);
  const most = min(atA, mostErrorAt(link, link.j, sign * error, -sign * x, -sign * y));
  setLength(link, sign * error > most ? length + error - sign * most : length);
}

function forEachRiderLink(visit: (link: Link) => void): void {
  for (let i = solver.firstRider; i < solver.count; i++) {
    const slot = read<i32>(solver.slots, i);
    if (isLinked(groupOf(i), slot)) forEachLinkOf(groupOf(i), slot, visit);
  }
}

/** Call in each substep, before the links are solved. Their answer to speed has no limit. */
export function limitLinks(): void {
  forEachRiderLink(limitLink);
}

function yieldedAt(i: i32): f64 {
  return i < solver.firstRider || bodyOfRider(i).asleep ? 0 : bodyOfRider(i).pullYield;
}

/** Call for each end that rides. A pull that grew over the same stretch would make energy, so some of what it gave way by becomes creep. */
function restoreLength(link: Link): void {
  if (!link.awake) return;
  const excess = solvedLengthOf(link) - <Real>heldLengthOf(link);
  setCreep(link, link.creep + max(yieldedAt(link.i), yieldedAt(link.j)) * excess);
  setLength(link, heldLengthOf(link));
}

function isNearLimit(body: Body): bool {
  return body.pullDemand * PULL_GROWTH >= 1;
}

/** Notes the strain of something that pushes a body along the unit vector (x, y). */
function noteStrain(body: Body, strain: f64, x: f64, y: f64): void {
  if (!(isNearLimit(body) && strain > 0)) return;
  const opposed = max(0, -(x * body.pullX + y * body.pullY));
  // Whatever it is that is wedged or crushed, it will not bear much more.
  body.pullRoom = min(body.pullRoom, <f32>(PULL_STRAIN / (strain * opposed)));
  body.mostPullRoom = min(body.mostPullRoom, <f32>(MOST_PULL_STRAIN / strain));
}

/** A contact that is solved rigidly shows no depth, so its force counts too. `side` is 1 for the pair's own body. */
function noteContact(body: Body, pair: Pair, side: f64): void {
  const give = ((pair.force1 + pair.force2) * solver.h * solver.h) / body.mass;
  noteStrain(body, max<f64>(pair.depth, give) / pair.size, side * pair.nx, side * pair.ny);
}

function noteJoints(body: Body): void {
  const give = inverseMassAt(body, body.extent, 0) * solver.h * solver.h;
  for (let next = body.firstJoint; next; next = nextJoint(next, body)) {
    const joint = changetype<Joint>(next);
    const force = lengthOf(joint.forceX, joint.forceY);
    const scale = (joint.mover === body ? 1 : -1) / force;
    noteStrain(body, (force * give) / body.extent, joint.forceX * scale, joint.forceY * scale);
  }
}

/** Leaves in the root of each island its mass, and in each body how far its limit may grow. */
function measureRoom(): void {
  findIslands();
  for (let k = 0; k < bodies.awakeCount; k++) {
    const body = awakeAt(k);
    body.islandMass = 0;
    body.pullRoom = body.mostPullRoom = Infinity;
    if (isNearLimit(body)) noteJoints(body);
  }
  for (let k = 0; k < bodies.awakeCount; k++) rootOf(awakeAt(k)).islandMass += awakeAt(k).mass;
  for (let p = 0; p < pairs.count; p++) {
    const pair = pairAt(p);
    if (!pair.count) continue;
    noteContact(bodyOf(pair.own), pair, 1);
    if (!pair.frame) noteContact(bodyOf(changetype<Part>(pair.shape)), pair, -1);
  }
}

/** What a limit that is near, or reached, is multiplied by. */
function growthOf(body: Body): f64 {
  const progress = <f64>body.pullProgress;
  let growth = min<f64>(body.pullRoom, PULL_GROWTH);
  if (progress < -JAM_PROGRESS) growth = PULL_GROWTH;
  else if (progress > FREE_PROGRESS)
    growth = max<f64>(1, body.pullDemand / (RETURN_TICKS * world.substeps));
  else if (progress > JAM_PROGRESS) growth = max(1, growth);
  // What is stuck under less than this may only be heavy.
  const weight = PULL_WEIGHTS * rootOf(body).islandMass * gravityStrength();
  return max(min(growth, body.mostPullRoom), max(weight / body.pullLimit, PULL_SHRINKAGE));
}

/** Sets the next tick's limits. Call once the bodies' contacts and joints have ended theirs. */
export function adaptPulls(): void {
  if (!bodies.hasRiders) return;
  let isMeasured = false;
  for (let k = 0; k < bodies.awakeCount; k++) {
    const body = awakeAt(k);
    let pull = 1 + body.extraPull;
    if (isNearLimit(body)) {
      if (!isMeasured) measureRoom();
      isMeasured = true;
      pull *= growthOf(body);
    } else pull = max(pull / PULL_GROWTH, min(1, pull * PULL_GROWTH));
    pull = max(LEAST_PULL, min(pull, MOST_PULL));
    const gained = 1 - max(1, 1 + body.extraPull) / pull;
    const isHeldBack = body.pullDemand > 1 && body.pullProgress <= FREE_PROGRESS;
    body.pullYield = gained > 0 && isHeldBack ? <f32>gained : 0;
    body.extraPull = pull - 1;
    body.pullDemand = 0;
  }
  if (anyPulled) forEachRiderLink(restoreLength);
  anyPulled = false;
}
