// Between the groups and the fluid's arrays, at each end of a tick.
import { TILE } from '../constants';
import { LANES, read, TINY, write } from '../math/lanes';
import { groupOf, solver } from '../solver-arrays';
import { fluid, KERNEL_REACH, neighbours, PULL_RANGE } from './fluid';

/** Walls see radii up to this much larger, or a file of particles would stand upright against one. */
const UNEVENNESS: f64 = 0.02;

export function recallTile(tile: i32): void {
  const end = min((tile + 1) * TILE, (neighbours.count + LANES - 1) & -LANES);
  for (let i = tile * TILE; i < end; i++) {
    // Solids and spare lanes have no neighbours, and borrow a fluid particle's figures.
    const source = min(max(i, solver.solidCount), neighbours.count - 1);
    const group = groupOf(source);
    const slot = read<i32>(solver.slots, source);
    const radius = group.radii && i === source ? read<Real>(solver.radius, i) : <Real>group.radius;
    const reach = select<Real>(radius * <Real>KERNEL_REACH, TINY, radius > TINY);
    const unevenness = <Real>(<i32>((<u32>slot * 0x9e3779b1) >> 24)) * <Real>(UNEVENNESS / 256);
    if (i === source) write<Real>(solver.radius, i, radius + radius * unevenness);
    write<Real>(fluid.reach, i, reach);
    write<Real>(fluid.sight, i, group.cohesion > 0 ? reach * <Real>PULL_RANGE : reach);
    write<Real>(fluid.squeeze, i, read<Real>(group.squeeze, slot));
    write<Real>(fluid.thickness, i, <Real>group.viscosity);
    write<Real>(fluid.pull, i, <Real>group.cohesion);
  }
}

export function rememberTile(tile: i32): void {
  const end = min((tile + 1) * TILE, neighbours.count);
  for (let i = max(tile * TILE, solver.solidCount); i < end; i++) {
    write<Real>(groupOf(i).squeeze, read<i32>(solver.slots, i), read<Real>(fluid.squeeze, i));
  }
}
