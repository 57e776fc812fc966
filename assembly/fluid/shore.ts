// Fluid meets solids through their contacts. Only the shore, the fluid that may reach a solid
// within the tick, pays for that: it is put right after the solids in the solver's list.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import { at, read, write } from '../math/lanes';
import { world } from '../memory/world';
import { tilesFor } from '../particles/group';
import { groupOf, solver } from '../solver-arrays';
import { fluid } from './fluid';

/** A cell's width, and the room left round each path for a change of speed, in fluid radii. */
const CELL: f64 = 6;
const MARGIN: f64 = 1.5;
/** A path that covers more cells than this is taken to cover them all. */
const MOST_CELLS: f64 = 4096;

/**
 * Marks the cells round a solid's path in a hashed map, or returns whether a fluid particle's path
 * crosses any that are marked. Also returns true for a path that is too long to follow.
 */
function crossesMap(i: i32): bool {
  const group = groupOf(i);
  const slot = read<i32>(solver.slots, i);
  const perLength = 1 / (CELL * groupOf(solver.solidCount).radius);
  const radius = group.radii ? <f64>read<Real>(group.radii, slot) : group.radius;
  const room = f64x2.splat(radius * perLength + MARGIN / CELL);
  const scale = f64x2.splat(perLength);
  const from = f64x2.mul(f64x2(read<Real>(group.x, slot), read<Real>(group.y, slot)), scale);
  const velocity = f64x2(read<Real>(group.vx, slot), read<Real>(group.vy, slot));
  const to = f64x2.add(from, f64x2.mul(velocity, f64x2.splat(world.dt * perLength)));
  const low = f64x2.floor(f64x2.sub(f64x2.pmin(from, to), room));
  const size = f64x2.ceil(f64x2.sub(f64x2.add(f64x2.pmax(from, to), room), low));
  const columns = f64x2.extract_lane(size, 0);
  const rows = f64x2.extract_lane(size, 1);
  if (!(columns * rows + columns + rows < MOST_CELLS)) return true;
  const corner = <i32>f64x2.extract_lane(low, 0) + <i32>f64x2.extract_lane(low, 1) * 40503;
  for (let row = 0; row < <i32>rows; row++) {
    for (let column = 0; column < <i32>columns; column++) {
      const cell = fluid.slopes + ((corner + row * 40503 + column) & fluid.mapMask);
      if (i < solver.solidCount) store<u8>(cell, 1);
      else if (load<u8>(cell)) return true;
    }
  }
  return false;
}

// Until the gather, the solver's arrays are free to hold the unsorted list, and the slopes the map.
function markShoreTile(tile: i32): void {
  const end = min((tile + 1) * TILE, solver.count);
  for (let i = max(tile * TILE, solver.solidCount); i < end; i++) {
    write<u8>(solver.alive, i, <u8>crossesMap(i));
  }
}

/** Call when the solver's list holds the solids and the fluid. Returns where the shore ends. */
export function findShore(): i32 {
  const first = solver.solidCount;
  if (!first || first === solver.count) return first;
  fluid.mapMask = -1 >>> clz(16 * solver.count);
  memory.fill(fluid.slopes, 0, fluid.mapMask + 1);
  for (let i = 0; i < first; i++) if (crossesMap(i)) return solver.count;
  forEachChunk(tilesFor(solver.count), markShoreTile);
  let shore = first;
  let others = 0;
  for (let i = first; i < solver.count; i++) {
    const near = read<u8>(solver.alive, i);
    const place = near ? shore++ : others++;
    write<u8>(near ? solver.groupIndices : solver.vx, place, read<u8>(solver.groupIndices, i));
    write<i32>(near ? solver.slots : solver.vy, place, read<i32>(solver.slots, i));
  }
  memory.copy(solver.groupIndices + shore, solver.vx, others);
  memory.copy(at<i32>(solver.slots, shore), solver.vy, 4 * others);
  return shore;
}
