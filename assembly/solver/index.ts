// Particles that act on each other go through the beats together, in substeps.
import { Batch } from '../batch';
import { bodies } from '../bodies/body';
import { advanceBodies, answerColliders, beginBodies, endBodies } from '../bodies/index';
import { forEachChunk, forEachChunkInOrder } from '../chunks';
import { collideInSubstep } from '../collide/index';
import { TILE } from '../constants';
import { beginContacts, endContacts, noteSolids, solveContacts } from '../contacts/index';
import { applyForces } from '../forces/index';
import { integrateSemiImplicit } from '../integrate/euler';
import { applyLinkMoves, reportTears, solveLinks } from '../links/index';
import { beginPins, endPins } from '../links/pins';
import { planLinks } from '../links/plan';
import { at, get, LANES, minus, plus, put, splat, times } from '../math/lanes';
import { world } from '../memory/world';
import { noteMotion, sumMotion } from '../neighbours/motion';
import { tilesFor } from '../particles/group';
import { gather, scatter } from './gather';
import { openSolverBatch, solver } from './solver';

export function solve(): void {
  if (!gather()) return;
  const tiles = tilesFor(solver.count);
  solver.substep = 0;
  beginPins();
  planLinks();
  beginBodies();
  beginContacts();
  forEachChunk(tiles, predictTile);
  for (; solver.substep < world.substeps; solver.substep++) {
    constrain();
    if (bodies.count) finishWithBodies(tiles);
    else if (solver.reportsContacts) forEachChunkInOrder(tiles, finishTile);
    else forEachChunk(tiles, finishTile);
  }
  endContacts();
  endBodies();
  scatter();
  endPins();
  reportTears();
}

/** Moves particles from where they were predicted to be to where they may be. */
function constrain(): void {
  sumMotion();
  solveContacts();
  solveLinks();
}

function predictTile(tile: i32): void {
  predict(openSolverBatch(tile), tile);
}

/** Ends a substep and, while the tile is in the cache, starts the next. */
function finishTile(tile: i32): void {
  const batch = openSolverBatch(tile);
  updateVelocities(batch, tile * TILE);
  // Colliders come last, so that no pressure can push a particle through a wall.
  collideInSubstep(batch, tile);
  if (solver.substep + 1 < world.substeps) predict(batch, tile);
}

function updateTile(tile: i32): void {
  updateVelocities(openSolverBatch(tile), tile * TILE);
}

function collideTile(tile: i32): void {
  collideInSubstep(openSolverBatch(tile), tile);
}

/** The same, in stages: a body spans tiles. */
function finishWithBodies(tiles: i32): void {
  forEachChunk(tiles, updateTile);
  advanceBodies();
  if (solver.reportsContacts) forEachChunkInOrder(tiles, collideTile);
  else forEachChunk(tiles, collideTile);
  answerColliders();
  if (solver.substep + 1 < world.substeps) forEachChunk(tiles, predictTile);
}

function predict(batch: Batch, tile: i32): void {
  const first = tile * TILE;
  noteMotion(batch, tile);
  noteSolids(batch, tile);
  memory.copy(batch.oldVx, batch.vx, <usize>batch.count * sizeof<Real>());
  memory.copy(batch.oldVy, batch.vy, <usize>batch.count * sizeof<Real>());
  applyForces(batch);
  integrateSemiImplicit(batch);
  const predictedX = at<Real>(solver.predictedX, first);
  const predictedY = at<Real>(solver.predictedY, first);
  const x = batch.x;
  const y = batch.y;
  for (let i = 0, count = batch.count; i < count; i += LANES) {
    put(predictedX, i, get(x, i));
    put(predictedY, i, get(y, i));
  }
}

/** Only the correction is differenced: a velocity taken from whole f32 positions would lose gravity. */
function updateVelocities(batch: Batch, first: i32): void {
  const rate = splat(1 / solver.h);
  const predictedX = at<Real>(solver.predictedX, first);
  const predictedY = at<Real>(solver.predictedY, first);
  const x = batch.x;
  const y = batch.y;
  const vx = batch.vx;
  const vy = batch.vy;
  for (let i = 0, count = batch.count; i < count; i += LANES) {
    put(vx, i, plus(get(vx, i), times(minus(get(x, i), get(predictedX, i)), rate)));
    put(vy, i, plus(get(vy, i), times(minus(get(y, i), get(predictedY, i)), rate)));
  }
  applyLinkMoves(batch, first);
}
