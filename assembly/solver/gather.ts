// Between the groups' slots and the solver's arrays.

import { forEachChunk } from '../chunks';
import { TILE, TILE_SHIFT } from '../constants';
import { pairs } from '../contacts/contacts';
import { neighbours } from '../fluid/fluid';
import { findShore } from '../fluid/shore';
import { anyForceOn } from '../forces/index';
import { DISC_ROLLING } from '../material';
import { at, IS_F32, read, write } from '../math/lanes';
import { world } from '../memory/world';
import { Fate, markDoomed } from '../particles/fate';
import { Contact, rolls, tilesFor } from '../particles/group';
import { enlist, holdSleepers } from '../sleep/enlist';
import { groupOf, solver } from '../solver-arrays';
import { putInCellOrder } from './cell-order';

function gatherTile(tile: i32): void {
  for (let i = tile * TILE, end = min(i + TILE, solver.count); i < end; i++) {
    const group = groupOf(i);
    const slot = read<i32>(solver.slots, i);
    let x = read<Real>(group.x, slot);
    let y = read<Real>(group.y, slot);
    let vx = read<Real>(group.vx, slot);
    let vy = read<Real>(group.vy, slot);
    let radius = group.radii ? read<Real>(group.radii, slot) : <Real>group.radius;
    let mass = group.masses ? read<Real>(group.masses, slot) : <Real>group.mass;
    let spin = rolls(group) ? read<Real>(group.spin, slot) : 0;
    // The views are the user's to write, and one bad number must not spread through contacts.
    const sound = isFinite(x + y + vx + vy + spin + radius + mass) && radius >= 0 && mass > 0;
    if (!sound) {
      x = y = vx = vy = spin = radius = 0;
      mass = 1;
    }
    write<i32>(group.solverIndex, slot, i);
    write<Real>(group.prevX, slot, x);
    write<Real>(group.prevY, slot, y);
    write<u8>(solver.alive, i, <u8>(sound ? Fate.live : Fate.lost));
    write<u8>(solver.asleep, i, 0);
    const cluster = group.body ? read<i32>(group.body, slot) + 1 : 0;
    write<i32>(solver.cluster, i, cluster);
    write<i32>(solver.kin, i, cluster);
    write<Real>(solver.x, i, x);
    write<Real>(solver.y, i, y);
    write<Real>(solver.vx, i, vx);
    write<Real>(solver.vy, i, vy);
    write<Real>(solver.radius, i, radius);
    write<Real>(solver.mass, i, mass);
    write<Real>(solver.inverseMass, i, 1 / mass);
    write<Real>(solver.drag, i, <Real>group.drag);
    write<Real>(solver.restitution, i, <Real>group.restitution);
    write<Real>(solver.friction, i, <Real>group.friction);
    write<Real>(solver.spin, i, spin);
    write<Real>(solver.rolling, i, rolls(group) && radius > 0 ? <Real>DISC_ROLLING : 0);
    write<Real>(solver.rollingResistance, i, <Real>group.rollingResistance);
    store<i32>(at<Real>(solver.groupBits, i), 1 << group.index);
    if (!IS_F32) store<i32>(at<Real>(solver.groupBits, i), 1 << group.index, 4);
  }
}

/** Fills the solver's arrays. Returns whether there is anything in them. */
export function gather(): bool {
  solver.count = 0;
  solver.groups = 0;
  solver.uniform = true;
  solver.reportsContacts = solver.rolls = false;
  enlist(Contact.solid);
  putInCellOrder(0, pairs);
  solver.solidCount = solver.count;
  solver.leastSolid = pairs.leastReach;
  const solids = solver.groups;
  enlist(Contact.fluid);
  solver.fluids = solver.groups ^ solids;
  putInCellOrder(solver.solidCount, neighbours);
  solver.touchCount = findShore();
  if (solver.touchCount > solver.solidCount)
    solver.leastSolid = Math.min(solver.leastSolid, neighbours.leastReach);
  solver.contactCount = solver.count;
  enlist(Contact.none);
  if (!solver.count) return false;
  if (anyForceOn(solver.groups)) solver.uniform = false;
  store<u32>(solver.alive + solver.count, 0);
  forEachChunk(tilesFor(solver.count), gatherTile);
  holdSleepers();
  return true;
}

function scatterTile(tile: i32): void {
  for (let i = tile * TILE, end = min(i + TILE, solver.count); i < end; i++) {
    const group = groupOf(i);
    const slot = read<i32>(solver.slots, i);
    const x = read<Real>(solver.x, i);
    const y = read<Real>(solver.y, i);
    const vx = read<Real>(solver.vx, i);
    const vy = read<Real>(solver.vy, i);
    write<Real>(group.x, slot, x);
    write<Real>(group.y, slot, y);
    write<Real>(group.vx, slot, vx);
    write<Real>(group.vy, slot, vy);
    const spin = read<Real>(solver.spin, i);
    if (rolls(group)) {
      // The angle has moved on at the old spin. This makes that the mean of the old and the new.
      const gain = (spin - read<Real>(group.spin, slot)) * <Real>(world.dt / 2);
      write<Real>(group.angle, slot, read<Real>(group.angle, slot) + gain);
      write<Real>(group.spin, slot, spin);
    }
    const fate = isFinite(x + y + vx + vy + spin) ? read<u8>(solver.alive, i) : <u8>Fate.lost;
    if (fate <= <u8>Fate.live) continue;
    write<u8>(group.alive, slot, fate);
    markDoomed(group, slot >> TILE_SHIFT);
  }
}

export function scatter(): void {
  forEachChunk(tilesFor(solver.count), scatterTile);
}
