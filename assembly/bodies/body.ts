// Rigid bodies as state, in order of id. One that is removed is only marked, and its row is closed
// up later. When that happens changes no result.
import { MAX_GROUPS, MAX_SUBSTEPS } from '../constants';
import { Entry, entryAt, Pool, strideOf } from '../memory/pool';
import { world } from '../memory/world';
import { CALM_SECONDS, LEAST_TICKS_TO_SLEEP, WHIRL_TURN } from './tolerances';

/** The host reads the fields from `positionX` to `inertia` as an array, in this order. */
@record
@unmanaged
export class Body extends Entry {
  /** The centre of mass. The angle is never wrapped, so it can be interpolated at any spin. */
  @state() positionX: f64;
  @state() positionY: f64;
  @state() angle: f64;
  @state() prevX: f64;
  @state() prevY: f64;
  @state() prevAngle: f64;
  @state() velocityX: f64;
  @state() velocityY: f64;
  @state() spin: f64;
  @state(5e-324, Infinity) mass: f64;
  @state(0, Infinity) inertia: f64;
  /** What acts during the next tick. */
  @state() forceX: f64;
  @state() forceY: f64;
  @state() torque: f64;
  /** The motion that its riders were last given. Whatever else they have is an impulse. */
  @state() placedX: f64;
  @state() placedY: f64;
  @state() placedSpin: f64;

  /** 0 if the mass was given instead. */
  @state(0, Infinity) density: f64;
  @state(0, Infinity) friction: f64;
  @state(0, 1) restitution: f64;
  @state(0, Infinity) drag: f64;
  @state(0, Infinity) angularDrag: f64;
  @state(-1e300, 1e300, 1) gravityScale: f64;
  @state(0, 1) fixedRotation: i32;
  @state(0, 1) contactEvents: i32;
  @state(0, 31) layer: i32;
  /** A bit for each layer, and for each group, that it meets. */
  @state(-2147483648, 2147483647, -1) meets_layers: i32;
  @state(-2147483648, 2147483647, -1) meets_groups: i32;
  /** Bodies with the same, other than 0, never meet. */
  @state(0, Infinity) family: i32;
  /** The group whose particles it is made of, or −1. */
  @state(-1, MAX_GROUPS - 1) group: i32;
  /** How many of those it had when it was last weighed. */
  @state(0, Infinity) built: i32;
  /** How many of its riders were pinned in the last tick. */
  @state(0, Infinity) pins: i32;
  /** How far the limit of its links' and pins' pull is above the usual, in times that: see coupling/pull.ts. */
  @state(-1, 1e6) extraPull: f64;
  /** The most that a particle's spring was compressed against it in the last substep: see coupling/contacts.ts. */
  @state(0, Infinity) squeeze: f64;
  @state(0, 1) asleep: i32;
  /** The count of substeps with which it fell asleep, which its load will need again. */
  @state(0, MAX_SUBSTEPS) restingSubsteps: i32;
  /** For how many ticks it has been calm. */
  @state(0, 1e9) calm: i32;

  gone: i32;
  /** The particles that it is made of: how many, and the slots between which they lie. */
  memberCount: i32;
  firstSlot: i32;
  endSlot: i32;

  @internal cos: f64;
  @internal sin: f64;
  /** The same as the substep in hand begins, if any particle is near. */
  @internal turnedCos: f64;
  @internal turnedSin: f64;
  /** 0 for a body that cannot turn. */
  @internal inverseInertia: f64;
  /** See tolerances.ts. */
  @internal size: f64;
  @internal leastPartSize: f64;
  /** Its half of the distance within which a pair gets a speculative contact. */
  @internal margin: f64;
  /** How far it reaches from its centre of mass. */
  @internal extent: f64;
  /** The sum of its parts' perimeters. */
  @internal perimeter: f64;
  /** The most fluid that it could displace: its area if it is convex, and otherwise that of a box round it. */
  @internal hullArea: f64;
  /** The sum of its parts' areas. */
  @internal partsArea: f64;
  /** The area of its parts and all that they seal off, or 0 if they seal off nothing. −1 until fluid asks. */
  @internal sealedArea: f64;
  /** The middle of what they seal off, in its own frame. */
  @internal hollowX: f64;
  @internal hollowY: f64;
  /** The addresses of its first part, and of one past its last. */
  @internal firstPart: usize;
  @internal endPart: usize;
  /** The address of the first joint in its list, or 0. */
  @internal firstJoint: usize;
  /** Between ticks: the head of the list of its contacts, which queries make. */
  @internal firstContact: i32;
  /** The address of its `Motion`, while it is awake in a tick. */
  @internal motion: usize;
  /** For union–find: see `findIslands`. */
  @internal parent: Body;
  /** Scratch: its new row, or the head of a list. */
  @internal link: usize;
  /** A bit for each colour that it has a contact of. */
  @internal colours: u32;
  /** A bit for each group whose particles it meets in this tick. */
  @internal particleGroups: i32;
  /** The mass of the heaviest particle that may bounce off it in this tick, or 0 if none is heavy enough to matter. */
  @internal strikerMass: f64;
  /** How many of its riders have links. */
  @internal linkedRiders: i32;
  /** What `squeeze` will be after the substep in hand. */
  @internal nextSqueeze: f32;
  /** Its velocity in this substep but for contacts and joints, if it has riders in the solver. */
  @internal unheldVx: f64;
  @internal unheldVy: f64;
  @internal unheldSpin: f64;
  /** Among particles: its velocity before this substep's forces, and what the warm start of its contacts and joints adds. */
  @internal startVx: f64;
  @internal startVy: f64;
  @internal startSpin: f64;
  @internal warmVx: f64;
  @internal warmVy: f64;
  @internal warmSpin: f64;
  /** The hardest pull on it in this tick, as `notePull` has it, and by how many times that may grow. */
  @internal pullLimit: f64;
  @internal pullDemand: f32;
  @internal pullX: f32;
  @internal pullY: f32;
  @internal pullProgress: f32;
  /** The share of what its links have given way by that becomes creep, as the limit rises. */
  @internal pullYield: f32;
  @internal pullRoom: f32;
  @internal mostPullRoom: f32;
  /** Its velocity when it last searched for particles. */
  @internal searchedVx: f32;
  @internal searchedVy: f32;
  @internal searchedSpin: f32;
  /** At the root of an island: its mass, and whether all of it is ready to sleep. */
  @internal islandMass: f64;
  @internal isIslandCalm: bool;
  /** Whether its parts' hulls and boxes agree with its pose and velocity. */
  @internal isPosed: bool;
  /** What its contacts have shown in this tick. */
  @internal isSunk: bool;
  @internal isKilled: bool;
  @internal isLost: bool;
  /** Whether its path is yet to be swept against other bodies, and whether strays.ts has taken it back. */
  @internal isStray: bool;
  @internal isTakenBack: bool;
  /** Whether a joint or a particle acts on it in this tick. */
  @internal isHeld: bool;
  /** The share of the solver's path at which it stands, and the share that it is to keep: see strays.ts. */
  @internal pathShare: f64;
  @internal keptPath: f64;
}

/** A pool whose records the core removes. */
@record
@unmanaged
export class MarkedPool extends Pool {
  /** How many of its rows are gone. */
  goneCount: i32;
}

@record
@unmanaged
export class Bodies extends MarkedPool {
  /** Whether any may sleep. */
  sleeps: i32;
  /** How many may be pinned, and how many may have their contacts solved directly. */
  directCapacity: i32;
  /** The room for the points of outlines, but for a circle or box of particles: see `layOutBodies`. */
  shapePoints: i32;
  /** How many numbers the outlines of those that are gone hold. */
  goneData: i32;
  /** The addresses of those that are awake in this tick. */
  @internal awake: usize;
  @internal awakeCount: i32;
  /** Whether any of those asks for events, and whether any has ever had a rider. */
  @internal anyAsks: bool;
  @internal hasRiders: bool;
  /** Whether any has strayed in this tick, or been fast. Threads that race to set one write the same. */
  @internal anyStray: bool;
  @internal anyFast: bool;
  /** Whether any turns by over WHIRL_TURN in this tick. */
  @internal anyWhirls: bool;
  /** Whether a tick has moved any since all were last posed. */
  @internal hasMoved: bool;
  /** How many contacts and pins found no room in the last tick. */
  @state(0, 1e300) overflow: f64;
}

/** `changed` is set for as long as a tick may have anything to do. */
export const bodies = changetype<Bodies>(memory.data(offsetof<Bodies>(), 8));

export function bodyAt(row: i32): Body {
  return entryAt<Body>(bodies, row);
}

export function rowOf(body: Body): i32 {
  return <i32>((changetype<usize>(body) - bodies.base) / strideOf<Body>());
}

export function awakeAt(index: i32): Body {
  return load<Body>(bodies.awake + 4 * <usize>index);
}

/** The body with this id, unless it is gone. */
export function findBody(id: f64): Body | null {
  for (let low = 0, high = bodies.count; low < high; ) {
    const middle = (low + high) >>> 1;
    const body = bodyAt(middle);
    if (body.id === id) return body.gone ? null : body;
    if (body.id < id) low = middle + 1;
    else high = middle;
  }
  return null;
}

/** Keeps out of the state a force that a body on its way to being lost has spoilt. */
export function finiteOr0(force: f64): f64 {
  return abs(force) < 1e300 ? force : 0;
}

export function ticksToSleep(): i32 {
  return <i32>Math.min(Math.max(Math.ceil(CALM_SECONDS / world.dt), LEAST_TICKS_TO_SLEEP), 1e9);
}

export function whirls(body: Body): bool {
  return abs(body.spin) * world.dt > WHIRL_TURN;
}

/** A vector of the body's frame, in the world. */
export function turnedX(body: Body, x: f64, y: f64): f64 {
  return body.cos * x - body.sin * y;
}

export function turnedY(body: Body, x: f64, y: f64): f64 {
  return body.sin * x + body.cos * y;
}
