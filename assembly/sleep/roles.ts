// Reads the map, and makes each settled particle simulated, fixed or left out.
import { TILE } from '../constants';
import { and, atMost, bitsOf, LANES, liveLanes, read, splat } from '../math/lanes';
import { Calm, calmOf, getCalm, setCalm } from '../particles/calm';
import { Contact, Group, groupAt } from '../particles/group';
import { extentOf, radiusOf } from './marks';
import { cellsAt, DISTURBED, Level, readBox, regions, surround } from './regions';
import { forEachTile, sleep, windowTicks } from './sleep';
import { LARGE } from './tolerances';

/** Four addresses. Only the tick's own thread uses it. */
const cells = memory.data(16, 16);

function readRound(group: Group, slot: i32, extent: f64): i32 {
  const x = <f64>read<Real>(group.x, slot);
  const y = <f64>read<Real>(group.y, slot);
  return readBox(x - extent, y - extent, x + extent, y + extent);
}

/** What the map says of a particle whose centre is in this cell. */
function readCell(group: Group, slot: i32, cell: usize): i32 {
  const isLarge = group.largestRadius > LARGE * regions.size && extentOf(group, slot) > 0;
  return isLarge ? readRound(group, slot, radiusOf(group, slot)) : load<u8>(cell);
}

/** Has the solver take a simulated particle's neighbours, where its level does not see to that. */
export function surroundParticle(group: Group, slot: i32): void {
  if (group.contact === Contact.none) return;
  const x = <f64>read<Real>(group.x, slot);
  const y = <f64>read<Real>(group.y, slot);
  const extent = extentOf(group, slot);
  surround(x - extent, y - extent, x + extent, y + extent);
}

function rouseTile(group: Group, first: i32): void {
  const window = splat(windowTicks());
  // A particle with no contact is not concerned by its neighbours.
  const relevant = group.contact === Contact.none ? DISTURBED : DISTURBED | Level.most;
  for (let base = first; base < first + TILE; base += LANES) {
    let bits = bitsOf(and(liveLanes(group.alive, base), atMost(window, getCalm(group, base))));
    if (bits) v128.store(cells, cellsAt(group.x, group.y, base));
    for (; bits; bits &= bits - 1) {
      const slot = base + ctz(bits);
      const found = readCell(group, slot, read<usize>(cells, ctz(bits))) & relevant;
      const calm = calmOf(group, slot);
      if (found < Level.awake) {
        if (calm >= Calm.settled && calm < Calm.asleep) setCalm(group, slot, Calm.dozing);
        continue;
      }
      setCalm(group, slot, found & DISTURBED ? Calm.restless : min(calm, Calm.settled));
      sleep.wakefulGroups |= 1 << group.index;
      if (extentOf(group, slot)) surroundParticle(group, slot);
    }
  }
}

/** Has the solver simulate the particles of awake regions, and leave the other settled ones out. */
export function chooseSimulated(): void {
  for (let bits = sleep.calmGroups; bits; bits &= bits - 1)
    forEachTile(groupAt(ctz(bits)), rouseTile);
}

function fixTile(group: Group, first: i32): void {
  for (let base = first; base < first + TILE; base += LANES) {
    const calm = getCalm(group, base);
    const live = liveLanes(group.alive, base);
    let bits = bitsOf(and(live, atMost(splat(Calm.dozing), calm)));
    if (!bits) continue;
    sleep.sleepingGroups |= 1 << group.index;
    if (group.contact === Contact.none || !regions.topLevel) continue;
    v128.store(cells, cellsAt(group.x, group.y, base));
    for (; bits; bits &= bits - 1) {
      const slot = base + ctz(bits);
      if (!(readCell(group, slot, read<usize>(cells, ctz(bits))) & Level.most)) continue;
      setCalm(group, slot, Calm.fixed);
      sleep.wakefulGroups |= 1 << group.index;
      sleep.anyFixed = true;
    }
  }
}

/** Makes fixed neighbours of the sleepers that a simulated particle may touch. */
export function chooseFixed(): void {
  for (let bits = sleep.calmGroups; bits; bits &= bits - 1)
    forEachTile(groupAt(ctz(bits)), fixTile);
}
