// The first half of a pass: the density of each particle, and the pressure that answers it.
//
// Only the squeeze, the part of the excess density that came from motion, gives pressure. The rest is
// slack, as from a spawn or a teleport, and gets a push, which moves particles and leaves no speed.
import { TILE } from '../constants';
import {
  and,
  any,
  atMost,
  dot,
  get,
  LANES,
  lanesBefore,
  least,
  less,
  minus,
  most,
  or,
  over,
  plus,
  put,
  splat,
  sumOfLanes,
  times,
  unless,
  zero,
} from '../math/lanes';
import { solver } from '../solver-arrays';
import { poseBoundaries } from './boundary-pose';
import { attract } from './cohesion';
import { sumBoundaries, sumNeighbours } from './density';
import { endOf, fluid, looseLanesAt, neighbours, tileAt } from './fluid';
import { PEAK_WEIGHT, SLOPE_UNIT, WEIGHT_UNIT } from './kernel';
import { putPairs } from './pairs';
import { followShear } from './shear';
import { columnOf, Sum } from './sums';
import {
  DASHPOT,
  DROP_WEIGHT,
  FLUID_CROWD,
  RELIEF,
  REST_DENSITY,
  SHOCK,
  SOFTENING,
  SPRING,
} from './tolerances';
import { diffuseTile } from './viscosity';
import { softenLoose } from './yielding';

export function pressureTile(tile: i32): void {
  const sums = columnOf(Sum.density);
  // After a push or a new list, only the velocities tell what motion has done to a density.
  const rises = !solver.substep || fluid.jammed ? columnOf(Sum.rise) : 0;
  if (solver.substep) poseBoundaries(tile);
  sumNeighbours(tile, sums);
  if (rises || fluid.diffusionSteps) diffuseTile(tile);
  sumBoundaries(tile, sums, rises);
  if (fluid.cohesive) attract(tile);
  answerDensities(tile, sums, rises);
  if (!solver.substep) followShear(tile);
}

/** Two or three drops in the air never reach the density of rest, but must not stay on one point. */
function overlapOfDrops(i: i32, density: v128): v128 {
  const count = times(get(neighbours.crowding, i), splat(FLUID_CROWD));
  const apart = times(
    plus(splat(1), times(count, splat(DROP_WEIGHT))),
    splat(PEAK_WEIGHT * WEIGHT_UNIT),
  );
  const isByWall = v128.ne<Real>(or(get(fluid.wallX, i), get(fluid.wallY, i)), zero());
  return unless(or(isByWall, atMost(count, zero())), minus(density, apart));
}

/** The equation of state: a spring and a dashpot, as stiff as one pass can resolve. */
function answerDensities(tile: i32, sums: usize, rises: usize): void {
  const first = tile * TILE;
  const end = endOf(tile);
  const one = splat(1);
  // The first pass finds out whether there is a jam.
  const needsSlack = fluid.pushes || !solver.substep;
  let slacks = zero();
  let i = first;
  do {
    const density = get(sums, i - first);
    const excess = minus(density, splat(REST_DENSITY));
    const rise = rises ? get(rises, i - first) : minus(excess, get(fluid.excess, i));
    const taken = over(rise, plus(one, times(most(zero(), rise), splat(1 / SHOCK))));
    const held = get(fluid.squeeze, i);
    const squeeze = most(zero(), least(plus(held, taken), excess));
    const elastic = minus(squeeze, get(fluid.creep, i));
    const load = most(zero(), dot(elastic, rise, splat(SPRING), splat(DASHPOT)));
    const softening = over(plus(one, squeeze), plus(one, times(squeeze, splat(SOFTENING))));
    const isStruck = and(less(zero(), excess), looseLanesAt(i, rise));
    if (any(isStruck)) softenLoose(i, isStruck);
    const inertia = times(get(fluid.inertia, i), splat(SLOPE_UNIT));
    const stiffness = over(inertia, times(density, density));
    const isSound = less(stiffness, splat(Infinity));
    const acts = and(less(zero(), excess), isSound);
    put(fluid.excess, i, excess);
    put(fluid.squeeze, i, squeeze);
    const pressure = and(acts, times(times(load, softening), stiffness));
    put(fluid.pressure, i, pressure);
    if (needsSlack) {
      const slack = most(minus(excess, squeeze), overlapOfDrops(i, density));
      const push = times(times(slack, splat(RELIEF)), stiffness);
      put(fluid.slack, i, slack);
      putPairs(fluid.loads, i, pressure, and(and(less(zero(), slack), isSound), push));
      slacks = plus(slacks, and(lanesBefore(i, end), most(zero(), slack)));
    }
    i += LANES;
  } while (i < end);
  tileAt(tile).slack = sumOfLanes(slacks);
}
