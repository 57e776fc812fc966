// The room that forces between particles need: how much a scene gets, and whether a force fits.

import { type ForceDefinition, forceRule } from '../definitions/force.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import { swarmKinds } from '../definitions/swarm.ts';
import { ForceKind, ForceLayout, PoolLayout, SwarmRoomLayout } from '../generated/layout.ts';
import type { Fields } from '../wasm/record.ts';
import { moveRecord } from '../wasm/record.ts';
import type { Engine } from './engine.ts';
import type { EntryRecord } from './registry.ts';
import type { IncomingTable } from './state/table.ts';

const isSwarmKind = (kind: number): boolean =>
  kind >= ForceKind.pair && kind <= ForceKind.gravitation;

/** A bit for each group that takes part in a force, if it is a swarm's. */
function groupsOf({ scope }: Engine, force: ForceDefinition): number {
  if (!Object.hasOwn(swarmKinds, force.kind)) return 0;
  const { group = scope.groups, from = [] } = force as { group?: string[]; from?: string[] };
  return [...group, ...from].reduce((bits, name) => bits | (1 << scope.groups.indexOf(name)), 0);
}

const groupsOfRecord = ({ kind, group, hasFrom, from }: Record<string, number>): number =>
  isSwarmKind(kind) ? group | (hasFrom ? from : 0) : 0;

function slotsOf({ scope, scene }: Engine, groups: number): number {
  return scope.groups.reduce(
    (sum, name, g) => sum + (groups & (1 << g) ? scene.groups[name].capacity : 0),
    0,
  );
}

const roomOf = (engine: Engine): Fields<typeof SwarmRoomLayout> =>
  engine.record(SwarmRoomLayout, engine.core.swarmRoom.value);

/** Sets the slots that swarms and `queryPairs` have room for: by default the scene's own, and `spare` more. */
export function sizeSwarms(engine: Engine, spare: number): void {
  const { limits, forces } = engine.scene;
  const groups = Object.values(forces).reduce((bits, force) => bits | groupsOf(engine, force), 0);
  const wanted = limits.swarmSlots ?? slotsOf(engine, groups) + spare;
  roomOf(engine).capacity = Math.min(wanted, slotsOf(engine, -1));
}

/** Takes room for this many slots, or throws. */
export function claimSwarmSlots(engine: Engine, slots: number, what: string): void {
  const room = roomOf(engine);
  if (slots > room.capacity) {
    const fix = `limits.swarmSlots is ${room.capacity}; raise it to ${slots} or more`;
    throw new RangeError(`there is no room for ${what}: ${fix}`);
  }
  room.claimed = Math.max(room.claimed, slots);
}

/** The bytes that are kept for swarms, and that none has touched. */
export function idleSwarmBytes(engine: Engine): number {
  const { capacity, claimed, bytes } = roomOf(engine);
  return capacity && Math.floor(bytes * (1 - claimed / capacity));
}

/** Throws if a force, new or in place of the one with this id, cannot work in this world. */
export function checkSwarm(engine: Engine, force: ForceDefinition, path: string, id: number): void {
  let groups = groupsOf(engine, force);
  if (!groups) return;
  const { scene, scope, core } = engine;
  const hasTags = (name: string, g: number): boolean =>
    !!(groups & (1 << g)) && scene.groups[name].attributes.includes('tag');
  if (force.kind === 'pair' && (force.matrix?.length ?? 0) > 1 && !scope.groups.some(hasTags)) {
    refuse(
      `${path}.matrix`,
      force.matrix,
      'of one row, unless a group has "tag" in its attributes',
    );
  }
  const { base, count } = engine.record(PoolLayout, core.forces.value);
  const other = engine.record(ForceLayout, base) as EntryRecord;
  for (let row = 0; row < count; row++) {
    moveRecord(other, base + row * ForceLayout.size);
    if (other.id !== id) groups |= groupsOfRecord(other);
  }
  claimSwarmSlots(engine, slotsOf(engine, groups), path);
}

/** Checks the swarm forces of a snapshot by the rules that made them. Returns the fault, if any. */
export function checkIncomingSwarms(
  entries: IncomingTable,
  engine: Engine,
  numbers: ArrayLike<number>,
): string | undefined {
  const kinds = entries.column('kind');
  let groups = 0;
  for (let row = 0; row < entries.rows; row++) {
    if (!isSwarmKind(kinds[row])) continue;
    const state = ForceLayout.fields.filter((field) => field[3]);
    const fields = Object.fromEntries(state.map(([name]) => [name, entries.column(name)[row]]));
    const { dataStart, dataLength, curveLength, tagCurveLength, matrixLength } = fields;
    const length = Math.min(dataLength, numbers.length);
    const data = Array.from({ length }, (_, i) => numbers[dataStart + i]);
    groups |= groupsOfRecord(fields);
    if ((curveLength | tagCurveLength) & 1 || Math.sqrt(matrixLength) % 1) {
      return 'a curve or matrix of a force is incomplete';
    }
    try {
      forceRule.read(forceRule.load({ fields, data }, '', engine.scope), 'a force', engine.scope);
    } catch (error) {
      return (error as Error).message;
    }
  }
  const slots = slotsOf(engine, groups);
  if (slots > roomOf(engine).capacity) return 'its swarms exceed limits.swarmSlots';
  claimSwarmSlots(engine, slots, 'its swarms');
  return undefined;
}
