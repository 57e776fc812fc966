// Links carry a pull across a whole figure within a tick, so a figure is simulated whole or not at all.
// That can only have ceased to hold where a linked particle has woken or is falling asleep.
import { TILE } from '../constants';
import { forEachLinkOf } from '../links/adjacency';
import { Link } from '../links/link';
import { and, bitsOf, LANES, less, liveLanes, read, splat, write } from '../math/lanes';
import { world } from '../memory/world';
import { Calm, calmOf, getCalm, isAt, setCalm } from '../particles/calm';
import { Group, groupAt } from '../particles/group';
import { solver } from '../solver-arrays';
import { lastSubsteps, requireSubsteps } from '../substeps';
import { surroundParticle } from './roles';
import { forEachTile, linkedLanes, sleep } from './sleep';

/** The solver's list is empty until `enlist`. Its first so many hold those whose links are yet to follow. */
let pending: i32 = 0;
// Of the linked particles of the group in hand: how many sleep on, and how many are falling asleep.
let sleepers = 0;
let dozers = 0;

function isSimulated(group: Group, slot: i32): bool {
  return !group.calm || calmOf(group, slot) < Calm.dozing;
}

function simulate(group: Group, slot: i32): void {
  if (isSimulated(group, slot)) return;
  setCalm(group, slot, Calm.settled);
  sleep.wakefulGroups |= 1 << group.index;
  surroundParticle(group, slot);
  write<u8>(solver.groupIndices, pending, <u8>group.index);
  write<i32>(solver.slots, pending++, slot);
}

/** Simulates all of a link's ends if any one is. */
function joinEnds(link: Link): void {
  const owner = groupAt(link.owner);
  const other = groupAt(link.group);
  const third = link.c < 0 ? link.a : link.c;
  if (!(isSimulated(owner, link.a) || isSimulated(other, link.b) || isSimulated(owner, third)))
    return;
  simulate(owner, link.a);
  simulate(other, link.b);
  simulate(owner, third);
}

/** Follows the links of these lanes of the vector at `slot`, and of all that this wakes. */
function follow(group: Group, slot: i32, lanes: v128): void {
  const linked = and(liveLanes(group.alive, slot), linkedLanes(group, slot));
  for (let bits = bitsOf(and(linked, lanes)); bits; bits &= bits - 1) {
    forEachLinkOf(group, slot + ctz(bits), joinEnds);
  }
  while (pending) {
    const next = groupAt(read<u8>(solver.groupIndices, --pending));
    forEachLinkOf(next, read<i32>(solver.slots, pending), joinEnds);
  }
}

function followSimulated(group: Group, first: i32): void {
  for (let slot = first; slot < first + TILE; slot += LANES)
    follow(group, slot, less(getCalm(group, slot), splat(Calm.dozing)));
}

function followDozing(group: Group, first: i32): void {
  for (let slot = first; slot < first + TILE; slot += LANES)
    follow(group, slot, isAt(getCalm(group, slot), Calm.dozing));
}

function countTile(group: Group, first: i32): void {
  for (let slot = first; slot < first + TILE; slot += LANES) {
    const linked = and(liveLanes(group.alive, slot), linkedLanes(group, slot));
    const calm = and(linked, getCalm(group, slot));
    sleepers += popcnt(bitsOf(isAt(calm, Calm.asleep)));
    dozers += popcnt(bitsOf(isAt(calm, Calm.dozing)));
  }
}

function count(group: Group): void {
  sleepers = dozers = 0;
  const maySleep = group.linkedSleepers > 0 || sleep.figuresMayDoze;
  if (maySleep && group.linkHeads && sleep.calmGroups & (1 << group.index))
    forEachTile(group, countTile);
}

/**
 * A sleeping figure reports no load, so the count of substeps falls. Its links would give way as it
 * woke, so that tick gets the count back.
 */
function keepStiff(group: Group): void {
  count(group);
  if (sleepers < group.linkedSleepers) requireSubsteps(group.restingSubsteps);
  if (!sleepers) group.restingSubsteps = 0;
  if (dozers) group.restingSubsteps = max(group.restingSubsteps, lastSubsteps());
  group.linkedSleepers = sleepers + dozers;
}

/** Has the solver simulate every particle that links join to one that it does. */
export function completeFigures(): void {
  let anyWoke = false;
  let anyDozes = false;
  for (let g = 0; g < world.groupCount; g++) {
    count(groupAt(g));
    if (sleepers < groupAt(g).linkedSleepers) anyWoke = true;
    if (dozers) anyDozes = true;
  }
  if (!(anyWoke || anyDozes)) return;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (!group.calm || !group.linkHeads) continue;
    if (anyWoke) forEachTile(group, followSimulated);
    if (anyDozes) forEachTile(group, followDozing);
  }
  for (let g = 0; g < world.groupCount; g++) keepStiff(groupAt(g));
}
