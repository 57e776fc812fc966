// Makes bodies' parts from their shapes or their particles, and keeps those in step with their poses.

import { xOf, yOf } from '../collide/distance';
import { POSITION_ERROR } from '../collide/tolerances';
import { LARGEST } from '../constants';
import { least, leastLane, most, mostLane, read } from '../math/lanes';
import { lengthOf } from '../math/length';
import { world } from '../memory/world';
import { Group, groupAt, radiusAt } from '../particles/group';
import { Body, bodies, bodyAt, rowOf } from './body';
import { decompose } from './decompose';
import { strideFor, turnHull, writeHull } from './hull';
import { BodyShape, endOutline, firstOutline, Outline } from './outline';
import { bodyOf, boxesOverlap, PART_BYTES, Part, partAt, parts, sweptHigh, sweptLow } from './part';
import { rotate, rotationBy } from './rotation';
import { LEAST_SIZE, SPECULATIVE_MARGIN } from './tolerances';
import { clearTree, coverInTree, refreshTree } from './tree';

// Parts are made on one thread.
const corners = memory.data(64, 16);

function measurePart(part: Part, points: usize, end: usize): void {
  let sum = f64x2.splat(0);
  for (let p = points; p < end; p += 16) {
    sum = f64x2.add(sum, v128.load(p));
    part.reach = max(part.reach, lengthOf(load<f64>(p), load<f64>(p, 8)));
  }
  part.centerX = xOf(sum) / part.count;
  part.centerY = yOf(sum) / part.count;
  let depth: f64 = part.count > 2 ? Infinity : 0;
  for (let k = 0; k < part.count; k++) {
    const offsetX = part.pointX(k) - part.centerX;
    depth = min(
      depth,
      offsetX * part.normalX(k) + (part.pointY(k) - part.centerY) * part.normalY(k),
    );
  }
  part.size = max(depth, 0) + part.radius;
}

/** Makes (x, y) the way from a rounded box's middle to the middle of one end. */
function setAxis(part: Part, x: f64, y: f64): void {
  const length = lengthOf(x, y);
  part.halfWidth = <Real>length;
  part.axisX = <Real>(length > 0 ? x / length : 1);
  part.axisY = <Real>(length > 0 ? y / length : 0);
}

function edgeLengthOf(part: Part, k: i32): f64 {
  return lengthOf(
    part.pointX(part.after(k)) - part.pointX(k),
    part.pointY(part.after(k)) - part.pointY(k),
  );
}

/** Finds the longest edge of a part that is not yet turned, and returns its perimeter. */
function measureEdges(part: Part): f64 {
  let perimeter = 2 * Math.PI * part.radius;
  for (let k = 0; k < part.count; k++) {
    const length = edgeLengthOf(part, k);
    perimeter += length;
    if (length > part.edgeLength) part.longestEdge = k;
    part.edgeLength = max(part.edgeLength, length);
  }
  const edge = part.longestEdge;
  for (let k = 0; k < part.count; k++) {
    const x = part.pointX(k) - part.pointX(edge);
    const y = part.pointY(k) - part.pointY(edge);
    const along = y * part.normalX(edge) - x * part.normalY(edge);
    const depth = -(x * part.normalX(edge) + y * part.normalY(edge));
    part.breadth = max(part.breadth, max(depth, max(-along, along - part.edgeLength)));
  }
  part.breadth += part.radius;
  return perimeter;
}

function addPart(points: usize, count: i32, radius: f64): void {
  const part = partAt(parts.count++);
  memory.fill(changetype<usize>(part), 0, PART_BYTES);
  part.count = count;
  part.radius = radius;
  part.leaf = -1;
  part.stride = strideFor(count);
  part.points = part.local = parts.free;
  parts.free += 8 * part.stride;
  writeHull(part.local, points, count);
  measurePart(part, points, points + 16 * <usize>count);
  part.isRoundedBox = count < 3;
  if (count < 3) setAxis(part, part.pointX(0) - part.centerX, part.pointY(0) - part.centerY);
  part.perimeter = measureEdges(part);
  part.points += 4 * part.stride;
}

function addPolygon(points: usize, count: i32): void {
  addPart(points, count, 0);
}

function addBox(box: Outline): void {
  const rotation = rotationBy(box.angle);
  for (let k: usize = 0; k < 4; k++) {
    const arm = rotate(
      rotation,
      box.width * ((k + 1) & 2 ? 0.5 : -0.5),
      box.height * (k & 2 ? 0.5 : -0.5),
    );
    v128.store(corners + 16 * k, f64x2.add(v128.load(box.points), arm));
  }
  addPolygon(corners, 4);
  const part = partAt(parts.count - 1);
  part.isRoundedBox = true;
  part.halfHeight = <Real>(box.height / 2);
  setAxis(part, (xOf(rotation) * box.width) / 2, (yOf(rotation) * box.width) / 2);
}

/** Whether a particle is one of those that the body in this row is made of. */
export function isMember(group: Group, slot: i32, row: i32): bool {
  return read<i32>(group.body, slot) === row && !read<bool>(group.attached, slot);
}

/** A body of particles that has no outline is their discs. */
function addDiscs(body: Body): void {
  const group = groupAt(body.group);
  for (let slot = body.firstSlot, row = rowOf(body); slot < body.endSlot; slot++) {
    if (!isMember(group, slot, row)) continue;
    v128.store(corners, f64x2(read<Real>(group.localX, slot), read<Real>(group.localY, slot)));
    const radius = radiusAt(group, slot);
    addPart(corners, 1, radius > 0 && radius <= LARGEST ? radius : 0);
  }
}

/** Leaves the body's parts unturned. */
function measureAreas(body: Body): void {
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  let area: f64 = 0;
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    const part = changetype<Part>(next);
    const radius = f64x2.splat(part.radius);
    turnHull(part.points, part.local, part.stride, 1, 0);
    area += part.radius * (part.perimeter - Math.PI * part.radius);
    for (let k = 0; k < part.count; k++) {
      const point = f64x2(part.pointX(k), part.pointY(k));
      low = f64x2.pmin(low, f64x2.sub(point, radius));
      high = f64x2.pmax(high, f64x2.add(point, radius));
      area +=
        (xOf(point) * part.pointY(part.after(k)) - yOf(point) * part.pointX(part.after(k))) / 2;
    }
  }
  const size = f64x2.sub(high, low);
  body.partsArea = area;
  body.sealedArea = -1;
  body.hullArea = body.endPart - body.firstPart > PART_BYTES ? xOf(size) * yOf(size) : area;
}

function addParts(body: Body): void {
  body.firstPart = changetype<usize>(partAt(parts.count));
  if (!body.dataLength) addDiscs(body);
  for (
    let next = firstOutline(body);
    next < endOutline(body);
    next = changetype<Outline>(next).next
  ) {
    const outline = changetype<Outline>(next);
    if (outline.kind === BodyShape.box) addBox(outline);
    else if (outline.kind === BodyShape.polygon)
      decompose(outline.points, outline.count, addPolygon);
    else addPart(outline.points, outline.count, outline.radius);
  }
  body.endPart = changetype<usize>(partAt(parts.count));
  body.size = body.extent = body.perimeter = 0;
  body.leastPartSize = Infinity;
  for (let next = body.firstPart, index = 0; next < body.endPart; next += PART_BYTES) {
    const part = changetype<Part>(next);
    part.body = body;
    part.index = index++;
    body.perimeter += part.perimeter;
    body.extent = max(body.extent, part.reach + part.radius);
    body.size = max(body.size, part.size);
    body.leastPartSize = min(body.leastPartSize, part.size);
  }
  measureAreas(body);
  body.size = max(body.size, LEAST_SIZE * body.extent);
  poseBody(body);
}

export function orient(body: Body): void {
  const rotation = rotationBy(body.angle);
  body.cos = xOf(rotation);
  body.sin = yOf(rotation);
}

/** How far gravity moves a body from rest in a tick, at most. */
function fallOf(body: Body): f64 {
  return (abs(world.gravityX) + abs(world.gravityY)) * abs(body.gravityScale) * world.dt * world.dt;
}

function boundPart(part: Part, center: v128, margin: f64): void {
  let left = v128.load(part.points);
  let bottom = v128.load(part.points + part.stride);
  let right = left;
  let top = bottom;
  for (let cell = part.points + 16; cell < part.points + part.stride; cell += 16) {
    left = least(left, v128.load(cell));
    right = most(right, v128.load(cell));
    bottom = least(bottom, v128.load(cell + part.stride));
    top = most(top, v128.load(cell + part.stride));
  }
  const room = f64x2.splat(margin + part.radius + part.swing + POSITION_ERROR * part.reach);
  part.low = f64x2.sub(f64x2.add(center, f64x2(leastLane(left), leastLane(bottom))), room);
  part.high = f64x2.add(f64x2.add(center, f64x2(mostLane(right), mostLane(top))), room);
}

/** Turns and bounds a body's parts, which must then be covered in the tree. Any thread may call it. */
export function turnParts(body: Body): void {
  orient(body);
  const center = f64x2(body.positionX, body.positionY);
  const move = f64x2(body.velocityX * world.dt, body.velocityY * world.dt);
  const turn = min(abs(body.spin) * world.dt, 2);
  body.margin = 0.5 * (SPECULATIVE_MARGIN * body.size + fallOf(body));
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    const part = changetype<Part>(next);
    turnHull(part.points, part.local, part.stride, body.cos, body.sin);
    part.move = move;
    part.swing = turn * part.reach;
    boundPart(part, center, body.margin);
  }
  body.isPosed = true;
}

/** Makes the tree's boxes hold a body's parts all along their move. */
export function coverParts(body: Body): void {
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    const part = changetype<Part>(next);
    coverInTree(part, sweptLow(part), sweptHigh(part));
  }
}

/** Makes the boxes and moves of a body's parts those of the path that the solver has given it, from its last pose. */
export function boundPath(body: Body): void {
  const start = f64x2(body.prevX, body.prevY);
  const move = f64x2.sub(f64x2(body.positionX, body.positionY), start);
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    const part = changetype<Part>(next);
    part.move = move;
    part.swing = min(abs(body.angle - body.prevAngle), 2) * part.reach;
    boundPart(part, start, 0);
  }
  coverParts(body);
}

export function poseBody(body: Body): void {
  turnParts(body);
  coverParts(body);
}

/** Gives a new body its parts or, with no room, has all made again. */
export function shapeBody(body: Body): void {
  body.firstPart = body.endPart = 0;
  // Each point of an outline, or each particle, is at most one part.
  const most = body.dataLength ? body.dataLength >> 1 : body.memberCount;
  const isFull =
    parts.count + most > parts.capacity ||
    parts.free + <usize>most * 8 * strideFor(1) >
      parts.columns + <usize>parts.capacity * 8 * strideFor(1);
  if (isFull) parts.changed = 1;
  if (!parts.changed) addParts(body);
}

export function dropParts(body: Body): void {
  if (parts.changed) return;
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    changetype<Part>(next).body = null;
    parts.goneCount++;
  }
  if (2 * parts.goneCount > parts.count) parts.changed = 1;
}

/** Makes all the parts again, if an edit or a restore has asked for that. */
export function refreshParts(): void {
  if (!parts.changed) return;
  parts.changed = parts.count = parts.goneCount = 0;
  parts.free = parts.columns;
  clearTree();
  for (let row = 0; row < bodies.count; row++) if (!bodyAt(row).gone) addParts(bodyAt(row));
}

/** Readies the tree for a search among the bodies as they now stand. */
export function refreshShapes(): void {
  refreshParts();
  for (let row = 0; bodies.hasMoved && row < bodies.count; row++) {
    const body = bodyAt(row);
    if (!body.isPosed && !body.gone) poseBody(body);
  }
  bodies.hasMoved = false;
  refreshTree();
}

/** A corner of the box that has held a part all through the last tick. `side` is −1 for the low one. */
function pathCorner(part: Part, corner: v128, side: f64): v128 {
  const body = bodyOf(part);
  const back = f64x2(side * (body.prevX - body.positionX), side * (body.prevY - body.positionY));
  const swing = f64x2.splat(min(abs(body.angle - body.prevAngle), 2) * part.reach);
  return f64x2.add(
    corner,
    f64x2.mul(f64x2.add(f64x2.pmax(back, f64x2.splat(0)), swing), f64x2.splat(side)),
  );
}

export function crossesPath(part: Part, low: v128, high: v128): bool {
  return boxesOverlap(low, high, pathCorner(part, part.low, -1), pathCorner(part, part.high, 1));
}

/** Makes the tree's boxes hold a body's parts all through the last tick. */
export function coverPath(body: Body): void {
  for (let next = body.firstPart; next < body.endPart; next += PART_BYTES) {
    const part = changetype<Part>(next);
    const low = f64x2.pmin(pathCorner(part, part.low, -1), sweptLow(part));
    coverInTree(part, low, f64x2.pmax(pathCorner(part, part.high, 1), sweptHigh(part)));
  }
}
