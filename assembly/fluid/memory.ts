// Between the groups and the fluid's arrays, at each end of a tick.
import { TILE } from '../constants';
import { read, write } from '../math/lanes';
import { groupOf } from '../solver/gather';
import { solver } from '../solver/solver';
import { fluid, neighbours, PULL_RANGE, REACH, THINNEST } from './fluid';

/** A lattice's kinematic viscosity for each unit of thickness, in (2 · radius)² a pass. */
const VISCOSITY_PER_THICKNESS: f64 = 0.035;

export function recallTile(tile: i32): void {
  for (let i = tile * TILE, end = min(i + TILE, neighbours.count); i < end; i++) {
    const group = groupOf(i);
    const radius = <f64>read<Real>(solver.radius, i);
    const slot = read<i32>(solver.slots, i);
    const range = 2 * REACH * radius;
    const mass = <f64>read<Real>(solver.mass, i);
    const viscous =
      (group.viscosity * fluid.step) / (4 * VISCOSITY_PER_THICKNESS * radius * radius);
    if (group.squeeze)
      write<Real>(
        solver.radius,
        i,
        <Real>(radius * (1 + (0.02 * <f64>((<u32>slot * 0x9e3779b1) >> 24)) / 256)),
      );
    write<Real>(fluid.sight, i, <Real>(REACH * radius * (group.cohesion > 0 ? PULL_RANGE : 1)));
    write<Real>(fluid.reach, i, <Real>(range / 2));
    write<Real>(fluid.squeeze, i, group.squeeze ? read<Real>(group.squeeze, slot) : 0);
    write<Real>(fluid.thickness, i, <Real>(THINNEST + viscous));
    write<Real>(fluid.pull, i, <Real>(group.cohesion * fluid.step * fluid.step * mass));
  }
}

export function rememberTile(tile: i32): void {
  const end = min((tile + 1) * TILE, neighbours.count);
  for (let i = max(tile * TILE, solver.solidCount); i < end; i++) {
    write<Real>(groupOf(i).squeeze, read<i32>(solver.slots, i), read<Real>(fluid.squeeze, i));
  }
}
