// A crush is fluid with too little room, as under a piston or in an overfilled box. No pressure can make
// room there, and what the springs stored would only throw the particles about. So in a crush the fluid
// presses no harder than weight and speed explain, and the rest of its excess is slack: see pressure.ts.
// Pushes move no body, so under a load slack slowly turns back into squeeze, which lifts a free piston.
import { bodies, bodyAt } from '../bodies/body';
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  and,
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
  realAt,
  splat,
  sumOfLanes,
  times,
  zero,
} from '../math/lanes';
import { lengthOf } from '../math/length';
import { seconds } from '../math/rows';
import { gravityStrength, world } from '../memory/world';
import { bulkOf, SAMPLES, sampleAt, widthOf } from '../neighbours/bulk';
import { tilesFor } from '../particles/group';
import { solver } from '../solver-arrays';
import { endOf, fluid, neighbours } from './fluid';
import { SLOPE_UNIT } from './kernel';
import { ownPairs, putPairs } from './pairs';
import {
  CRUSH,
  CRUSH_MARGIN,
  CRUSH_RECOVERY,
  REST_DENSITY,
  SHOCK,
  SPRING,
  SUPPORT,
} from './tolerances';
import { firmnessAt } from './yielding';

function isCrushed(): bool {
  const excesses = fluid.excess;
  const count = neighbours.count;
  let sum = zero();
  for (let i = 0; i < count; i += LANES)
    sum = plus(sum, and(lanesBefore(i, count), most(zero(), get(excesses, i))));
  return sumOfLanes(sum) > (fluid.jammed ? CRUSH : SHOCK) * count;
}

/** The pressure that solids and bodies can put on fluid of this breadth and area. */
function pressureOfLoads(span: f64, area: f64): f64 {
  let mass: f64 = 0;
  let piston: f64 = 0;
  let energy: f64 = 0;
  for (let i = 0; i < solver.solidCount; i++) {
    mass += realAt(solver.mass, i);
    piston = max(piston, realAt(solver.mass, i) / (2 * realAt(solver.radius, i)));
  }
  for (let row = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    if (body.gone) continue;
    mass += body.mass;
    piston = max(piston, body.mass / (2 * body.extent));
    energy += (body.mass * (body.velocityX * body.velocityX + body.velocityY * body.velocityY)) / 2;
  }
  // The last term would stop them before they crushed it.
  return max(piston, mass / span) * gravityStrength() + energy / (CRUSH * area);
}

/** Finds the squeeze that weight and speed explain. Call before the first pass, when only forces have acted. */
export function weighFluid(): void {
  const samples = min(neighbours.count, SAMPLES);
  let squares: f64 = 0;
  let mass: f64 = 0;
  let field: f64 = 0;
  let pull: f64 = 0;
  for (let k = 0; k < samples; k++) {
    const i = neighbours.first + sampleAt(k, neighbours.count);
    const vx = realAt(solver.oldVx, i);
    const vy = realAt(solver.oldVy, i);
    const kick = lengthOf(realAt(solver.vx, i) - vx, realAt(solver.vy, i) - vy);
    if (!isFinite(kick)) continue;
    squares += vx * vx + vy * vy;
    mass += realAt(solver.mass, i);
    if (fluid.cohesive) pull += realAt(fluid.pull, i - neighbours.first);
    field += kick / (solver.h * samples);
  }
  const spacing = (2 * neighbours.leastReach) / SUPPORT;
  const width = widthOf(bulkOf(fluid.x, neighbours.count));
  const height = widthOf(bulkOf(fluid.y, neighbours.count));
  const span = lengthOf(width, height) + spacing;
  const fall = abs(world.gravityX) * width + abs(world.gravityY) * height;
  const loads = pressureOfLoads(span, spacing * spacing * neighbours.count);
  // Pressure over density.
  const head =
    fall +
    max(0, field - gravityStrength()) * span +
    (loads * samples * spacing * spacing) / mass +
    squares / samples;
  // A pull is a mass times a move in a pass, and acts over the kernel's support.
  const moves = (head * fluid.step * fluid.step) / spacing + (SUPPORT * pull) / mass;
  fluid.bearable = (CRUSH_MARGIN * moves) / (SPRING * spacing);
}

function limitTile(tile: i32): void {
  const growth = splat((CRUSH_RECOVERY * fluid.step) / world.dt);
  for (let i = tile * TILE, end = endOf(tile); i < end; i += LANES) {
    const bearable = over(splat(fluid.bearable), firmnessAt(i));
    const density = plus(get(fluid.excess, i), splat(REST_DENSITY));
    const squeeze = get(fluid.squeeze, i);
    const creep = get(fluid.creep, i);
    const elastic = minus(squeeze, creep);
    const limit = times(bearable, density);
    const grows = and(less(zero(), elastic), less(plus(elastic, elastic), limit));
    const grown = plus(squeeze, and(grows, times(elastic, growth)));
    put(fluid.squeeze, i, least(grown, plus(creep, limit)));
    const stiffness = over(times(get(fluid.inertia, i), splat(SPRING * SLOPE_UNIT)), density);
    const pressure = least(get(fluid.pressure, i), times(bearable, stiffness));
    put(fluid.pressure, i, pressure);
    const pushes = seconds(ownPairs(fluid.loads, i, 0), ownPairs(fluid.loads, i, 1));
    putPairs(fluid.loads, i, pressure, pushes);
    // There is no lattice left whose shear could be cancelled.
    putPairs(fluid.stresses, i, zero(), zero());
  }
}

/** Call once a pass has its pressures. */
export function limitCrush(): void {
  if (!solver.substep) fluid.isCrushed = isCrushed();
  if (fluid.isCrushed) forEachChunk(tilesFor(neighbours.count), limitTile);
}
