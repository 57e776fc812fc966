// A link that one pass leaves stretched is a spring, whose stiffness goes as the count of substeps
// squared. Raising the count under a load would multiply that spring's energy, and throw the load. So
// the link keeps its force instead: the rest of its stretch becomes creep, which it gives back slowly.

import { gravityStrength, world } from '../memory/world';
import { solver } from '../solver-arrays';
import { noteDeferredLoad } from '../substeps';
import {
  constraints,
  detailOf,
  figureAt,
  forEachSolvedLink,
  LinkDetails,
  setLength,
} from './constraints';
import { heldLengthOf, Link, spanOf, startingSpanOf } from './link';
import {
  CREEP_RECOVERY,
  FORCED_RECOVERY,
  LEAST_CREEP,
  MEAN_STRETCH,
  PEAK_STRETCH,
  TAUT,
} from './tolerances';

/** Threads that race here write the same value. */
export function setCreep(link: Link, creep: f64): void {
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
  const error = spanOf(link) - heldLengthOf(link);
  if (link.slack && error < 0) return;
  const before = world.dt / last;
  const kept =
    (link.compliance + weight * solver.h * solver.h) / (link.compliance + weight * before * before);
  setCreep(link, link.creep + error * (1 - kept));
}

/**
 * Drawing a link in against its load is work that nothing pays for. Lifting a weight only undoes its
 * sag, but a greater load, as in a jerk, would be thrown back faster than it came. So recovery waits for that to pass.
 */
function recoveryOf(link: Link): f64 {
  const figure = figureAt(link.figure);
  const strainScale = detailOf(link, offsetof<LinkDetails>('strainScale'));
  const error = (startingSpanOf(link) - heldLengthOf(link)) * Math.sign(link.creep);
  const weight =
    (figure.sag + figure.links * strainScale) * gravityStrength() * solver.h * solver.h;
  const borne = max(weight, TAUT * MEAN_STRETCH) * link.length;
  const load = error * detailOf(link, offsetof<LinkDetails>('correction'));
  // A force may be a weight too.
  return (
    CREEP_RECOVERY * (load > borne ? max(borne / load, solver.uniform ? 0 : FORCED_RECOVERY) : 1)
  );
}

function recover(link: Link): void {
  if (!link.creep) return;
  if (link.c < 0) {
    const strain = abs(link.creep) / link.length;
    figureAt(link.figure).creep += <f32>strain;
    noteDeferredLoad(strain / PEAK_STRETCH);
  }
  setCreep(link, link.creep * (1 - recoveryOf(link)));
  setLength(link, heldLengthOf(link));
}

/** Call once a tick, after the bodies have ended theirs. */
export function recoverCreep(): void {
  if (!constraints.creeps) return;
  constraints.creeps = false;
  for (let f = 0; f < constraints.figureCount; f++) figureAt(f).creep = 0;
  forEachSolvedLink(recover);
  for (let f = 0; f < constraints.figureCount; f++)
    noteDeferredLoad(figureAt(f).creep / (figureAt(f).links * MEAN_STRETCH));
}
