// Chooses what is solved directly, and sorts it into islands. That is every joint, and the contacts of
// each small island that the contact solver would get wrong. tolerances.ts says which those are.
import { LANES } from '../../math/lanes';
import { rootOf, unite } from '../../math/union-find';
import { entryAt } from '../../memory/pool';
import { gravityStrength, world } from '../../memory/world';
import { solver } from '../../solver-arrays';
import { awakeAt, Body, bodies } from '../body';
import { impactsOf } from '../contact-solver';
import { constraintAt, graph } from '../graph';
import { joints } from '../joint';
import { awakeIndexOf } from '../motion';
import {
  CONTACT_FREQUENCY,
  CONTACT_GIVE,
  CONTACTS_PER_BODY,
  FILL_PER_BODY,
  HEAVY_IMPACT_RATIO,
  LOOP_CONTACT_GIVE,
  MOST_DIRECT_BODIES,
  SLENDERNESS,
  SPARSE_CONTACTS,
  UNEVEN_MASS_RATIO,
} from '../tolerances';
import {
  addContactRows,
  DirectContact,
  directContacts,
  ROWS_PER_CONTACT,
  soften,
} from './contact-rows';
import {
  ActiveJoint,
  activeJointAt,
  activeJoints,
  addJointRows,
  ROWS_PER_JOINT,
} from './joint-rows';
import { orderIsland } from './ordering';
import {
  append,
  Block,
  blocks,
  endOfRows,
  ground,
  Island,
  islands,
  layOut,
  Member,
  Node,
  nodes,
  none,
  Row,
  rows,
} from './system';
import {
  A,
  B,
  bodyOfLane,
  layOutTallies,
  Tally,
  tallies,
  tallyIslands,
  tallyOf,
  vertexAt,
} from './tally';

export function layOutIslands(jointCapacity: i32): void {
  const contacts = CONTACTS_PER_BODY * bodies.directCapacity;
  // A body has a node for a joint, for its pins, or for its contacts.
  const most = min(bodies.capacity, 2 * (joints.capacity + bodies.directCapacity));
  layOutTallies();
  layOut<Node>(nodes, most);
  layOut<Island>(islands, most);
  layOut<DirectContact>(directContacts, contacts);
  layOut<Row>(rows, ROWS_PER_JOINT * jointCapacity + ROWS_PER_CONTACT * contacts + most);
  layOut<Block>(blocks, jointCapacity + contacts + FILL_PER_BODY * most);
}

/** Finds how far each island that could be solved directly reaches along gravity, and whether it is struck. */
function classifyIslands(): bool {
  let any = false;
  for (let k = 0; k < bodies.awakeCount; k++) {
    const tally = tallyOf(k);
    if (!isSmall(tally)) continue;
    const body = awakeAt(k);
    const potential = -(world.gravityX * body.positionX + world.gravityY * body.positionY);
    tally.lowest = min(tally.lowest, potential);
    tally.highest = max(tally.highest, potential);
    tally.mass += body.mass;
    tally.leastSize = min(tally.leastSize, body.size);
    any = true;
  }
  for (let v = 0; any && v < graph.count; v++) {
    for (let bits = impactsOf(constraintAt(v)); bits; bits &= bits - 1) {
      const b = bodyOfLane(constraintAt(v), ctz(bits), B);
      const a = bodyOfLane(constraintAt(v), ctz(bits), A);
      if (b < 0 || !isSmall(tallyOf(b))) continue;
      const tally = tallyOf(b);
      tally.struckMass = max(tally.struckMass, max(awakeAt(b).mass, a < 0 ? 0 : awakeAt(a).mass));
    }
  }
  return any;
}

/** A lone contact is solved exactly as it is, unless a particle strikes its body too. */
function isSmall(tally: Tally): bool {
  return (
    tally.bodies <= MOST_DIRECT_BODIES &&
    tally.contacts > i32(!(tally.hasJoint || tally.struckMass > 0)) &&
    tally.contacts <= CONTACTS_PER_BODY * tally.bodies
  );
}

/**
 * Greenhill's measure of a column under its own weight, weight · height² / bending stiffness, in which
 * a soft contact between bodies of size r has a bending stiffness of 2 m r³ ω² / 3.
 */
function slendernessOf(tally: Tally): f64 {
  const rate = (2 * Math.PI * CONTACT_FREQUENCY) / solver.h;
  const storeys = (tally.highest - tally.lowest) / (gravityStrength() * tally.leastSize);
  const weight = (tally.mass / tally.leastMass) * gravityStrength();
  return (1.5 * weight * storeys * storeys) / (tally.leastSize * rate * rate);
}

/** Whether its constraints are apt to repeat each other, as where each body rests on several. */
function isBraced(tally: Tally): bool {
  return tally.hasJoint || tally.contacts > SPARSE_CONTACTS * tally.bodies + 1;
}

function needsDirect(tally: Tally): bool {
  if (!isSmall(tally)) return false;
  if (isBraced(tally))
    return tally.hasJoint || tally.struckMass >= HEAVY_IMPACT_RATIO * tally.leastMass;
  return (
    tally.struckMass > 0 ||
    tally.mostMass >= UNEVEN_MASS_RATIO * tally.leastMass ||
    slendernessOf(tally) > SLENDERNESS
  );
}

function nodeOf(index: i32): Node {
  if (index < 0) return ground;
  const known = vertexAt(index).node;
  if (known) return known;
  const node = append<Node>(nodes);
  node.body = awakeAt(index);
  node.inverseMass = 1 / node.body.mass;
  node.inverseInertia = node.body.inverseInertia;
  node.parent = node;
  vertexAt(index).node = node;
  return node;
}

function join(member: Member, base: i32, mover: i32): void {
  member.mover = nodeOf(mover);
  member.base = nodeOf(base);
  if (base >= 0) unite(member.mover, member.base);
}

/** An island that finds no room is left to the contact solver, as one that is too large is. */
function joinContacts(): void {
  let room = bodies.directCapacity;
  for (let k = 0; k < tallies.count; k++) {
    const tally = entryAt<Tally>(tallies, k);
    tally.isDirect = tally.bodies <= room && needsDirect(tally);
    if (tally.isDirect) room -= tally.bodies;
  }
  const any = room < bodies.directCapacity;
  for (let v = 0; any && v < graph.count; v++) {
    for (let lane = 0; lane < LANES; lane++) {
      const b = bodyOfLane(constraintAt(v), lane, B);
      if (b < 0 || !tallyOf(b).isDirect) continue;
      const contact = append<DirectContact>(directContacts);
      contact.constraint = constraintAt(v);
      contact.lane = lane;
      join(contact, bodyOfLane(constraintAt(v), lane, A), b);
    }
  }
}

/** That of a body which is awake, or none if nothing of it is solved directly. */
export function findNode(body: Body): Node {
  return vertexAt(awakeIndexOf(body.motion)).node;
}

export function islandOf(node: Node): Island {
  const root = rootOf(node);
  if (!root.island) root.island = append<Island>(islands);
  return root.island;
}

/** The lists are filled from the back, so that each is in the order of its pool. */
function listMembers(): void {
  for (let k = nodes.count - 1; k >= 0; k--) {
    const node = entryAt<Node>(nodes, k);
    const island = islandOf(node);
    node.next = island.firstNode;
    island.firstNode = node;
  }
  for (let k = activeJoints.count - 1; k >= 0; k--) {
    const island = islandOf(activeJointAt(k).mover);
    activeJointAt(k).next = island.firstJoint;
    island.firstJoint = activeJointAt(k);
  }
  for (let k = directContacts.count - 1; k >= 0; k--) {
    const contact = entryAt<DirectContact>(directContacts, k);
    const island = islandOf(contact.mover);
    contact.next = island.firstContact;
    island.firstContact = contact;
  }
}

/** Leaves an island's contacts to the contact solver for the rest of the tick. */
export function dropContacts(island: Island): void {
  for (let member = island.firstContact; member; member = member.next)
    soften(changetype<DirectContact>(member));
  island.firstContact = none<Member>();
  island.endRow = island.endJointRows;
  island.isFactored = false;
}

/** Round a loop of contacts, or of those and joints, rigid ones would fight over the least mismatch. */
function giveOf(contact: Member): f64 {
  const tally = tallyOf(awakeIndexOf(contact.mover.body.motion));
  return tally.hasJoint || tally.contacts > tally.bodies ? LOOP_CONTACT_GIVE : CONTACT_GIVE;
}

function buildIsland(island: Island): void {
  island.firstRow = endOfRows();
  for (let member = island.firstJoint; member; member = member.next)
    addJointRows(changetype<ActiveJoint>(member));
  island.endJointRows = endOfRows();
  for (let member = island.firstContact; member; member = member.next)
    addContactRows(changetype<DirectContact>(member), giveOf(member));
  island.endRow = endOfRows();
  // A spare row, for a particle that strikes it.
  rows.count++;
  island.isDirect = orderIsland(island);
  if (island.isDirect || !island.firstContact) return;
  dropContacts(island);
  island.isDirect = orderIsland(island);
}

export function chooseIslands(): void {
  nodes.count = islands.count = directContacts.count = rows.count = blocks.count = 0;
  tallyIslands();
  for (let k = 0; k < activeJoints.count; k++) {
    const joint = activeJointAt(k).axes.joint;
    const base = joint.base;
    join(activeJointAt(k), base ? awakeIndexOf(base.motion) : -1, awakeIndexOf(joint.mover.motion));
  }
  if (classifyIslands()) joinContacts();
  listMembers();
  for (let k = 0; k < islands.count; k++) buildIsland(entryAt<Island>(islands, k));
}
