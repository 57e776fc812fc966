// What the direct solver works on: islands of nodes, which are bodies, and the rows that hold them.
// All of it is made anew in each tick. A link to nothing, which ends a list, is `none()`: the address 0.
import { entryAt, Pool, reservePool, strideOf } from '../../memory/pool';
import { Body } from '../body';
import { Axis, Jacobian, speedAlong, Velocity } from '../joint-axes';
import { motionOf } from '../motion';

@unmanaged
export class Node extends Velocity {
  inverseMass: f64;
  inverseInertia: f64;
  /** The least inertia that a pivot adds to its own: that of the mass which must swing if it turns. */
  pivotInertia: f64;
  /** Geometric stiffness: the torque for each radian with which its joints' pull turns it back, times h². */
  stiffness: f64;
  /** The impulse and moment that contacts have gained in this pass. */
  contactX: f64;
  contactY: f64;
  contactMoment: f64;
  /** What its joints' passive rows, and the inertia of `steadySwings`, add to its velocity in this substep. */
  heldX: f64;
  heldY: f64;
  heldSpin: f64;
  /** Its move and turn in this tick, with the steps that the projection has kept. */
  shiftX: f64;
  shiftY: f64;
  shiftTurn: f64;
  /** In an impact: what forces add to its velocity in half a substep, held as it is. */
  lagX: f64;
  lagY: f64;
  lagSpin: f64;
  /** Its block of the matrix, and then of the factor, with the diagonal inverted. */
  d11: f64;
  d21: f64;
  d22: f64;
  d31: f64;
  d32: f64;
  d33: f64;
  /** Its part of the right-hand side, and then of the solution. */
  x1: f64;
  x2: f64;
  x3: f64;

  body: Body;
  springs: i32;
  /** Whether it has a spring that is too stiff for the substep. */
  hasStiffSpring: bool;
  /** For union–find, whose root knows the island. */
  parent: Node;
  island: Island;
  next: Node;

  /** The blocks that it shares: all of them, how many, and how many are with nodes not yet eliminated. */
  firstBlock: Block;
  listed: i32;
  degree: i32;
  /** Those that were left when it was eliminated. */
  column: Block;
  /** Its neighbours in the order of elimination. */
  earlier: Node;
  later: Node;
  nextWaiting: Node;
  isWaiting: bool;
  isEliminated: bool;
}

/** A 3 × 3 block of the matrix, off its diagonal. Its rows are those of `first`, which is eliminated first. */
@unmanaged
export class Block {
  m11: f64;
  m21: f64;
  m31: f64;
  m12: f64;
  m22: f64;
  m32: f64;
  m13: f64;
  m23: f64;
  m33: f64;
  first: Node;
  second: Node;
  nextOfFirst: Block;
  nextOfSecond: Block;
  nextInColumn: Block;
}

/** The first six are in the order of a `Joint`'s forces, and the others in that of a `Constraint`'s impulses. */
export enum Role {
  lock1,
  lock2,
  spring,
  motor,
  lower,
  upper,
  point1,
  point2,
  friction,
}

/** Its law is speed + curve + softness · (impulse − rest) = target + bias, unless the impulse is at a bound. */
@unmanaged
export class Row extends Jacobian {
  impulse: f64;
  low: f64;
  high: f64;
  target: f64;
  /** The speed that closes its error, and that which keeps it to a curved path. */
  bias: f64;
  curve: f64;
  softness: f64;
  rest: f64;
  /** The part of a joint's error that is not to be closed: see projection.ts. */
  allowance: f64;
  /** The speed that a unit impulse gives it, with no other row. */
  response: f64;
  /** Turns its speed into that of a point: 1, or for a row that is an angle the mover's extent. */
  reach: f64;
  /** 1 / softness if it was free as the matrix was last factored, and otherwise 0. */
  weight: f64;
  /** Scratch. */
  change: f64;
  mover: Node;
  base: Node;
  /** None if the base is the ground. */
  block: Block;
  /** A joint's row lies along this. */
  axis: Axis;
  role: Role;
  /** Whether it is between its bounds. */
  isFree: bool;
  /** Whether it is a joint's that only holds, and so has no energy to give. */
  isPassive: bool;
}

export const ROW_BYTES: usize = (offsetof<Row>() + 7) & ~7;

/** A joint or a contact. */
@unmanaged
export class Member {
  mover: Node;
  base: Node;
  next: Member;
  /** The addresses of its first row, and of one past its last. */
  firstRow: usize;
  endRow: usize;
}

@unmanaged
export class Island {
  /** The speed of its fastest point, and its mass, momentum and energy with each body at its own such speed. */
  speed: f64;
  mass: f64;
  momentum: f64;
  energy: f64;
  /** If it has springs: its centre of mass, and its inertia about that. */
  centerX: f64;
  centerY: f64;
  inertia: f64;
  /** The greatest speed that an overlap, or an error that the tick began with, has asked for. */
  biasSpeed: f64;
  /** What `steadySwings` found in the last substep. */
  lastSwing: f64;
  firstNode: Node;
  firstJoint: Member;
  firstContact: Member;
  /** The ends of the order of elimination. */
  earliest: Node;
  latest: Node;
  /** The addresses of its rows. The joints' come first. */
  firstRow: usize;
  endJointRows: usize;
  endRow: usize;
  /** False for a net of joints that is too dense to factor, whose rows are soft and solved in turn. */
  isDirect: bool;
  /** Whether any of its bodies has a contact, and whether any has a spring. */
  isTouched: bool;
  hasSpring: bool;
  /** Whether the factor is of the rows' present directions and the nodes' present inertia. */
  isFactored: bool;
}

export const nodes = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
export const blocks = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
export const rows = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
export const islands = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

/** The base of whatever holds a body to the world or to a collider. It is all zeros, and never written. */
export const ground = changetype<Node>(memory.data(offsetof<Node>(), 8));

export function none<T>(): T {
  return changetype<T>(0);
}

export function layOut<T>(pool: Pool, capacity: i32): void {
  pool.capacity = capacity;
  reservePool<T>(pool);
}

/** Adds a record of zeros. */
export function append<T>(pool: Pool): T {
  const record = entryAt<T>(pool, pool.count++);
  memory.fill(changetype<usize>(record), 0, strideOf<T>());
  return record;
}

export function endOfRows(): usize {
  return changetype<usize>(entryAt<Row>(rows, rows.count));
}

export function appendRow(member: Member, role: Role): Row {
  const row = append<Row>(rows);
  row.mover = member.mover;
  row.base = member.base;
  row.role = role;
  row.reach = 1;
  if (!member.firstRow) member.firstRow = changetype<usize>(row);
  member.endRow = endOfRows();
  return row;
}

export function loadVelocities(island: Island): void {
  for (let node = island.firstNode; node; node = node.next) {
    const motion = motionOf(node.body);
    node.vx = motion.vx;
    node.vy = motion.vy;
    node.spin = motion.spin;
    node.inverseInertia = node.body.inverseInertia;
    node.contactX = node.contactY = node.contactMoment = node.stiffness = 0;
  }
}

/** The response of a row whose bodies have these inverse inertias. */
export function responseOf(row: Row, ofMover: f64, ofBase: f64): f64 {
  return (
    (row.mover.inverseMass + row.base.inverseMass) * (row.x * row.x + row.y * row.y) +
    ofMover * row.moverArm * row.moverArm +
    ofBase * row.baseArm * row.baseArm
  );
}

/** The inverse of the inertia that a body has on its pivots. */
export function swingOf(node: Node): f64 {
  return node.inverseInertia / (1 + node.inverseInertia * node.pivotInertia);
}

export function fix(row: Row, impulse: f64): void {
  row.low = row.high = impulse;
}

/** Makes a row's impulse this much, less `resistance` times its speed. Its softness so far adds to that. */
export function setSpring(row: Row, impulse: f64, resistance: f64): void {
  if (resistance > 0) {
    row.target = impulse / resistance;
    row.softness += 1 / resistance;
  } else fix(row, impulse);
}

/** The speed by which a row falls short of its law. */
export function residualOf(row: Row): f64 {
  const speed = speedAlong(row, row.mover, row.base);
  return row.target + row.bias - row.curve - speed - row.softness * (row.impulse - row.rest);
}

function pushNode(node: Node, x: f64, y: f64, moment: f64, row: Row): void {
  node.vx += node.inverseMass * x;
  node.vy += node.inverseMass * y;
  node.spin += node.inverseInertia * moment;
  if (row.isPassive) {
    node.heldX += node.inverseMass * x;
    node.heldY += node.inverseMass * y;
    node.heldSpin += node.inverseInertia * moment;
  }
  if (row.role < Role.point1) return;
  node.contactX += x;
  node.contactY += y;
  node.contactMoment += moment;
}

/** Scales the softness of an island's rows, from the one at `firstRow` on. A power of two can be undone exactly. */
export function scaleSoftness(island: Island, firstRow: usize, factor: f64): void {
  for (let next = firstRow; next < island.endRow; next += ROW_BYTES)
    changetype<Row>(next).softness *= factor;
  island.isFactored = false;
}

export function push(row: Row, impulse: f64): void {
  const x = row.x * impulse;
  const y = row.y * impulse;
  const mover = row.mover;
  const base = row.base;
  const moverMoment = row.moverArm * impulse;
  const baseMoment = -row.baseArm * impulse;
  inline.always(pushNode(mover, x, y, moverMoment, row));
  if (base !== ground) inline.always(pushNode(base, -x, -y, baseMoment, row));
}

export function setImpulse(row: Row, impulse: f64): void {
  const change = impulse - row.impulse;
  row.impulse = impulse;
  if (change) inline.always(push(row, change));
}
