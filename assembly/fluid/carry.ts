// What a particle carries from tick to tick: its squeeze, its creep, and the stress of shear.ts.
//
// Viscosity barely feels the slow swings of a deep pool, which would ring for minutes. So the fluid is
// a standard linear solid in compression: under a load it gives way a little more, a little late.

import { TILE } from '../constants';
import { images, isImage } from '../images';
import {
  and,
  at,
  dot,
  get,
  LANES,
  lanesBefore,
  least,
  less,
  minus,
  most,
  over,
  plus,
  put,
  read,
  root,
  splat,
  sumOfLanes,
  TINY,
  times,
  unless,
  write,
  zero,
} from '../math/lanes';
import { gatherRow, scatterRow } from '../math/rows';
import { world } from '../memory/world';
import { tilesFor } from '../particles/group';
import { groupOf, isOfOneGroup, solver } from '../solver-arrays';
import { lastSubsteps, noteLoad } from '../substeps';
import { endOf, FluidTile, fluid, lanesWithFewer, neighbours, ofFluid, tileAt } from './fluid';
import {
  DROP_NEIGHBOURS,
  FASTEST_RECOVERY,
  MEAN_SQUEEZE,
  PEAK_SQUEEZE,
  RUSH_ALLOWANCE,
  RUSH_VARIANCE,
  SOFT_SQUEEZE,
  SQUEEZE_CREEP,
  SQUEEZE_CREEP_RATE,
  SUPPORT,
} from './tolerances';
import { firmnessAt, softFirmnessAt } from './yielding';

function recallVector(i: i32): void {
  const group = groupOf(neighbours.first + i);
  const slots = at<i32>(solver.slots, neighbours.first + i);
  const squeeze = gatherRow(group.squeeze, slots);
  const creep = gatherRow(group.creep, slots);
  const stressXX = gatherRow(group.stressXX, slots);
  const stressXY = gatherRow(group.stressXY, slots);
  put(fluid.squeeze, i, squeeze);
  put(fluid.creep, i, creep);
  put(fluid.stressXX, i, stressXX);
  put(fluid.stressXY, i, stressXY);
  put(fluid.viscosity, i, splat(group.viscosity));
  put(fluid.pull, i, splat(group.cohesion));
}

function recallParticle(i: i32): void {
  // Spare lanes have no neighbours, and borrow the last particle's figures.
  const source = neighbours.first + min(i, neighbours.count - 1);
  const group = groupOf(source);
  const slot = read<i32>(solver.slots, source);
  write<Real>(fluid.squeeze, i, read<Real>(group.squeeze, slot));
  write<Real>(fluid.creep, i, read<Real>(group.creep, slot));
  write<Real>(fluid.stressXX, i, read<Real>(group.stressXX, slot));
  write<Real>(fluid.stressXY, i, read<Real>(group.stressXY, slot));
  write<Real>(fluid.viscosity, i, <Real>group.viscosity);
  write<Real>(fluid.pull, i, <Real>group.cohesion);
}

/** Multiplies the part of the squeeze that is not creep. */
function scaleElastic(i: i32, factor: v128): void {
  const squeeze = get(fluid.squeeze, i);
  const elastic = times(minus(squeeze, get(fluid.creep, i)), factor);
  put(fluid.creep, i, most(zero(), minus(squeeze, elastic)));
}

/**
 * A spring is softer with cohesion or as yielding.ts has it, and one that stiffened while squeezed would make energy.
 * So between ticks the squeeze is that which holds the same energy in a spring that nothing softens.
 */
export function convertSqueeze(tile: i32, isStoring: bool): void {
  if (!(isStoring || fluid.mixed || fluid.meetsMovable || fluid.cohesive)) return;
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    const share = root(firmnessAt(i));
    scaleElastic(i, isStoring ? share : over(splat(1), most(splat(TINY), share)));
  }
}

/** Only a drop bounces. Among neighbours pressure turns a particle back, and a bounce on top would add energy. */
export function limitBounces(tile: i32): void {
  const restitutions = ofFluid(solver.restitution);
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    const isInBulk = unless(lanesWithFewer(i, DROP_NEIGHBOURS), lanesBefore(i, end));
    put(restitutions, i, unless(isInBulk, get(restitutions, i)));
  }
}

export function recallTile(tile: i32): void {
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    if (isOfOneGroup(neighbours.first + i, neighbours.first + end)) recallVector(i);
    else for (let lane = 0; lane < LANES; lane++) recallParticle(i + lane);
  }
  // Springs stiffen as the count of substeps squared. Creep takes up a change, so no force jumps.
  const ratio = <f64>lastSubsteps() / <f64>world.substeps;
  const radii = ofFluid(solver.radius);
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    put(fluid.reach, i, most(splat(TINY), times(get(radii, i), splat(SUPPORT))));
    scaleElastic(i, splat(ratio * ratio));
    put(fluid.stressXX, i, times(get(fluid.stressXX, i), splat(ratio * ratio)));
    put(fluid.stressXY, i, times(get(fluid.stressXY, i), splat(ratio * ratio)));
  }
}

/** Lets a tile's particles creep, and sums up their load. */
function creepTile(tile: i32): void {
  let squeezes = zero();
  let squares = zero();
  let squeezed = zero();
  let moveX = zero();
  let moveY = zero();
  let moveSquares = zero();
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    const squeeze = and(lanesBefore(i, end), get(fluid.squeeze, i));
    const creep = get(fluid.creep, i);
    const fastest = over(splat(-FASTEST_RECOVERY), root(softFirmnessAt(i)));
    const lag = most(fastest, minus(times(squeeze, splat(SQUEEZE_CREEP)), creep));
    const crept = plus(creep, times(lag, splat(SQUEEZE_CREEP_RATE)));
    put(fluid.creep, i, most(zero(), least(squeeze, crept)));

    const elastic = most(zero(), minus(squeeze, creep));
    const isSqueezed = less(zero(), squeeze);
    const scale = over(splat((SUPPORT / 2) * fluid.step), get(fluid.reach, i));
    const x = and(isSqueezed, times(get(ofFluid(solver.vx), i), scale));
    const y = and(isSqueezed, times(get(ofFluid(solver.vy), i), scale));
    squeezes = plus(squeezes, elastic);
    squares = plus(squares, times(elastic, elastic));
    squeezed = plus(squeezed, and(isSqueezed, splat(1)));
    moveX = plus(moveX, x);
    moveY = plus(moveY, y);
    moveSquares = plus(moveSquares, dot(x, y, x, y));
  }
  const own = tileAt(tile);
  own.squeezes = sumOfLanes(squeezes);
  own.squares = sumOfLanes(squares);
  own.squeezed = sumOfLanes(squeezed);
  own.moveX = sumOfLanes(moveX);
  own.moveY = sumOfLanes(moveY);
  own.moveSquares = sumOfLanes(moveSquares);
}

/** Sums the squeeze of the particles that something very light has softened. A few of them may bear a deep pool. */
function weighSoft(tile: i32): void {
  let squeezes = zero();
  let squares = zero();
  let loads = zero();
  for (let i = tile * TILE, end = endOf(tile); fluid.meetsMovable && i < end; i += LANES) {
    const firmness = softFirmnessAt(i);
    const isSoft = and(lanesBefore(i, end), less(firmness, splat(1)));
    const elastic = and(isSoft, most(zero(), minus(get(fluid.squeeze, i), get(fluid.creep, i))));
    squeezes = plus(squeezes, elastic);
    squares = plus(squares, times(elastic, elastic));
    loads = plus(loads, and(isSoft, times(elastic, firmness)));
  }
  tileAt(tile).softSqueezes = sumOfLanes(squeezes);
  tileAt(tile).softSquares = sumOfLanes(squares);
  tileAt(tile).softLoads = sumOfLanes(loads);
}

function rememberVector(i: i32): void {
  const group = groupOf(neighbours.first + i);
  const slots = at<i32>(solver.slots, neighbours.first + i);
  scatterRow(group.squeeze, slots, get(fluid.squeeze, i));
  scatterRow(group.stressXX, slots, get(fluid.stressXX, i));
  scatterRow(group.stressXY, slots, get(fluid.stressXY, i));
  scatterRow(group.creep, slots, get(fluid.creep, i));
}

function rememberParticle(i: i32): void {
  if (isImage(neighbours.first + i)) return;
  const group = groupOf(neighbours.first + i);
  const slot = read<i32>(solver.slots, neighbours.first + i);
  write<Real>(group.squeeze, slot, read<Real>(fluid.squeeze, i));
  write<Real>(group.stressXX, slot, read<Real>(fluid.stressXX, i));
  write<Real>(group.stressXY, slot, read<Real>(fluid.stressXY, i));
  write<Real>(group.creep, slot, read<Real>(fluid.creep, i));
}

export function rememberTile(tile: i32): void {
  weighSoft(tile);
  creepTile(tile);
  convertSqueeze(tile, true);
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    if (!images.count && isOfOneGroup(neighbours.first + i, neighbours.first + end))
      rememberVector(i);
    else for (let k = i; k < min(i + LANES, end); k++) rememberParticle(k);
  }
}

/** The sum over all tiles of the f64 at this offset in each. */
function totalOf(field: usize): f64 {
  let total: f64 = 0;
  for (let tile = 0; tile < tilesFor(neighbours.count); tile++)
    total += load<f64>(changetype<usize>(tileAt(tile)) + field);
  return total;
}

/**
 * Reports the volume that the fluid has lost, as a load that more substeps would lessen. What a rush
 * of water loses comes back as it calms, so that is allowed more, by the variance of its velocity.
 */
export function noteSqueeze(): void {
  const squeezes = totalOf(offsetof<FluidTile>('squeezes'));
  if (!(squeezes > 0)) return;
  const count = totalOf(offsetof<FluidTile>('squeezed'));
  const x = totalOf(offsetof<FluidTile>('moveX')) / count;
  const y = totalOf(offsetof<FluidTile>('moveY')) / count;
  const variance = totalOf(offsetof<FluidTile>('moveSquares')) / count - x * x - y * y;
  const allowance = variance > 0 ? Math.min(RUSH_ALLOWANCE, 1 + variance / RUSH_VARIANCE) : 1;
  const mean = squeezes / neighbours.count / MEAN_SQUEEZE;
  const load = Math.max(mean, totalOf(offsetof<FluidTile>('squares')) / squeezes / PEAK_SQUEEZE);
  // What weight and speed do not explain is a lack of room. More substeps would only raise the pressure.
  noteLoad(Math.min(load, fluid.bearable / MEAN_SQUEEZE) / allowance);
  const soft = totalOf(offsetof<FluidTile>('softSqueezes'));
  const explained = (fluid.bearable * soft) / totalOf(offsetof<FluidTile>('softLoads'));
  const softLoad = totalOf(offsetof<FluidTile>('softSquares')) / soft / SOFT_SQUEEZE;
  noteLoad(Math.min(softLoad * max(1, softLoad), explained / SOFT_SQUEEZE) / allowance);
}
