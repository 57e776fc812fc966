// A particle's stamp holds a hash of each force that may reach it. So a force wakes what it reaches
// when it is added, changed, moved or removed, and on every tick if it varies in time.
// For swarm forces, the stamp holds the particle's acceleration itself.
import { Force, ForceKind, forces, isSwarm } from '../forces/force';
import { Variable, variablesRead } from '../formula/program';
import { and, atMost, magnitude, minus, splat, zero } from '../math/lanes';
import { mix } from '../math/random';
import { dataOf, Entry, entryAt, Pool, reservePool } from '../memory/pool';
import { world } from '../memory/world';
import { Group, groupAt } from '../particles/group';
import { absorb } from './sleep';

/** A box is this much larger than the region in it, to allow for rounding. */
const ROOM: f64 = 1.001;

/** A force that acts within a box. Each number is spread across the lanes. */
@unmanaged
class Reach {
  centerX: v128;
  centerY: v128;
  halfWidth: v128;
  halfHeight: v128;
  hash: v128;
  groups: i32;
}

const reaches = changetype<Pool>(memory.data(offsetof<Pool>(), 8));

export function layOutReaches(): void {
  reaches.capacity = forces.capacity;
  reservePool<Reach>(reaches);
}

function hashWords(hash: u64, from: usize, end: usize): u64 {
  let lanes = zero();
  for (; from + 16 <= end; from += 16) lanes = absorb(lanes, v128.load(from));
  for (; from < end; from += 4) hash = mix(hash, load<u32>(from));
  return mix(mix(hash, i64x2.extract_lane(lanes, 0)), i64x2.extract_lane(lanes, 1));
}

/** Every field of a force is state, so its bytes can stand for it. */
function hashOf(force: Force): u64 {
  const record = changetype<usize>(force);
  const hash = hashWords(1, record + offsetof<Entry>(), record + offsetof<Force>());
  return hashWords(hash, dataOf(force), dataOf(force) + 8 * <usize>force.dataLength);
}

/** Whether it has been turned down to nothing, so that moving it changes nothing. */
function isOff(force: Force): bool {
  const kind = force.kind;
  const isCentral = kind === ForceKind.attractor || kind === ForceKind.vortex;
  return (
    !force.strength && (isCentral || kind === ForceKind.turbulence || kind === ForceKind.field)
  );
}

function addReach(force: Force, hash: u64): void {
  const reach = entryAt<Reach>(reaches, reaches.count++);
  const margin = force.region_radius + force.region_fade;
  reach.centerX = splat(force.region_center ? force.region_centerX : force.positionX);
  reach.centerY = splat(force.region_center ? force.region_centerY : force.positionY);
  reach.halfWidth = splat(ROOM * (margin + (force.region_shape ? force.region_sizeX / 2 : 0)));
  reach.halfHeight = splat(ROOM * (margin + (force.region_shape ? force.region_sizeY / 2 : 0)));
  reach.hash = i32x4.splat(<u32>hash);
  reach.groups = force.group;
}

/** Notes what a formula reads, for the stamps to watch. Returns whether it varies in time. */
function watchInputs(force: Force, groups: i32): bool {
  const program = dataOf(force) + 8 * <usize>force.codeProgramStart;
  const inputs = variablesRead(program, force.codeProgramLength);
  for (let bits = groups; bits; bits &= bits - 1) groupAt(ctz(bits)).forceInputs |= inputs;
  return (inputs & ((1 << Variable.time) | (1 << Variable.age))) !== 0;
}

/** Sets each group's `settingsHash`, and lists the forces that have a region. Call once a tick. */
export function hashForces(): void {
  const gravity = mix(mix(1, reinterpret<u64>(world.gravityX)), reinterpret<u64>(world.gravityY));
  let groups = 0;
  for (let g = 0; g < world.groupCount; g++) {
    const record = changetype<usize>(groupAt(g));
    const end = record + offsetof<Group>('deathEvents');
    groupAt(g).settingsHash = <u32>hashWords(gravity, record + offsetof<Group>('radius'), end);
    groupAt(g).forceInputs = 0;
    if (groupAt(g).calm && groupAt(g).count) groups |= 1 << g;
  }
  reaches.count = 0;
  for (let f = 0; f < forces.count; f++) {
    const force = entryAt<Force>(forces, f);
    if (!(force.group & groups) || isOff(force) || isSwarm(force)) continue;
    const varies = force.kind === ForceKind.formula && watchInputs(force, force.group & groups);
    const hash = varies ? mix(hashOf(force), <u64>world.tick) : hashOf(force);
    if (force.region && !force.region_outside) addReach(force, hash);
    else {
      for (let bits = force.group & groups; bits; bits &= bits - 1) {
        const group = groupAt(ctz(bits));
        group.settingsHash = <u32>mix(hash, group.settingsHash);
      }
    }
  }
}

/** A hash of gravity, the group's settings and the forces that may act at each of a vector's points. */
export function hashSurroundings(group: Group, x: v128, y: v128): v128 {
  let hash = i32x4.splat(group.settingsHash);
  for (let r = 0; r < reaches.count; r++) {
    const reach = entryAt<Reach>(reaches, r);
    if (!(reach.groups & (1 << group.index))) continue;
    const isInside = and(
      atMost(magnitude(minus(x, reach.centerX)), reach.halfWidth),
      atMost(magnitude(minus(y, reach.centerY)), reach.halfHeight),
    );
    hash = v128.bitselect(absorb(hash, reach.hash), hash, isInside);
  }
  return hash;
}
