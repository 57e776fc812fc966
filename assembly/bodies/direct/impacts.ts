// Impacts on a body that is held, by a joint or by a contact that it rests on. What holds it takes its
// part at once and stays closed, so a ball leaves a door, or a box on the floor, by Newton's law.
import { xOf, yOf } from '../../collide/distance';
import { solver } from '../../solver-arrays';
import { Pass } from '../contact-solver';
import { motionOf } from '../motion';
import { MAX_IMPACT_SWEEPS, STRIKE_GIVE } from '../tolerances';
import { release, step } from './active-set';
import { DirectContact, endImpact, prepareImpact } from './contact-rows';
import { weighLoad } from './joint-loads';
import { ActiveJoint, actsAsLock, isForce, prepareJointRows } from './joint-rows';
import { solveDirectly } from './rounds';
import { explicitStiffnessOf } from './springs';
import {
  ground,
  Island,
  Node,
  push,
  ROW_BYTES,
  Role,
  Row,
  residualOf,
  responseOf,
  scaleSoftness,
} from './system';

/**
 * A row's `rest` keeps its lasting impulse, and what it gains beyond that is the impact's. That does work at the
 * mean of the row's speeds before and after, so a row that was opening may close as fast, and then does none.
 * That is not so once the island `isWarmStarted`, when such speed is only lent, and must be taken back.
 */
function holdJoint(active: ActiveJoint, isWarmStarted: bool): void {
  prepareJointRows(active, true, true);
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    // A motor's force is finite, and has no time to act.
    if (row.role === Role.motor) row.low = row.high = row.rest;
    if (isWarmStarted) continue;
    row.bias = residualOf(row);
    if (row.role === Role.lower) {
      row.low = row.rest;
      row.bias = min(0, row.bias - 2 * row.target);
    } else if (row.role === Role.upper) {
      row.high = row.rest;
      row.bias = max(0, row.bias - 2 * row.target);
    }
  }
}

function releaseJoint(active: ActiveJoint): void {
  if (!active.isBroken) weighLoad(active);
  for (let next = active.firstRow; !active.isBroken && next < active.endRow; next += ROW_BYTES)
    changetype<Row>(next).impulse = changetype<Row>(next).rest;
}

function holdJoints(island: Island, isWarmStarted: bool): void {
  for (let member = island.firstJoint; member; member = member.next)
    holdJoint(changetype<ActiveJoint>(member), isWarmStarted);
}

/** An impact is no part of the warm start. */
function forgetImpulses(island: Island): void {
  for (let node = island.firstNode; node; node = node.next)
    node.contactX = node.contactY = node.contactMoment = 0;
}

function endImpacts(island: Island): void {
  for (let member = island.firstJoint; member; member = member.next)
    releaseJoint(changetype<ActiveJoint>(member));
  for (let member = island.firstContact; member; member = member.next)
    endImpact(changetype<DirectContact>(member));
  forgetImpulses(island);
}

function isHeld(island: Island): bool {
  for (let next = island.endJointRows; next < island.endRow; next += ROW_BYTES)
    if (changetype<Row>(next).rest > 0) return true;
  return island.firstRow < island.endJointRows;
}

function swapLags(island: Island): void {
  for (let node = island.firstNode; node; node = node.next) {
    const velocity = f64x2(node.vx, node.vy);
    const spin = node.spin;
    node.vx = node.lagX;
    node.vy = node.lagY;
    node.spin = node.lagSpin;
    node.lagX = xOf(velocity);
    node.lagY = yOf(velocity);
    node.lagSpin = spin;
  }
}

/** Lets a row take what it can of the lags, if it holds, and sets the others aside. */
function holdIf(row: Row, holds: bool): void {
  row.target = row.bias = 0;
  row.low = holds ? -Infinity : row.rest;
  row.high = holds ? Infinity : row.rest;
}

/**
 * Adds a joint's forces over half of a substep of `h` seconds. A spring's is that of its stretch now. The last
 * impulse of a stiff damper or a brake is what it took to stop its bodies, and is no force that goes on.
 */
function addJointLags(active: ActiveJoint, h: f64): void {
  const joint = active.axes.joint;
  for (let next = active.firstRow; next < active.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    const isLoaded = row.low < row.high && (row.rest !== 0 || row.role <= Role.motor);
    holdIf(row, !active.isBroken && (isLoaded || actsAsLock(row, joint)));
    if (active.isBroken || !isForce(row, active.axes)) continue;
    const force =
      row.role === Role.spring
        ? -explicitStiffnessOf(row, joint, h) * (row.axis.error - row.allowance)
        : row.rest / solver.h;
    push(row, 0.5 * h * force);
  }
}

/**
 * A velocity is that of the middle of the last substep, and a bounce keeps the energy only if it reverses that of
 * the moment. Finds the difference: half a substep of gravity and springs, less what the locks and loads take.
 */
function findLags(island: Island, h: f64): void {
  holdJoints(island, false);
  swapLags(island);
  const share = (0.5 * h) / solver.h;
  for (let node = island.firstNode; node; node = node.next) {
    node.vx = share * motionOf(node.body).kickX;
    node.vy = share * motionOf(node.body).kickY;
    node.spin = share * motionOf(node.body).kickSpin;
  }
  for (let member = island.firstJoint; member; member = member.next)
    addJointLags(changetype<ActiveJoint>(member), h);
  for (let next = island.endJointRows; next < island.endRow; next += ROW_BYTES) {
    const row = changetype<Row>(next);
    const holds = row.low < row.high && row.rest !== 0;
    holdIf(row, holds);
    if (!holds) push(row, share * row.rest);
  }
  release(island, false);
  step(island, false);
  for (let next = island.firstRow; next < island.endRow; next += ROW_BYTES)
    changetype<Row>(next).impulse = changetype<Row>(next).rest;
  swapLags(island);
  forgetImpulses(island);
}

/** Returns whether any contact is an impact. */
function prepareImpacts(island: Island, mayBounce: bool): bool {
  let any = false;
  for (let member = island.firstContact; member; member = member.next)
    if (prepareImpact(changetype<DirectContact>(member), mayBounce)) any = true;
  return any;
}

/** Call with the island's velocities loaded. One that nothing holds is left to the contact solver. */
export function solveHeldImpacts(island: Island): void {
  if (!prepareImpacts(island, true) || !isHeld(island)) return;
  findLags(island, solver.h);
  scaleSoftness(island, island.endJointRows, STRIKE_GIVE);
  for (let sweep = 0; sweep < MAX_IMPACT_SWEEPS && prepareImpacts(island, true); sweep++) {
    holdJoints(island, false);
    solveDirectly(island, Pass.impact, false);
    endImpacts(island);
  }
  scaleSoftness(island, island.endJointRows, 1 / STRIKE_GIVE);
}

function addLags(island: Island, h: f64, sign: f64): void {
  prepareImpacts(island, false);
  findLags(island, h);
  for (let node = island.firstNode; node; node = node.next) {
    node.vx += sign * node.lagX;
    node.vy += sign * node.lagY;
    node.spin += sign * node.lagSpin;
  }
}

/** Gives an island the velocities that go with the new substep, after one of `lastH` seconds. Its springs then keep their energy. */
export function changeSubstep(island: Island, lastH: f64): void {
  addLags(island, lastH, 1);
  addLags(island, solver.h, -1);
}

/** A particle's impact on a body. */
@unmanaged
export class Strike {
  /** The body's normal, and its lever. */
  nx: f64;
  ny: f64;
  arm: f64;
  /** The particle's inverse mass, and its speed along that normal. */
  inverseMass: f64;
  speed: f64;
  restitution: f64;
}

/**
 * Gives the island what its joints and contacts add to a particle's impact on a node. Returns that impact's
 * own impulse, for the caller to apply, or −1 if nothing holds the island. The particle is a row as soft as it
 * is light. By Poisson's law, the impulse is 1 + e times the one that stops the approach.
 */
export function solveHeldStrike(island: Island, node: Node, strike: Strike): f64 {
  prepareImpacts(island, false);
  if (!(island.isDirect && isHeld(island))) return -1;
  holdJoints(island, true);
  scaleSoftness(island, island.firstRow, STRIKE_GIVE);
  memory.fill(island.endRow, 0, ROW_BYTES);
  const row = changetype<Row>(island.endRow);
  row.mover = node;
  row.base = ground;
  row.x = -strike.nx;
  row.y = -strike.ny;
  row.moverArm = -strike.arm;
  row.reach = 1;
  row.high = Infinity;
  row.target = -strike.speed;
  row.softness = strike.inverseMass;
  row.response = responseOf(row, node.inverseInertia, 0);
  island.speed = max(island.speed, abs(strike.speed));
  island.endRow += ROW_BYTES;
  solveDirectly(island, Pass.impact, false);
  row.low = row.high = (1 + strike.restitution) * row.impulse;
  solveDirectly(island, Pass.impact, false);
  island.endRow -= ROW_BYTES;
  scaleSoftness(island, island.firstRow, 1 / STRIKE_GIVE);
  endImpacts(island);
  push(row, -row.impulse);
  return row.impulse;
}
