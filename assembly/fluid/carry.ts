// What a particle carries from tick to tick: its squeeze, and its creep.
//
// Viscosity barely feels the slow swings of a deep pool, which would ring for minutes. So the fluid is
// a standard linear solid in compression: under a load it gives way a little more, a little late.
import { TILE } from '../constants';
import {
  and,
  bitsOf,
  get,
  LANES,
  lanesBefore,
  least,
  less,
  minus,
  most,
  plus,
  put,
  read,
  splat,
  sumOfLanes,
  TINY,
  times,
  write,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { tilesFor } from '../particles/group';
import { groupOf, solver } from '../solver-arrays';
import { lastSubsteps, noteLoad } from '../substeps';
import { endOf, fluid, neighbours, ofFluid, paddedEndOf, tileAt } from './fluid';
import {
  FASTEST_RECOVERY,
  MEAN_SQUEEZE,
  PEAK_SQUEEZE,
  SQUEEZE_CREEP,
  SQUEEZE_CREEP_RATE,
  SUPPORT,
} from './tolerances';

export function recallTile(tile: i32): void {
  const last = neighbours.count - 1;
  for (let i = tile * TILE, end = paddedEndOf(tile); i < end; i++) {
    // Spare lanes have no neighbours, and borrow the last particle's figures.
    const source = neighbours.first + min(i, last);
    const group = groupOf(source);
    const slot = read<i32>(solver.slots, source);
    write<Real>(fluid.squeeze, i, read<Real>(group.squeeze, slot));
    write<Real>(fluid.creep, i, read<Real>(group.creep, slot));
    write<Real>(fluid.thickness, i, <Real>group.viscosity);
    write<Real>(fluid.pull, i, <Real>group.cohesion);
  }
  // Springs stiffen as the count of substeps squared. Creep takes up a change, so no force jumps.
  const ratio = <f64>lastSubsteps() / <f64>world.substeps;
  const radii = ofFluid(solver.radius);
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    put(fluid.reach, i, most(splat(TINY), times(get(radii, i), splat(SUPPORT))));
    const squeeze = get(fluid.squeeze, i);
    const elastic = times(minus(squeeze, get(fluid.creep, i)), splat(ratio * ratio));
    put(fluid.creep, i, most(zero(), minus(squeeze, elastic)));
  }
}

export function rememberTile(tile: i32): void {
  const end = endOf(tile);
  let squeezes = zero();
  let squares = zero();
  let squeezed = 0;
  for (let i = tile * TILE; i < end; i += LANES) {
    const squeeze = and(lanesBefore(i, end), get(fluid.squeeze, i));
    const creep = get(fluid.creep, i);
    const lag = most(splat(-FASTEST_RECOVERY), minus(times(squeeze, splat(SQUEEZE_CREEP)), creep));
    const elastic = and(lanesBefore(i, end), most(zero(), minus(squeeze, creep)));
    put(
      fluid.creep,
      i,
      most(zero(), least(squeeze, plus(creep, times(lag, splat(SQUEEZE_CREEP_RATE))))),
    );
    squeezes = plus(squeezes, elastic);
    squares = plus(squares, times(elastic, elastic));
    squeezed += popcnt(bitsOf(less(zero(), squeeze)));
  }
  const report = tileAt(tile);
  report.squeezes = sumOfLanes(squeezes);
  report.squares = sumOfLanes(squares);
  report.squeezed = squeezed;
  for (let i = tile * TILE; i < end; i++) {
    const group = groupOf(neighbours.first + i);
    const slot = read<i32>(solver.slots, neighbours.first + i);
    write<Real>(group.squeeze, slot, read<Real>(fluid.squeeze, i));
    write<Real>(group.creep, slot, read<Real>(fluid.creep, i));
  }
}

/** Reports the volume that the fluid has lost, as a load that more substeps would lessen. */
export function noteSqueeze(): void {
  let squeezes: f64 = 0;
  let squares: f64 = 0;
  let squeezed: f64 = 0;
  for (let tile = 0; tile < tilesFor(neighbours.count); tile++) {
    squeezes += tileAt(tile).squeezes;
    squares += tileAt(tile).squares;
    squeezed += tileAt(tile).squeezed;
  }
  if (!squeezed) return;
  noteLoad(squeezes / neighbours.count / MEAN_SQUEEZE);
  noteLoad(squares / squeezes / PEAK_SQUEEZE);
}
