// Links carry a pull across a whole figure within a tick, so a figure is simulated whole or not at all.
import { TILE } from '../constants';
import { forEachLinkOf } from '../links/adjacency';
import { Link } from '../links/link';
import {
  and,
  any,
  atMost,
  bitsOf,
  LANES,
  less,
  liveLanes,
  read,
  splat,
  write,
} from '../math/lanes';
import { world } from '../memory/world';
import { Calm, calmOf, getCalm, setCalm } from '../particles/calm';
import { Group, groupAt } from '../particles/group';
import { solver } from '../solver-arrays';
import { lastSubsteps, requireSubsteps } from '../substeps';
import { surroundParticle } from './roles';
import { forEachTile, linkedLanes, sleep } from './sleep';

/** The solver's list is empty until `enlist`. Its first so many hold those whose links are yet to follow. */
let pending: i32 = 0;
let anyLeftOut = false;

function findLeftOut(group: Group, first: i32): void {
  for (let slot = first; !anyLeftOut && slot < first + TILE; slot += LANES) {
    const linked = and(liveLanes(group.alive, slot), linkedLanes(group, slot));
    anyLeftOut = any(and(linked, atMost(splat(Calm.dozing), getCalm(group, slot))));
  }
}

function simulate(group: Group, slot: i32): void {
  if (!group.calm || calmOf(group, slot) < Calm.dozing) return;
  setCalm(group, slot, Calm.settled);
  sleep.wakefulGroups |= 1 << group.index;
  surroundParticle(group, slot);
  write<u8>(solver.groupIndices, pending, <u8>group.index);
  write<i32>(solver.slots, pending++, slot);
}

function simulateEnds(link: Link): void {
  simulate(groupAt(link.owner), link.a);
  simulate(groupAt(link.group), link.b);
  if (link.c >= 0) simulate(groupAt(link.owner), link.c);
}

function followLinks(group: Group, first: i32): void {
  for (let slot = first; slot < first + TILE; slot += LANES) {
    let simulated = and(liveLanes(group.alive, slot), linkedLanes(group, slot));
    if (group.calm) simulated = and(simulated, less(getCalm(group, slot), splat(Calm.dozing)));
    for (let bits = bitsOf(simulated); bits; bits &= bits - 1) {
      forEachLinkOf(group, slot + ctz(bits), simulateEnds);
    }
    while (pending) {
      const next = groupAt(read<u8>(solver.groupIndices, --pending));
      forEachLinkOf(next, read<i32>(solver.slots, pending), simulateEnds);
    }
  }
}

/** Has the solver simulate every particle that links join to one that it does. */
export function completeFigures(): void {
  anyLeftOut = false;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (group.linkHeads && sleep.calmGroups & (1 << g)) forEachTile(group, findLeftOut);
  }
  if (!anyLeftOut) return;
  for (let bits = sleep.wakefulGroups; bits; bits &= bits - 1) {
    forEachTile(groupAt(ctz(bits)), followLinks);
  }
}

// Of the linked particles of the group in hand: how many sleep on, and how many are falling asleep.
let sleepers = 0;
let dozers = 0;

function countSleepers(group: Group, first: i32): void {
  for (let slot = first; slot < first + TILE; slot += LANES) {
    const linked = and(liveLanes(group.alive, slot), linkedLanes(group, slot));
    const calm = and(linked, getCalm(group, slot));
    sleepers += popcnt(bitsOf(v128.eq<Real>(calm, splat(Calm.asleep))));
    dozers += popcnt(bitsOf(v128.eq<Real>(calm, splat(Calm.dozing))));
  }
}

/**
 * A sleeping figure reports no load, so the count of substeps falls. Its links would give way as it
 * woke, so that tick gets the count back. Call when it is known who is simulated.
 */
export function keepFiguresStiff(): void {
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    sleepers = dozers = 0;
    if (group.linkHeads && sleep.calmGroups & (1 << g)) forEachTile(group, countSleepers);
    if (sleepers < group.linkedSleepers) requireSubsteps(group.restingSubsteps);
    if (!sleepers) group.restingSubsteps = 0;
    if (dozers) group.restingSubsteps = max(group.restingSubsteps, lastSubsteps());
    group.linkedSleepers = sleepers + dozers;
  }
}
