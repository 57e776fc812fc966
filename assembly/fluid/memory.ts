// Between the groups and the fluid's arrays, at each end of a tick.
import { TILE } from '../constants';
import {
  and,
  get,
  LANES,
  least,
  most,
  over,
  plus,
  put,
  read,
  splat,
  TINY,
  times,
  write,
  zero,
} from '../math/lanes';
import { firstRowOf, indicesAt, ownLanes, rowCountOf } from '../neighbours/list';
import { groupOf } from '../solver/gather';
import { solver } from '../solver/solver';
import { fluid, neighbours, PULL_RANGE, REACH } from './fluid';

/** Thickness is how strongly a pass evens out a pair's speeds. These are its least and its most. */
const THINNEST: f64 = 0.05;
const THICKEST: f64 = 0.4;
/** Thickness falls for a particle with more than this share of a crowd round it. */
const ROOMY: f64 = 0.45;
/** The kinematic viscosity of a thickness of 1, in squared reaches a pass. */
const VISCOSITY_PER_THICKNESS: f64 = 0.035;
/** Walls see radii up to this much larger, or a file of particles would stand upright against one. */
const UNEVENNESS: f64 = 0.02;

export function recallTile(tile: i32): void {
  for (let i = tile * TILE, end = min(i + TILE, neighbours.count); i < end; i++) {
    // Solids are listed with no neighbours, and borrow the first fluid particle's figures.
    const source = max(i, solver.solidCount);
    const group = groupOf(source);
    const slot = read<i32>(solver.slots, source);
    const radius = i === source ? read<Real>(solver.radius, i) : <Real>group.radius;
    const reach = select<Real>(radius * <Real>REACH, TINY, radius > TINY);
    const unevenness = <Real>(<i32>((<u32>slot * 0x9e3779b1) >> 24)) * <Real>(UNEVENNESS / 256);
    if (i === source) write<Real>(solver.radius, i, radius + radius * unevenness);
    write<Real>(fluid.reach, i, reach);
    write<Real>(fluid.sight, i, group.cohesion > 0 ? reach * <Real>PULL_RANGE : reach);
    write<Real>(fluid.squeeze, i, read<Real>(group.squeeze, slot));
    write<Real>(fluid.thickness, i, <Real>group.viscosity);
    write<Real>(fluid.pull, i, <Real>group.cohesion);
  }
}

/** Works out what holds while the neighbour list does. */
export function prepareTile(tile: i32): void {
  const thinnest = splat(fluid.viscous ? THINNEST : THINNEST * 6);
  for (let i = tile * TILE, end = min(i + TILE, neighbours.count); i < end; i += LANES) {
    const area = times(get(fluid.reach, i), get(fluid.reach, i));
    const mass = get(solver.mass, i);
    const viscous = over(
      times(get(fluid.thickness, i), splat(fluid.step / VISCOSITY_PER_THICKNESS)),
      area,
    );
    const thickest = over(splat(THICKEST * ROOMY), most(splat(ROOMY), get(neighbours.crowding, i)));
    put(
      fluid.thickness,
      i,
      times(least(thickest, plus(thinnest, viscous)), times(times(mass, area), splat(4))),
    );
    put(fluid.pull, i, times(times(get(fluid.pull, i), mass), splat(fluid.step * fluid.step)));
    let padding = zero();
    let row = firstRowOf(neighbours, i);
    const last = row + rowCountOf(neighbours, i);
    const one = splat(1);
    do padding = plus(padding, and(ownLanes(i, indicesAt(neighbours, row)), one));
    while (++row < last);
    put(fluid.padding, i, padding);
  }
}

export function rememberTile(tile: i32): void {
  const end = min((tile + 1) * TILE, neighbours.count);
  for (let i = max(tile * TILE, solver.solidCount); i < end; i++) {
    write<Real>(groupOf(i).squeeze, read<i32>(solver.slots, i), read<Real>(fluid.squeeze, i));
  }
}
