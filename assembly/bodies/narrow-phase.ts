// Gives each pair its manifold, in the form that the solver needs. Contacts are speculative: a pair
// that is apart may close its gap and no more. A fast pair gets the manifold of its time of impact,
// with the separation taken back to the start of the tick, so that a near miss stays a miss.

import { forEachChunk } from '../chunks';
import { Collider, isOneWay } from '../collide/collider';
import { xOf, yOf } from '../collide/distance';
import { Frame } from '../collide/frame';
import { Piece } from '../collide/pieces';
import { ONE_WAY_COSINE } from '../collide/tolerances';
import { mix } from '../material';
import { firstLane, splat } from '../math/lanes';
import { lengthOf } from '../math/length';
import { world } from '../memory/world';
import { Body, whirls } from './body';
import { OtherKind, Pair, pairAt, pairs } from './contact';
import { Hull, project } from './hull';
import { collideHulls, Manifold, overlapAlong } from './manifold';
import { isGhostCorner, manifoldCountOf, openObstacle, pieceNumber } from './obstacle';
import { bodyOf, Part } from './part';
import { rotate } from './rotation';
import { headsOverSeam, mendSeams } from './seams';
import { collideSides, openSide, openWorkspace, sweepSides, Workspace } from './side';
import { isTile } from './tiles';
import { CONTACT_SLOP, GRAZING_SINE, SWEPT_TRAVEL } from './tolerances';

const PAIRS_PER_CHUNK: i32 = 256;

/**
 * Whether a pair that bears no load would pass with less than the slop of overlap, as a wheel passes
 * the corner of the next tile. (moveX, moveY) is the second's move from the first.
 */
function grazes(
  manifold: Manifold,
  first: Hull,
  second: Hull,
  x: f64,
  y: f64,
  moveX: f64,
  moveY: f64,
  swing: f64,
  size: f64,
): bool {
  const closing = -(moveX * manifold.nx + moveY * manifold.ny);
  const length = lengthOf(moveX, moveY);
  if (!(closing > (manifold.isCorner ? 0 : GRAZING_SINE * length) && 2 * swing < length))
    return false;
  if (first.count === 1 && second.count === 1) return false;
  return overlapAlong(first, second, x, y, -moveY / length, moveX / length) < CONTACT_SLOP * size;
}

/** Carries the last tick's forces over. If the points are others, the deeper takes the whole load. */
function warmStart(pair: Pair, manifold: Manifold): void {
  const isSame = pair.feature === manifold.feature && manifold.count > 1;
  const load = pair.force1 + pair.force2;
  const isSecond = manifold.separation2 < manifold.separation1;
  pair.impulse1 = <Real>(isSame ? pair.force1 : isSecond ? 0 : load);
  pair.impulse2 = <Real>(isSame ? pair.force2 : isSecond ? load : 0);
  pair.tangentImpulse = <Real>pair.tangentForce;
  pair.feature = manifold.feature;
}

/**
 * Fills in the pair from a manifold that was found at `time`, when the first's pivot lay at (x, y)
 * from the second's. Returns the least separation that the tick's motion would leave.
 */
function setGeometry(
  pair: Pair,
  manifold: Manifold,
  x: f64,
  y: f64,
  moveX: f64,
  moveY: f64,
  turnA: f64,
  turnB: f64,
  time: f64,
): f64 {
  const nx = manifold.nx;
  const ny = manifold.ny;
  const arm1 = manifold.x1 * ny - manifold.y1 * nx;
  const arm2 = manifold.x2 * ny - manifold.y2 * nx;
  const lever = x * ny - y * nx;
  const opening = moveX * nx + moveY * ny + lever * turnA;
  const opening1 = opening + arm1 * (turnB - turnA);
  const opening2 = opening + arm2 * (turnB - turnA);
  const separation1 = manifold.separation1 - opening1 * time;
  const separation2 = manifold.separation2 - opening2 * time;
  const isSecond = separation2 + opening2 < separation1 + opening1;
  const tangentArm = isSecond
    ? -(manifold.x2 * nx + manifold.y2 * ny)
    : -(manifold.x1 * nx + manifold.y1 * ny);
  pair.nx = <Real>nx;
  pair.ny = <Real>ny;
  pair.tangentArmA = <Real>(tangentArm + x * nx + y * ny);
  pair.tangentArmB = <Real>tangentArm;
  pair.arm1A = <Real>(arm1 - lever);
  pair.arm1B = <Real>arm1;
  pair.arm2A = <Real>(arm2 - lever);
  pair.arm2B = <Real>arm2;
  pair.separation1 = <Real>separation1;
  pair.separation2 = <Real>separation2;
  pair.approach = <Real>((isSecond ? -opening2 : -opening1) / world.dt);
  return isSecond ? separation2 + opening2 : separation1 + opening1;
}

/** How much gravity, times this, closes the pair's gap. */
function pressOf(manifold: Manifold, scale: f64): Real {
  return <Real>(-scale * (world.gravityX * manifold.nx + world.gravityY * manifold.ny));
}

function mixed(a: f64, b: f64): Real {
  return <Real>firstLane(mix(splat(a), splat(b)));
}

function isLoaded(pair: Pair): bool {
  return pair.force1 + pair.force2 > 0;
}

/** A round shape's normal changes with every move, so it is swept sooner. */
function needsSweep(travel: f64, radii: f64, margin: f64, size: f64): bool {
  return travel > (radii > 0 ? margin : SWEPT_TRAVEL * size);
}

/** Collides the workspace's sides, and returns whether they touch within the tick. */
function collideInMotion(pair: Pair, space: Workspace, margin: f64, size: f64): bool {
  const first = space.first;
  const second = space.second;
  const moveX = second.moveX - first.moveX;
  const moveY = second.moveY - first.moveY;
  const swing = first.swing + second.swing;
  const travel = lengthOf(moveX, moveY) + swing;
  let time: f64 = 0;
  if (needsSweep(travel, first.radius + second.radius, margin, size))
    time = sweepSides(space, 0, margin, size);
  else collideSides(space, 0, margin + travel, size);
  if (time < 0 || !space.count) return false;
  // The normal between two corners, or two discs, turns as they close, so it is taken from where they meet.
  const closing = -(moveX * space.nx + moveY * space.ny);
  if (space.isCorner && space.separation1 > 0 && closing * (1 - time) > space.separation1) {
    time += space.separation1 / closing;
    collideSides(space, time, Infinity, size);
    if (!space.count) return false;
  }
  const piece = changetype<Piece>(pair.shape);
  const isOnTile = pair.kind !== OtherKind.body && isTile(piece.collider);
  if (isOnTile) mendSeams(space, pair.own, piece, isLoaded(pair), pair.feature);
  if (!space.count) return false;
  const x = first.originX - second.originX;
  const y = first.originY - second.originY;
  const misses = !isLoaded(pair) && grazes(space, first, second, x, y, moveX, moveY, swing, size);
  if (misses && !(isOnTile && headsOverSeam(space, bodyOf(pair.own), piece.collider))) return false;
  pair.centerX = second.originX;
  pair.centerY = second.originY;
  const pivotX = first.x - second.x - moveX * time;
  const pivotY = first.y - second.y - moveY * time;
  const reached = setGeometry(
    pair,
    space,
    pivotX,
    pivotY,
    moveX,
    moveY,
    first.turn,
    second.turn,
    time,
  );
  return min(reached, min(space.separation1, space.separation2)) <= margin;
}

function collideBodies(pair: Pair, space: Workspace, own: Part, other: Part): bool {
  const body = bodyOf(own);
  const otherBody = bodyOf(other);
  const size = min(body.size, otherBody.size);
  const margin = 2 * min(body.margin, otherBody.margin);
  const moveX = xOf(own.move) - xOf(other.move);
  const moveY = yOf(own.move) - yOf(other.move);
  const swing = own.swing + other.swing;
  const travel = lengthOf(moveX, moveY) + swing;
  if (needsSweep(travel, own.radius + other.radius, margin, size)) {
    openSide(space.first, other);
    openSide(space.second, own);
    if (!collideInMotion(pair, space, margin, size)) return false;
  } else {
    // The same, for the commonest case, with the hulls as they already stand.
    const x = otherBody.positionX - body.positionX;
    const y = otherBody.positionY - body.positionY;
    const separation = collideHulls(space, other, own, x, y, margin + travel, size);
    if (!space.count) return false;
    const reached = inline.always(
      setGeometry(pair, space, x, y, moveX, moveY, turnOf(otherBody), turnOf(body), 0),
    );
    if (!(min(reached, separation) <= margin)) return false;
    pair.centerX = body.positionX;
    pair.centerY = body.positionY;
    if (!isLoaded(pair) && grazes(space, other, own, x, y, moveX, moveY, swing, size)) return false;
  }
  pair.size = <Real>size;
  pair.friction = mixed(body.friction, otherBody.friction);
  pair.restitution = mixed(body.restitution, otherBody.restitution);
  pair.surfaceSpeed = pair.kick = 0;
  pair.press = pressOf(space, body.gravityScale - otherBody.gravityScale);
  return true;
}

function turnOf(body: Body): f64 {
  return body.spin * world.dt;
}

/** A one-way collider stops only what came from its solid side, and so was never deep in it. */
function letsThrough(pair: Pair, space: Workspace, collider: Collider, size: f64): bool {
  const frame = space.first;
  const sideX = frame.cos * collider.solidSideX - frame.sin * collider.solidSideY;
  const sideY = frame.sin * collider.solidSideX + frame.cos * collider.solidSideY;
  if (!(space.nx * sideX + space.ny * sideY > (space.isCorner ? ONE_WAY_COSINE : GRAZING_SINE)))
    return true;
  return !pair.isOld && min(pair.separation1, pair.separation2) < -CONTACT_SLOP * size;
}

/** Along the normal, from the workspace's obstacle to the body's centre of mass, as the tick begins. */
function clearanceOf(space: Workspace): f64 {
  const obstacle = space.first;
  const anchor = rotate(f64x2(obstacle.cos, obstacle.sin), obstacle.anchorX, obstacle.anchorY);
  const x = space.second.x - obstacle.x - xOf(anchor);
  const y = space.second.y - obstacle.y - yOf(anchor);
  return x * space.nx + y * space.ny - yOf(project(obstacle, space.nx, space.ny));
}

function collideWithPiece(pair: Pair, space: Workspace, own: Part, piece: Piece): bool {
  const body = bodyOf(own);
  const collider = piece.collider;
  const point = manifoldCountOf(own, piece) > 1 ? pair.otherPart - pieceNumber(piece) : 0;
  openSide(space.second, own);
  openObstacle(space.first, space.second, own, changetype<Frame>(pair.frame), piece, point, 0);
  if (!collideInMotion(pair, space, 2 * body.margin, body.size)) return false;
  if (space.isCorner && isGhostCorner(piece, space.first, space.nx, space.ny)) return false;
  if (isOneWay(collider) && letsThrough(pair, space, collider, body.size)) return false;
  if (!changetype<Frame>(pair.frame).collider) pair.tangentArmA = pair.arm1A = pair.arm2A = 0;
  if (whirls(body)) pair.clearance = <Real>clearanceOf(space);
  pair.size = <Real>body.size;
  pair.friction = <Real>(collider.friction < 0 ? body.friction : collider.friction);
  pair.restitution = <Real>(collider.restitution < 0 ? body.restitution : collider.restitution);
  pair.surfaceSpeed = <Real>collider.surfaceSpeed;
  pair.kick = <Real>collider.kick;
  pair.press = pressOf(space, body.gravityScale);
  return true;
}

function collideRun(first: i32, end: i32): void {
  const space = openWorkspace();
  for (let p = first; p < end; p++) {
    const pair = pairAt(p);
    const touches = pair.frame
      ? collideWithPiece(pair, space, pair.own, changetype<Piece>(pair.shape))
      : collideBodies(pair, space, pair.own, changetype<Part>(pair.shape));
    pair.count = touches ? space.count : 0;
    if (touches) warmStart(pair, space);
  }
}

/** A core without threads collides each chunk as soon as it is listed, while its bodies are in the cache. */
export function collideEarly(): void {
  if (ASC_FEATURE_THREADS || pairs.count - pairs.collided < PAIRS_PER_CHUNK) return;
  collideRun(pairs.collided, pairs.count);
  pairs.collided = pairs.count;
}

/** Collides the pairs that are left. */
export function collidePairs(): void {
  const chunks = (pairs.count - pairs.collided + PAIRS_PER_CHUNK - 1) / PAIRS_PER_CHUNK;
  forEachChunk(chunks, (chunk: i32): void => {
    const first = pairs.collided + chunk * PAIRS_PER_CHUNK;
    collideRun(first, min(first + PAIRS_PER_CHUNK, pairs.count));
  });
}
