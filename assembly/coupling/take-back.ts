// A body that is taken back along its path would land on the linked particles that have followed it, and their
// links would throw it off. So a figure goes back with the bodies that lie against it or are tied to it.
// Paths are taken as straight, which alters the length of a link that has turned. That is its misfit.
import { Body } from '../bodies/body';
import { motionOf } from '../bodies/motion';
import { bodyOf } from '../bodies/part';
import { Overlap } from '../collide/cast';
import { Response } from '../collide/collider';
import { xOf, yOf } from '../collide/distance';
import { hitCenterAt, isBlocked, openSweep } from '../collide/sweep';
import { isImage } from '../images';
import { firstOf, linksOf } from '../links/adjacency';
import { constraints, Figure, figureAt } from '../links/constraints';
import { Link } from '../links/link';
import { addSpans } from '../links/misfit';
import { read, realAt, write } from '../math/lanes';
import { lengthOf } from '../math/length';
import { Fate } from '../particles/fate';
import { Group, radiusAt } from '../particles/group';
import { groupOf, solver } from '../solver-arrays';
import { candidateAt, candidates } from './candidates';
import { bodyOfRider, isLinked } from './riders';
import { PATH_MISMATCH } from './tolerances';

/** Whether any figure has less than its whole path in this tick. Only the tick's own thread uses it. */
let anyFigure = false;

/** That of the solver's particle `i`, if it has links. */
function figureOf(i: i32): Figure | null {
  const slot = read<i32>(solver.slots, i);
  if (!isLinked(groupOf(i), slot)) return null;
  const link = changetype<Link>(firstOf(linksOf(groupOf(i), slot)));
  return link.awake ? figureAt(link.figure) : null;
}

/** From where the solver has left its particle `i`, back to where that began the tick. */
function wayBack(i: i32): v128 {
  const slot = read<i32>(solver.slots, i);
  return f64x2(
    realAt(groupOf(i).prevX, slot) - realAt(solver.x, i),
    realAt(groupOf(i).prevY, slot) - realAt(solver.y, i),
  );
}

/** Gives a body, and the figure of the particle `i`, the lesser of their shares. Returns whether either changed. */
function match(body: Body, i: i32): bool {
  if (body.asleep || !(anyFigure || body.keptPath < 1)) return false;
  const figure = figureOf(i);
  if (!figure) return false;
  const motion = motionOf(body);
  const travel = lengthOf(motion.dx, motion.dy) + abs(motion.turn) * body.extent;
  const share = <f32>body.keptPath;
  const isFigureAhead = share < figure.keptPath;
  const length = isFigureAhead ? travel : lengthOf(xOf(wayBack(i)), yOf(wayBack(i)));
  if (!(abs(share - figure.keptPath) * length > PATH_MISMATCH * realAt(solver.radius, i)))
    return false;
  if (isFigureAhead) figure.keptPath = share;
  else body.keptPath = figure.keptPath;
  anyFigure = true;
  return true;
}

/** Shortens the paths of figures, and the `keptPath` of bodies, toward each other. Returns whether it changed any. */
export function matchLinkedPaths(): bool {
  if (!constraints.vectorCount || !solver.count) return false;
  let any = false;
  for (let k = 0; k < candidates.lasting; k++) {
    const candidate = candidateAt(k);
    for (let bits = candidate.lanes; bits; bits &= bits - 1)
      if (match(bodyOf(candidate.part), candidate.first + ctz(bits))) any = true;
  }
  for (let i = solver.firstRider; i < solver.count; i++) if (match(bodyOfRider(i), i)) any = true;
  return any;
}

/** How far toward a place a particle can go once the tick is over, when no pass over the colliders follows. */
export function stopAtColliders(group: Group, slot: i32, place: v128): v128 {
  const radius = radiusAt(group, slot);
  const sweep = openSweep(radius, 1 << group.index, ~(1 << Response.sense), Overlap.holds);
  const from = f64x2(read<Real>(group.x, slot), read<Real>(group.y, slot));
  sweep.rounds = true;
  return isBlocked(sweep, from, 1, place, 1) ? hitCenterAt(sweep, 1) : place;
}

function takeBackParticle(i: i32): void {
  const figure = figureOf(i);
  if (!figure || figure.keptPath === 1 || isImage(i)) return;
  if (read<u8>(solver.alive, i) !== <u8>Fate.live) return;
  const group = groupOf(i);
  const slot = read<i32>(solver.slots, i);
  const back = f64x2.mul(wayBack(i), f64x2.splat(1 - figure.keptPath));
  const end = f64x2(realAt(solver.x, i), realAt(solver.y, i));
  const place = stopAtColliders(group, slot, f64x2.add(end, back));
  addSpans(group, slot, -1);
  write<Real>(group.x, slot, <Real>xOf(place));
  write<Real>(group.y, slot, <Real>yOf(place));
  addSpans(group, slot, 1);
}

/** Call once the bodies have ended their tick. */
export function takeBackFigures(): void {
  if (!anyFigure) return;
  anyFigure = false;
  for (let i = 0; i < solver.firstRider; i++) takeBackParticle(i);
  for (let f = 0; f < constraints.figureCount; f++) figureAt(f).keptPath = 1;
}
