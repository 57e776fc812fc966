import { MAX_COUNT, MAX_GROUPS, MAX_SUBSTEPS, SECTORS, TILE, TILE_SHIFT } from '../constants';
import { read } from '../math/lanes';
import { strideOf } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { COLUMNS_END, Columns, columnAt, setColumn, widthOf } from './columns';

export enum Integrator {
  semiImplicit,
  verlet,
  explicit,
}

export enum Contact {
  none,
  solid,
  fluid,
}

export enum Edge {
  wrap,
  kill,
}

export enum WhenFull {
  overwrite,
  drop,
}

/** Groups below this size can lap a live particle 2^32 times, and keep the high bits too. */
const SMALL_GROUP: i32 = 65536;

/** A ring of slots. Its head stands at `lap` · `capacity` + `cursor`, which is the next id. */
@record
@unmanaged
export class Group extends Columns {
  @state(0, MAX_COUNT) lap: f64;
  @state(0, Infinity) cursor: i32;
  @state(0, MAX_COUNT) lost: f64;
  @state(0, Infinity) radius: f64;
  @state(5e-324, Infinity) mass: f64;
  @state(0, Infinity) drag: f64;
  @state(0, 1) restitution: f64;
  @state(0, Infinity) friction: f64;
  @state(0, Infinity) viscosity: f64;
  @state(0, Infinity) cohesion: f64;
  @state(0, Infinity) rollingResistance: f64;
  /** A bit for each group whose particles these meet, if that group agrees. */
  @state() meets: i32;
  @state(0, 1) deathEvents: i32;
  @state(0, 1) contactEvents: i32;
  @state(0, 1) whenFull: i32;
  /** Whether it has bounds, and what their `Edge` does. */
  @state(0, 1) bounds: i32;
  @state(0, 1) bounds_edge: i32;
  @state() bounds_centerX: f64;
  @state() bounds_centerY: f64;
  @state(0, 1e300) bounds_sizeX: f64;
  @state(0, 1e300) bounds_sizeY: f64;
  /** Of a group that can sleep: whether the next tick wakes it all, and its largest radius in the last. */
  @state(0, 1) woken: i32;
  @state(0, 1e18) largestRadius: f64;
  /** How many of its linked particles sleep, and the count of substeps that they came to rest with. */
  @state(0, Infinity) linkedSleepers: i32;
  @state(0, MAX_SUBSTEPS) restingSubsteps: i32;
  /** Its run of numbers in `shapeData`. In that: its parameters, their names, and each formula's text and program. */
  @state(0, Infinity) dataStart: i32;
  @state(0, Infinity) dataLength: i32;
  @state(0, Infinity) paramsStart: i32;
  @state(0, Infinity) paramsLength: i32;
  @state(0, Infinity) paramNamesStart: i32;
  @state(0, Infinity) paramNamesLength: i32;
  @state(0, Infinity) onBirthStart: i32;
  @state(0, Infinity) onBirthLength: i32;
  @state(0, Infinity) onBirthProgramStart: i32;
  @state(0, Infinity) onBirthProgramLength: i32;
  @state(0, Infinity) onTickStart: i32;
  @state(0, Infinity) onTickLength: i32;
  @state(0, Infinity) onTickProgramStart: i32;
  @state(0, Infinity) onTickProgramLength: i32;
  /** How many times each has given a particle an impossible number. */
  @state(0, Infinity) onBirthFaults: f64;
  @state(0, Infinity) onTickFaults: f64;
  /** A bit for each variable that a force's formula reads of these particles in this tick. */
  @internal forceInputs: u64;
  /** A hash of what acts on all its particles in this tick. */
  @internal settingsHash: u32;

  index: i32;
  capacity: i32;
  integrator: i32;
  contact: i32;
  touchEvents: i32;
  /** Whether the substepped solver moves these particles. If not, they are free. */
  solved: i32;
  count: i32;
  /** The room that the solver has for images of its particles across wrapped edges. */
  imageRoom: i32;
  /** A bit for each of the world's fields that it has. */
  fieldBits: i32;

  /** A byte for each slot: 0 or 1 between ticks, and a `Fate` within one. */
  alive: usize;
  /** The lap in which each particle was born, as two u32. */
  laps: usize;
  highLaps: usize;
  /** For each tile: how many are alive, a tick no later than the next death, and if any is doomed. */
  tileCounts: usize;
  @internal tileDeaths: usize;
  @internal tileDoomed: usize;
  /** For each slot of a solved group, where the particle is in the solver's arrays. */
  @internal solverIndex: usize;
  /** For each slot, as Reals: the acceleration by swarm forces in this tick. 0 if none acts. */
  @internal swarmAx: usize;
  @internal swarmAy: usize;
  /** The springs of a contact's friction: one against sliding and, if any disc rolls, one against that. */
  springs: i32;
  /** For each slot of a solid group: SECTORS Reals for each spring, and a byte that is 1 if they count. */
  shear: usize;
  gripping: usize;

  /** For each slot of a solved group: two flags, and as Reals where a pin is to be. */
  pinned: usize;
  hasTarget: usize;
  pinX: usize;
  pinY: usize;
  /** Room for so many links, and so many bodies. */
  links: i32;
  bodies: i32;
  bodyCount: i32;
  /** The rows of the link table, the links among them that have not gone, and the rows of the views. */
  linkCount: i32;
  liveLinks: i32;
  @internal shownLinks: i32;
  linkRows: usize;
  /** For each slot of a solved group, in a world with links: the head of the list of its links. */
  @internal linkHeads: usize;
  /** For each slot of a group with `touchEvents`: the head of the list of its touches. */
  @internal touchHeads: usize;
  /** The host's views of the links, and a flag for each of their rows whose link has gone. */
  @internal linkMarks: usize;
  linkIds: usize;
  linkLengths: usize;
  linkA: usize;
  linkB: usize;
  linkGroups: usize;
  linkKinds: usize;
  /**
   * For each slot, given room for links or bodies: a flag, and if it is set an i32 and two Reals.
   * They are the particle's body's row and its place there, or under −1 a cluster that is not rigid.
   */
  member: usize;
  body: usize;
  localX: usize;
  localY: usize;
  /** A flag for each that only rides on its body, and is no part of its shape or mass. */
  attached: usize;
}

export const groups: usize = memory.data(MAX_GROUPS * ((<i32>offsetof<Group>() + 7) & ~7), 8);

export function groupAt(index: i32): Group {
  return changetype<Group>(groups + <usize>index * strideOf<Group>());
}

/** Whether the group's particles are discs that friction turns. */
export function rolls(group: Group): bool {
  return group.contact === Contact.solid && group.spin !== 0;
}

export function anyRolls(): bool {
  for (let g = 0; g < world.groupCount; g++) if (rolls(groupAt(g))) return true;
  return false;
}

export function radiusAt(group: Group, slot: i32): f64 {
  return group.radii ? <f64>read<Real>(group.radii, slot) : group.radius;
}

export function wraps(group: Group): bool {
  return group.bounds !== 0 && group.bounds_edge === Edge.wrap;
}

export function meetsAcrossEdges(group: Group): bool {
  return group.contact !== Contact.none && wraps(group);
}

/** The slots of all groups with this kind of contact, and the room for their images. */
export function capacityOf(contact: Contact): i32 {
  let slots = 0;
  for (let g = 0; g < world.groupCount; g++) {
    if (groupAt(g).contact === contact) slots += groupAt(g).capacity + groupAt(g).imageRoom;
  }
  return slots;
}

export function tilesFor(count: i32): i32 {
  return (count + TILE - 1) >> TILE_SHIFT;
}

/** A parallel stage over a ring takes this many tiles at a time. */
export const TILES_PER_CHUNK: i32 = 32;

export function chunksOf(group: Group): i32 {
  return (tilesFor(group.capacity) + TILES_PER_CHUNK - 1) / TILES_PER_CHUNK;
}

/** One past the chunk's last tile. */
export function endOfChunk(group: Group, chunk: i32): i32 {
  return min((chunk + 1) * TILES_PER_CHUNK, tilesFor(group.capacity));
}

/** Reserves the group's arrays: every column that the host has marked with a 1, and the ring's. */
export function layOutGroup(group: Group): void {
  const tiles = tilesFor(group.capacity);
  const slots = tiles * TILE;
  for (let offset: usize = 0; offset < COLUMNS_END; offset += 4) {
    if (columnAt(group, offset)) setColumn(group, offset, reserve(slots, widthOf(offset)));
  }
  // The odd cache line keeps the fields in different cache sets.
  group.fieldStride = <usize>slots * sizeof<Real>() + 64;
  if (group.fieldBits) group.fields = reserve(popcnt(group.fieldBits), group.fieldStride);
  group.alive = reserve(slots, 1);
  group.laps = reserve(slots, 4);
  if (group.capacity < SMALL_GROUP) group.highLaps = reserve(slots, 4);
  group.tileCounts = reserve(tiles, 4);
  group.tileDeaths = reserve(tiles, 4);
  group.tileDoomed = reserve(tiles, 1);
  if (!group.solved) return;
  group.solverIndex = reserve(slots, 4);
  if (group.contact !== Contact.solid) return;
  group.springs = anyRolls() ? 2 : 1;
  group.shear = reserve(slots, group.springs * SECTORS * sizeof<Real>());
  group.gripping = reserve(slots, 1);
}
