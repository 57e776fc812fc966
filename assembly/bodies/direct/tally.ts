// Sorts the bodies that are awake into islands by their contacts and joints, and sums each up.
import { LANES, read } from '../../math/lanes';
import { unite } from '../../math/union-find';
import { entryAt, Pool } from '../../memory/pool';
import { solver } from '../../solver-arrays';
import { awakeAt, bodies } from '../body';
import { Constraint, constraintAt, graph } from '../graph';
import { awakeIndexOf } from '../motion';
import { activeJointAt, activeJoints } from './joint-rows';
import { layOut, Node, none } from './system';

/** One for each body that is awake. It is small, since every contact visits two. */
@unmanaged
class Vertex {
  /** For union–find, and the sums of its island once those are made. */
  parent: Vertex;
  tally: Tally;
  contacts: i32;
  node: Node;
  hasJoint: bool;
}

/** The sums of an island. */
@unmanaged
export class Tally {
  bodies: i32;
  contacts: i32;
  hasJoint: bool;
  isDirect: bool;
  /** Whether unloading.ts sees to it in this tick, and whether it must leave it no speed at all. */
  isUnloaded: bool;
  isOverlapped: bool;
  /** The sum of the speeds at which its overlaps are pushed out. */
  pushOut: f32;
  mass: f64;
  leastMass: f64;
  mostMass: f64;
  /** That of the heaviest body or particle in an impact, or 0. */
  struckMass: f64;
  leastSize: f64;
  /** The range of its centres' heights, times gravity. */
  lowest: f64;
  highest: f64;
  /** For unloading.ts, in the substep in hand. */
  work: f64;
  response: f64;
  /** The share of its impulses that it is to lose. */
  excess: f64;
}

const vertices = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
export const tallies = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

export function layOutTallies(): void {
  layOut<Vertex>(vertices, bodies.capacity);
  layOut<Tally>(tallies, bodies.capacity);
}

export function vertexAt(index: i32): Vertex {
  return entryAt<Vertex>(vertices, index);
}

/** That of the island which a body is in. */
export function tallyOf(index: i32): Tally {
  return vertexAt(index).tally;
}

/** The awake index of a lane's first or second body, which is negative for a collider or a spare lane. */
export function bodyOfLane(constraint: Constraint, lane: i32, field: usize): i32 {
  return awakeIndexOf(read<usize>(changetype<usize>(constraint) + field, lane));
}

export const A: usize = offsetof<Constraint>('a');
export const B: usize = offsetof<Constraint>('b');

function findRoots(): void {
  for (let k = 0; k < bodies.awakeCount; k++) {
    const vertex = vertexAt(k);
    vertex.parent = vertex;
    vertex.contacts = 0;
    vertex.node = none<Node>();
    vertex.hasJoint = false;
  }
  for (let k = 0; k < activeJoints.count; k++) {
    const joint = activeJointAt(k).axes.joint;
    const base = joint.base;
    const mover = awakeIndexOf(joint.mover.motion);
    vertexAt(mover).hasJoint = true;
    if (base) unite(vertexAt(awakeIndexOf(base.motion)), vertexAt(mover));
  }
  for (let v = 0; v < graph.count; v++) {
    for (let lane = 0; lane < LANES; lane++) {
      const b = bodyOfLane(constraintAt(v), lane, B);
      const a = bodyOfLane(constraintAt(v), lane, A);
      if (b >= 0) vertexAt(b).contacts++;
      if (a >= 0) unite(vertexAt(a), vertexAt(b));
    }
  }
}

function addTally(): Tally {
  const tally = entryAt<Tally>(tallies, tallies.count++);
  tally.bodies = tally.contacts = 0;
  tally.hasJoint = tally.isDirect = false;
  tally.pushOut = 0;
  tally.mass = tally.mostMass = tally.struckMass = 0;
  tally.leastMass = tally.leastSize = tally.lowest = Infinity;
  tally.highest = -Infinity;
  return tally;
}

export function tallyIslands(): void {
  findRoots();
  tallies.count = 0;
  for (let k = 0; k < bodies.awakeCount; k++) {
    const vertex = vertexAt(k);
    // A parent comes before its child.
    const tally = vertex.parent === vertex ? addTally() : vertex.parent.tally;
    vertex.tally = tally;
    const mass = awakeAt(k).mass;
    if (mass < tally.leastMass) tally.leastMass = mass;
    if (mass > tally.mostMass) tally.mostMass = mass;
    tally.bodies++;
    tally.contacts += vertex.contacts;
    if (solver.count) tally.struckMass = max(tally.struckMass, awakeAt(k).strikerMass);
    if (vertex.hasJoint) tally.hasJoint = true;
  }
}
