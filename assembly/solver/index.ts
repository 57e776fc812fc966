// Particles that act on each other go through the beats together, in substeps.

import { Batch } from '../batch';
import { bodies } from '../bodies/body';
import { forEachChunk, forEachChunkInOrder } from '../chunks';
import { frames } from '../collide/frames';
import { TILE } from '../constants';
import { beginContacts, endContacts, noteSolids, solveContacts } from '../contacts/index';
import {
  beginBodies,
  endBodies,
  meetParticles,
  predictCoupled,
  prepareCoupled,
  solveCoupled,
  turnBodies,
} from '../coupling/index';
import { setRiderFates } from '../coupling/riders';
import { beginFluid, endFluid, noteFluid, solveFluid } from '../fluid/index';
import { sweepFluid } from '../fluid/sweep';
import { applyForces } from '../forces/index';
import { hideImages, images, refreshImages } from '../images';
import { integrateSemiImplicit } from '../integrate/euler';
import { constraints } from '../links/constraints';
import { recoverCreep } from '../links/creep';
import { moveLinked, reportTears, solveLinks } from '../links/index';
import { allowForLoads, beginProjection, endProjection, findJumps } from '../links/misfit';
import { prepareLinks } from '../links/prepare';
import { absorbJumps } from '../links/projection';
import { noteStretch } from '../links/stretch';
import { fill, splat } from '../math/lanes';
import { world } from '../memory/world';
import { Fate } from '../particles/fate';
import { tilesFor } from '../particles/group';
import { beginPins, endPins, movePins } from '../pins';
import { chooseAwake } from '../sleep/index';
import { watchRest } from '../sleep/watch';
import { beginSolidTouches, solidTouches } from '../solid-touches';
import { openSolverBatch, solver } from '../solver-arrays';
import { beginSubsteps, endSubsteps, requireSubsteps } from '../substeps';
import { collideInSubstep, endCollisions, moveCollidersInSubstep } from './colliders';
import { gather, scatter } from './gather';
import { reportSolidTouches } from './touches';

/** `leastSubsteps` is the count that the tick's forces need, whatever the load. */
export function solve(leastSubsteps: i32): void {
  beginSubsteps();
  requireSubsteps(leastSubsteps);
  if (solidTouches.capacity) beginSolidTouches();
  if (bodies.capacity) beginBodies();
  chooseAwake();
  const hasParticles = gather();
  const hasBodies = bodies.capacity > 0 && meetParticles();
  if (hasParticles || hasBodies) solveGathered(hasParticles, hasBodies);
  if (bodies.capacity) endBodies(hasBodies);
  if (hasParticles) recoverCreep();
  if (hasParticles && hasBodies) sweepFluid(true);
  if (solidTouches.capacity) reportSolidTouches();
  watchRest();
  endSubsteps();
}

function solveGathered(hasParticles: bool, hasBodies: bool): void {
  // Sleepers that wake bring the count of substeps that their load needs.
  if (hasParticles) beginContacts();
  solver.substep = 0;
  solver.h = world.dt / <f64>world.substeps;
  if (hasParticles) beginParticles();
  if (hasBodies) prepareCoupled();
  for (; solver.substep < world.substeps; solver.substep++) {
    moveCollidersInSubstep();
    if (bodies.count) turnBodies();
    if (hasParticles) movePins();
    // Pressure is a force, to bodies and solids as to the fluid.
    if (hasParticles) solveFluid();
    if (bodies.count) predictCoupled(hasBodies);
    if (hasParticles) constrain();
    if (bodies.count) {
      forEachChunk(tilesFor(solver.count), moveLinked);
      solveCoupled(hasBodies);
      beginProjection();
      if (hasParticles) sweepFluid(false);
    }
    hideImages();
    if (solver.reportsContacts) forEachChunkInOrder(tilesFor(solver.count), finishTile);
    else forEachChunk(tilesFor(solver.count), finishTile);
    if (images.count) restartWithImages();
    beginProjection();
    if (constraints.projects) absorbJumps();
  }
  if (hasParticles) endParticles();
  else endCollisions();
}

function beginParticles(): void {
  fill(solver.steps, TILE, splat(solver.h));
  beginPins();
  refreshImages();
  prepareLinks();
  beginFluid();
  forEachChunk(tilesFor(solver.count), predictTile);
  allowForLoads();
}

function endParticles(): void {
  endPins();
  endProjection();
  noteStretch();
  endCollisions();
  endContacts();
  endFluid();
  scatter();
  reportTears();
}

/** Changes the particles' velocities, and with them where the substep takes them. */
function constrain(): void {
  solveContacts();
  if (!solver.substep && solver.solidCount && constraints.vectorCount) {
    forEachChunk(tilesFor(solver.solidCount), (tile: i32): void =>
      findJumps(openSolverBatch(tile), tile),
    );
    beginProjection();
  }
  solveLinks();
}

function predictTile(tile: i32): void {
  predict(openSolverBatch(tile), tile);
}

/** Ends a substep and, while the tile is in the cache, starts the next. */
function finishTile(tile: i32): void {
  const batch = openSolverBatch(tile);
  if (!bodies.count) moveLinked(tile);
  setRiderFates(tile, Fate.dead);
  // Colliders come last, so that no pressure can push a particle through a wall.
  collideInSubstep(batch, tile);
  if (!solver.substep && constraints.vectorCount && meetsAnything()) findJumps(batch, tile);
  if (solver.substep + 1 < world.substeps && !images.count) restart(batch, tile);
}

/** Images need their origins to have ended the substep, so the next starts in a pass of its own. */
function restartWithImages(): void {
  refreshImages();
  if (solver.substep + 1 === world.substeps) hideImages();
  else
    forEachChunk(tilesFor(solver.count), (tile: i32): void => restart(openSolverBatch(tile), tile));
}

function restart(batch: Batch, tile: i32): void {
  setRiderFates(tile, Fate.live);
  batch.drifted = true;
  predict(batch, tile);
}

function meetsAnything(): bool {
  return frames.colliderCount > 0 || bodies.count > 0 || solver.contactCount > 0;
}

function predict(batch: Batch, tile: i32): void {
  noteSolids(batch, tile);
  noteFluid(batch, tile);
  if (meetsAnything() || constraints.projects) {
    memory.copy(batch.oldVx, batch.vx, <usize>batch.count * sizeof<Real>());
    memory.copy(batch.oldVy, batch.vy, <usize>batch.count * sizeof<Real>());
  }
  applyForces(batch);
  integrateSemiImplicit(batch);
}
