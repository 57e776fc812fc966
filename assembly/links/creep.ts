// A link that one pass leaves stretched is a spring, whose stiffness goes as the count of substeps
// squared. Raising the count under a load would multiply that spring's energy, and throw the load. So
// the link keeps its force instead: the rest of its stretch becomes creep, which it gives back slowly.

import { xOf, yOf } from '../collide/distance';
import { clampTo } from '../math/clamp';
import { at, LANES, read, realAt } from '../math/lanes';
import { lengthOf } from '../math/length';
import { world } from '../memory/world';
import { groupOf, solver } from '../solver-arrays';
import { noteDeferredLoad } from '../substeps';
import {
  constraints,
  detailsOf,
  figureAt,
  LinkDetails,
  LinkVector,
  setLength,
  vectorAt,
} from './constraints';
import { Link } from './link';
import { CREEP_RECOVERY, LEAST_CREEP, MEAN_STRETCH, PEAK_STRETCH } from './tolerances';

function spanOf(array: usize, link: Link): f64 {
  return (
    (<f64>read<Real>(array, link.j) + read<Real>(array, link.k)) / 2 - read<Real>(array, link.i)
  );
}

/** How far a link is stretched in the solver's arrays. */
function errorOf(link: Link): f64 {
  const dx = spanOf(solver.x, link);
  const dy = spanOf(solver.y, link);
  return Math.sqrt(dx * dx + dy * dy) - link.length - link.creep;
}

/** Where the solver's particle `i` is in its group. */
function placeOf(i: i32): v128 {
  const slot = read<i32>(solver.slots, i);
  return f64x2(realAt(groupOf(i).x, slot), realAt(groupOf(i).y, slot));
}

/** Threads that race here write the same value. */
function setCreep(link: Link, creep: f64): void {
  link.creep =
    abs(creep) > LEAST_CREEP * link.length && link.length > 0 && abs(creep) < 1e300 ? creep : 0;
  if (link.creep) constraints.creeps = true;
}

/** Carries a link over to this tick's count. One pass adds `weight` · h² to its compliance. */
export function carryOver(link: Link, weight: f64): void {
  if (link.creep) constraints.creeps = true;
  const last = link.substeps;
  link.substeps = world.substeps;
  if (!last || last >= world.substeps || !weight) return;
  const error = errorOf(link);
  if (link.slack && error < 0) return;
  const before = world.dt / last;
  const kept =
    (link.compliance + weight * solver.h * solver.h) / (link.compliance + weight * before * before);
  setCreep(link, link.creep + error * (1 - kept));
}

/** For a link whose particles have been moved since the scatter: any error that it has gained by that is creep. */
export function absorbStretch(link: Link): void {
  const middle = f64x2.mul(f64x2.add(placeOf(link.j), placeOf(link.k)), f64x2.splat(0.5));
  const span = f64x2.sub(middle, placeOf(link.i));
  const error = lengthOf(xOf(span), yOf(span)) - link.length - link.creep;
  if (link.slack && error < 0) return;
  setCreep(link, link.creep + error - clampTo(error, errorOf(link)));
  setLength(link, link.length + link.creep);
}

/** Call once a tick, after the last substep. */
export function recoverCreep(): void {
  if (!constraints.creeps) return;
  constraints.creeps = false;
  for (let f = 0; f < constraints.figureCount; f++) figureAt(f).creep = 0;
  for (let v = 0; v < constraints.vectorCount; v++) {
    const links = changetype<usize>(vectorAt(v));
    const addresses = changetype<usize>(detailsOf(vectorAt(v))) + offsetof<LinkDetails>('link');
    for (let lane = 0; lane < LANES; lane++) {
      const link = read<Link>(addresses, lane);
      const isSpare = lane > 0 && link === read<Link>(addresses, lane - 1);
      if (!isSpare && link.creep) {
        if (link.c < 0) {
          const strain = abs(link.creep) / link.length;
          figureAt(link.figure).creep += strain;
          noteDeferredLoad(strain / PEAK_STRETCH);
        }
        setCreep(link, link.creep * (1 - CREEP_RECOVERY));
      }
      const length = <Real>(link.length + link.creep);
      store<Real>(at<Real>(links, lane), length, offsetof<LinkVector>('length'));
    }
  }
  for (let f = 0; f < constraints.figureCount; f++)
    noteDeferredLoad(figureAt(f).creep / (figureAt(f).links * MEAN_STRETCH));
}
