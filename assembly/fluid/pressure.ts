// The first half of a pass: the pressure and the push that answer each particle's density.
import { openBatch } from '../batch';
import { TILE } from '../constants';
import {
  and,
  bitsOf,
  dot,
  get,
  LANES,
  least,
  less,
  minus,
  most,
  over,
  plus,
  put,
  splat,
  times,
  unless,
  write,
  zero,
} from '../math/lanes';
import { solver } from '../solver-arrays';
import { attract } from './cohesion';
import { measureDensity } from './density';
import { fluid, neighbours, SLOPE_UNIT } from './fluid';
import { putStress } from './skew';
import { rubTile } from './viscosity';

/** The density at which each particle fills (2 · radius)². */
const REST_DENSITY: f64 = 0.85;
/** The spring, the dashpot and the push. Each would undo an excess in one pass at about 0.18. */
const SPRING: f64 = 0.42;
const DASHPOT: f64 = 0.05;
const RELIEF: f64 = 0.2;
/** No more than this becomes squeeze in one pass, or an impact too fast to follow would add energy. */
const SHOCK: f64 = 0.4;
/** This much excess that is not squeeze is a jam. */
const JAM: f64 = 0.5;
/**
 * In a crowd this many times over, most pairs are listed from one side only, and springs on those
 * would run away. A lesser crowd keeps its springs, or the fluid round it would fall in.
 */
const HEAP: f64 = 2.5;

export function pressureTile(tile: i32): void {
  const first = tile * TILE;
  const end = min(first + TILE, neighbours.count);
  const batch = openBatch(TILE);
  const rises = batch.drag;
  // After a push or a new list, only the velocities tell what motion has done to a density.
  const estimates = !solver.substep || fluid.jammed;
  if (solver.substep) measureDensity(first, end);
  if (estimates || fluid.rubs) rubTile(tile);
  if (fluid.cohesive) attract(batch, first, end);
  const rest = splat(REST_DENSITY);
  let jams = 0;
  let i = first;
  do {
    const density = plus(get(fluid.pressure, i), get(fluid.bias, i));
    const excess = minus(density, rest);
    const rise = estimates ? get(rises, i - first) : minus(excess, get(fluid.excess, i));
    const taken = over(rise, plus(splat(1), times(most(zero(), rise), splat(1 / SHOCK))));
    const heaped = less(splat(HEAP), get(neighbours.crowding, i));
    const held = unless(heaped, get(fluid.squeeze, i));
    const squeeze = most(zero(), least(excess, plus(held, taken)));
    const slack = minus(excess, squeeze);
    const load = most(zero(), dot(squeeze, rise, splat(SPRING), splat(DASHPOT)));
    // Packed particles move together and would overshoot, so both are softer among them.
    const stiffness = over(
      times(get(fluid.inertia, i), splat(SLOPE_UNIT)),
      times(density, plus(density, splat(1))),
    );
    const acts = and(less(zero(), excess), less(stiffness, splat(Infinity)));
    const calm = splat(REST_DENSITY + 1);
    put(fluid.excess, i, excess);
    put(fluid.squeeze, i, squeeze);
    put(fluid.slack, i, slack);
    put(fluid.pressure, i, and(acts, times(times(load, plus(calm, squeeze)), stiffness)));
    put(
      fluid.push,
      i,
      and(acts, times(times(slack, splat(RELIEF * (REST_DENSITY + 1))), stiffness)),
    );
    jams += popcnt(bitsOf(less(splat(JAM), slack)));
    i += LANES;
  } while (i < end);
  for (i = first; i < min(end, solver.touchCount); i += LANES) putStress(i);
  write<i32>(fluid.jams, tile, jams);
}
