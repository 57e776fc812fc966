// Particles that act on each other go through the beats together, in substeps.
import { Batch } from '../batch';
import { bodies } from '../bodies/body';
import { advanceBodies, answerColliders, beginBodies, endBodies } from '../bodies/index';
import { forEachChunk, forEachChunkInOrder } from '../chunks';
import { colliders } from '../collide/collider';
import { TILE } from '../constants';
import { beginContacts, endContacts, noteSolids, solveContacts } from '../contacts/index';
import { beginFluid, endFluid, noteFluid, solveFluid } from '../fluid/index';
import { applyForces } from '../forces/index';
import { integrateSemiImplicit } from '../integrate/euler';
import { applyLinkMoves, reportTears, solveLinks } from '../links/index';
import { tieKnots } from '../links/knots';
import { planLinks } from '../links/plan';
import { fill, splat } from '../math/lanes';
import { world } from '../memory/world';
import { tilesFor } from '../particles/group';
import { beginPins, movePins } from '../pins';
import { chooseAwake } from '../sleep/index';
import { watchRest } from '../sleep/watch';
import { openSolverBatch, solver } from '../solver-arrays';
import { beginSubsteps, endSubsteps } from '../substeps';
import { collideInSubstep, endCollisions, moveCollidersInSubstep } from './colliders';
import { gather, scatter } from './gather';

export function solve(): void {
  beginSubsteps();
  chooseAwake();
  if (gather()) solveGathered();
  watchRest();
  endSubsteps();
}

function solveGathered(): void {
  const tiles = tilesFor(solver.count);
  // Sleepers that wake bring the count of substeps that their load needs.
  beginContacts();
  solver.substep = 0;
  solver.h = world.dt / <f64>world.substeps;
  fill(solver.steps, TILE, splat(solver.h));
  beginPins();
  planLinks();
  tieKnots();
  beginBodies();
  beginFluid();
  forEachChunk(tiles, predictTile);
  for (; solver.substep < world.substeps; solver.substep++) {
    moveCollidersInSubstep();
    constrain();
    if (bodies.count) finishWithBodies(tiles);
    else if (solver.reportsContacts) forEachChunkInOrder(tiles, finishTile);
    else forEachChunk(tiles, finishTile);
  }
  endCollisions();
  endContacts();
  endFluid();
  endBodies();
  scatter();
  reportTears();
}

/** Changes the particles' velocities, and with them where the substep takes them. */
function constrain(): void {
  movePins();
  solveFluid();
  solveContacts();
  solveLinks();
}

function predictTile(tile: i32): void {
  predict(openSolverBatch(tile), tile);
}

/** Ends a substep and, while the tile is in the cache, starts the next. */
function finishTile(tile: i32): void {
  const batch = openSolverBatch(tile);
  applyLinkMoves(tile);
  // Colliders come last, so that no pressure can push a particle through a wall.
  collideInSubstep(batch, tile);
  if (solver.substep + 1 < world.substeps) predict(batch, tile);
}

function collideTile(tile: i32): void {
  collideInSubstep(openSolverBatch(tile), tile);
}

/** The same, in stages: a body spans tiles. */
function finishWithBodies(tiles: i32): void {
  forEachChunk(tiles, applyLinkMoves);
  advanceBodies();
  if (solver.reportsContacts) forEachChunkInOrder(tiles, collideTile);
  else forEachChunk(tiles, collideTile);
  answerColliders();
  if (solver.substep + 1 < world.substeps) forEachChunk(tiles, predictTile);
}

function predict(batch: Batch, tile: i32): void {
  noteSolids(batch, tile);
  noteFluid(batch, tile);
  if (colliders.count || bodies.count || solver.contactCount) {
    memory.copy(batch.oldVx, batch.vx, <usize>batch.count * sizeof<Real>());
    memory.copy(batch.oldVy, batch.vy, <usize>batch.count * sizeof<Real>());
  }
  applyForces(batch);
  integrateSemiImplicit(batch);
}
