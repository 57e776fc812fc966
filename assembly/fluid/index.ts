// The third beat, for fluid: weakly compressible smoothed-particle hydrodynamics (Monaghan, "Smoothed
// Particle Hydrodynamics", 2005). For a particle i, with neighbours j and boundaries b:
//
//   density     ρᵢ = Σⱼ W(|xᵢ − xⱼ|) + Σ_b Ψ(distance to b)                       density.ts
//   pressure    Pᵢ = kᵢ (ρᵢ − ρ₀) / ρᵢ, and never less than 0                     pressure.ts
//   force       mᵢ aᵢ = −Σⱼ (Pᵢ + Pⱼ) ∇W − Σ_b Pᵢ ∇Ψ, and Pᵢ ∇Ψ acts on b         forces.ts
//   correction  − Σⱼ (Sᵢ + Sⱼ) ∇W, so that the particles' lattice bears no shear   shear.ts
//   viscosity   between pairs, and against boundaries, where fluid does not slip  viscosity.ts, traction.ts
//   crush       with too little room, no more pressure than weight explains       crush.ts
//   films       what a gap too thin for particles would give a body               film.ts
//
// The density counts particles, not mass, so fluids of unlike densities meet with no gap (Solenthaler
// and Pajarola, "Density Contrast SPH Interfaces", 2008). A boundary stands in for the neighbours that
// it displaces, by a function of the distance to it (Koschier and Bender, "Density Maps for Improved SPH
// Boundary Handling", 2017). The force is the gradient of an energy of those densities, so momentum is
// kept, and a body is borne up by the weight of what it displaces.
import { Batch } from '../batch';
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  and,
  any,
  get,
  LANES,
  lanesBefore,
  less,
  magnitude,
  minus,
  or,
  plus,
  put,
  splat,
  times,
  unless,
  write,
  zero,
} from '../math/lanes';
import { firsts, seconds } from '../math/rows';
import { world } from '../memory/world';
import { ALIKE_EXCESS } from '../neighbours/alike';
import { mutualMeets } from '../neighbours/list';
import { findNeighbours } from '../neighbours/search';
import { Contact, groupAt, tilesFor } from '../particles/group';
import { groupOf, solver } from '../solver-arrays';
import { substeps } from '../substeps';
import { layOutBoundaries } from './boundary';
import { findBoundaries, layOutBoundarySearch } from './boundary-search';
import { noteSqueeze, recallTile, rememberTile } from './carry';
import { limitCrush, weighFluid } from './crush';
import { layOutSupports } from './film';
import { fluid, layOutScratch, neighbours, tileAt } from './fluid';
import { forceTile } from './forces';
import { ownPairs, putPairs } from './pairs';
import { prepareFluid } from './prepare';
import { pressureTile } from './pressure';
import { isAnyMovable, measureHollows, react } from './reaction';
import { layOutSums } from './sums';
import { layOutSweeps } from './sweep';
import { JAM_SLACK, LIST_RANGE, LIST_TIME, SUPPORT } from './tolerances';
import { diffuseAgain, diffusionStepsFor } from './viscosity';

export function layOutFluid(capacity: i32): void {
  layOutScratch(capacity);
  if (!capacity) return;
  layOutBoundaries(capacity);
  layOutBoundarySearch();
  layOutSupports();
  layOutSweeps();
  layOutSums();
  // A pass comes on every second substep. Fluid alone has no use for those between.
  fluid.stride = 1;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    if (group.contact === Contact.solid || group.links || group.bodies) fluid.stride = 2;
  }
  substeps.multiple = fluid.stride;
  if (fluid.stride === 2) return;
  substeps.halved = 1;
  substeps.least = (substeps.least + 1) >> 1;
  substeps.most = (substeps.most + 1) >> 1;
}

/** Call once a tick, after the gather. */
export function beginFluid(): void {
  neighbours.first = solver.solidCount;
  neighbours.count = solver.contactCount - solver.solidCount;
  if (!neighbours.count) return;
  neighbours.x = fluid.x;
  neighbours.y = fluid.y;
  neighbours.reach = fluid.reach;
  neighbours.sorted = neighbours.areAlike = true;
  fluid.step = solver.h * <f64>min(fluid.stride, world.substeps);
  fluid.next = fluid.diffusionSteps = 0;
  fluid.mixed = fluid.cohesive = fluid.hasFriction = fluid.jammed = false;
  const first = groupOf(neighbours.first);
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    const isFluid = (solver.fluids >> g) & 1;
    write<i32>(neighbours.meets, g, isFluid ? mutualMeets(g) & solver.fluids : 0);
    if (!isFluid) continue;
    if (group.radii || group.masses || group.radius !== first.radius || group.mass !== first.mass)
      fluid.mixed = true;
    if (
      group.radii ||
      group.radius !== first.radius ||
      group.links ||
      ~mutualMeets(g) & solver.fluids
    )
      neighbours.areAlike = false;
    fluid.diffusionSteps = max(fluid.diffusionSteps, diffusionStepsFor(group));
    if (group.cohesion > 0) fluid.cohesive = true;
    if (group.friction > 0) fluid.hasFriction = true;
  }
  forEachChunk(tilesFor(neighbours.count), recallTile);
}

/** Whether the first pass left the vector at `i` where no velocity took it, as out of a wall. */
function hasJumped(i: i32, x: v128, y: v128): v128 {
  const near = ownPairs(fluid.places, i, 0);
  const far = ownPairs(fluid.places, i, 1);
  const nearMove = magnitude(ownPairs(fluid.moves, i, 0));
  const farMove = magnitude(ownPairs(fluid.moves, i, 1));
  const jump = plus(
    magnitude(minus(x, firsts(near, far))),
    magnitude(minus(y, seconds(near, far))),
  );
  const move = plus(firsts(nearMove, farMove), seconds(nearMove, farMove));
  return less(plus(plus(move, move), get(fluid.reach, i)), plus(jump, jump));
}

/** Notes where the fluid of one of the solver's tiles is and how it moves, before a substep's forces act. */
export function noteFluid(batch: Batch, tile: i32): void {
  const offset = tile * TILE - neighbours.first;
  const end = min(TILE, neighbours.count - offset);
  // The first vector may begin among the solids. Each array has room before it for those lanes.
  let k = max(0, -offset) & -LANES;
  if (!neighbours.count || k >= end || fluid.next % fluid.stride) return;
  const step = splat(fluid.step);
  const ahead = splat(LIST_TIME * world.dt);
  const isSecond = fluid.next === fluid.stride;
  const needsMoves = fluid.next <= fluid.stride || fluid.jammed || fluid.diffusionSteps > 0;
  let jumped = zero();
  do {
    const i = offset + k;
    const x = get(batch.x, k);
    const y = get(batch.y, k);
    const vx = get(batch.vx, k);
    const vy = get(batch.vy, k);
    if (isSecond) jumped = or(jumped, and(inline.always(hasJumped(i, x, y)), lanesOfFluid(i)));
    putPairs(fluid.places, i, x, y);
    if (needsMoves) putPairs(fluid.moves, i, times(vx, step), times(vy, step));
    if (!fluid.next) {
      // One that the gather has lost is nowhere.
      put(fluid.x, i, or(plus(x, times(vx, ahead)), v128.eq<Real>(get(batch.radius, k), zero())));
      put(fluid.y, i, plus(y, times(vy, ahead)));
    }
    k += LANES;
  } while (k < end);
  if (any(jumped)) fluid.jammed = true;
}

function lanesOfFluid(i: i32): v128 {
  return unless(lanesBefore(i, 0), lanesBefore(i, neighbours.count));
}

function noteJams(tiles: i32): void {
  let slack: f64 = 0;
  for (let tile = 0; tile < tiles; tile++) slack += tileAt(tile).slack;
  fluid.jammed = slack > JAM_SLACK * <f64>neighbours.count;
  if (fluid.jammed) fluid.pushes = true;
}

/** One substep, which has a pass if it is the first of its stride. */
export function solveFluid(): void {
  const tiles = tilesFor(neighbours.count);
  fluid.next = solver.substep + 1;
  if (!tiles || solver.substep % fluid.stride) return;
  const left = world.substeps - solver.substep;
  fluid.share = (<f64>min(fluid.stride, left) * solver.h * solver.h) / (fluid.step * fluid.step);
  if (!solver.substep) {
    const share = LIST_RANGE / (SUPPORT * (neighbours.areAlike ? ALIKE_EXCESS : 1));
    findNeighbours(neighbours, 2 * neighbours.leastReach * (share - 1));
    findBoundaries();
    fluid.meetsMovable = isAnyMovable();
    if (fluid.meetsMovable) measureHollows();
    prepareFluid();
    weighFluid();
  }
  fluid.pushes = fluid.jammed || left <= fluid.stride;
  forEachChunk(tiles, pressureTile);
  if (!solver.substep) noteJams(tiles);
  limitCrush();
  for (let step = 1; step < fluid.diffusionSteps; step++) {
    const moves = fluid.diffused;
    fluid.diffused = fluid.moves;
    fluid.moves = moves;
    forEachChunk(tiles, diffuseAgain);
  }
  forEachChunk(tiles, forceTile);
  react();
}

/** Call once a tick, after the last substep. */
export function endFluid(): void {
  if (!neighbours.count) return;
  forEachChunk(tilesFor(neighbours.count), rememberTile);
  noteSqueeze();
}
