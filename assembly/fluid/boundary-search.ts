// Once a tick, each tile finds the boundaries that its particles may come near. Boxes round the tile
// and round runs of its particles rule out most, and the distance to each particle decides the rest.

import { bodies } from '../bodies/body';
import { bodyOf, Part } from '../bodies/part';
import { listParts, openPartList } from '../bodies/tree';
import { forEachChunk } from '../chunks';
import { isOneWay, Response, Shape } from '../collide/collider';
import { xOf, yOf } from '../collide/distance';
import { Frame } from '../collide/frame';
import { frameAt, frames } from '../collide/frames';
import { Piece, PieceKind, sortPieces } from '../collide/pieces';
import { toLocalX, toLocalY, toWorldX, toWorldY } from '../collide/pose';
import { listNear, openList } from '../collide/tree';
import { TILE } from '../constants';
import { openBounds } from '../lane-bounds';
import {
  and,
  any,
  at,
  atMost,
  bitsOf,
  dot,
  get,
  LANES,
  lanesBefore,
  least,
  less,
  magnitude,
  minus,
  most,
  mostLane,
  over,
  plus,
  put,
  read,
  shareBits,
  splat,
  times,
  write,
  zero,
} from '../math/lanes';
import { sortAddresses } from '../math/sort';
import { reserve } from '../memory/reserve';
import { world } from '../memory/world';
import { mutualMeets } from '../neighbours/list';
import { Fate } from '../particles/fate';
import { Contact, capacityOf, tilesFor } from '../particles/group';
import { ofThisThread, PerThread, partOf, reservePerThread } from '../per-thread';
import { solver } from '../solver-arrays';
import {
  addLanes,
  BOUNDARY_BYTES,
  Boundary,
  boundaries,
  clearLanes,
  Form,
  locate,
  Measure,
  nearSet,
  Owner,
  openMeasure,
  sealOf,
} from './boundary';
import { layOutPoses, poseOf, posePart, posePiece, poseSolid } from './boundary-pose';
import { endOf, fluid, neighbours, ofFluid, spacingAt, tileAt } from './fluid';
import {
  HALF_CURVATURE,
  LEAST_DISC_RIM,
  LEAST_RIM,
  ONE_WAY_STANDOFF,
  OPAQUE_THICKNESS,
  RIM_SHARE,
  SEARCH_RANGE,
  SUPPORT,
} from './tolerances';
import { noteYielding } from './yielding';

/** Particles that share a box. */
const RUN: i32 = 16;
const RUNS: i32 = TILE / RUN;

/** One tile's search. Four columns follow it, with the runs' boxes, and then a spare boundary. */
@unmanaged
class Search {
  /** The corners of the tile's box, as f64x2. */
  low: v128;
  high: v128;
  /** The side from which the boundary in hand is solid, or zero for every side. */
  sideX: f64;
  sideY: f64;
  tile: i32;
  /** The largest spacing in the tile. */
  spacing: f64;
}

const COLUMN: usize = RUNS * sizeof<Real>();
const LEFTS: usize = (offsetof<Search>() + 15) & ~15;
const BOTTOMS: usize = LEFTS + COLUMN;
const RIGHTS: usize = BOTTOMS + COLUMN;
const TOPS: usize = RIGHTS + COLUMN;
const SPARE: usize = TOPS + COLUMN;

const searches = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));
/** The address of the boxes round the tiles of solids, each two corners. */
const solidBoxes = memory.data(4, 4);

export function layOutBoundarySearch(): void {
  layOutPoses();
  reservePerThread(searches, SPARE + BOUNDARY_BYTES);
  store<usize>(solidBoxes, reserve(tilesFor(capacityOf(Contact.solid)), 32));
}

/** The least of where the solver's vector at `i` is and where a tick takes it, less `room`. */
function lowEnd(starts: usize, speeds: usize, i: i32, room: v128): v128 {
  return minus(plus(get(starts, i), least(zero(), times(get(speeds, i), splat(world.dt)))), room);
}

function highEnd(starts: usize, speeds: usize, i: i32, room: v128): v128 {
  return plus(plus(get(starts, i), most(zero(), times(get(speeds, i), splat(world.dt)))), room);
}

/** Stores at `box` the corners round the paths of some of the solver's particles, each widened by `radii`. */
function boundPaths(box: usize, first: i32, end: i32, radii: f64): void {
  const bounds = openBounds();
  for (let i = first; i < end; i += LANES) {
    const room = times(get(solver.radius, i), splat(radii));
    bounds.include(
      lanesBefore(i, end),
      lowEnd(solver.fromX, solver.oldVx, i, room),
      lowEnd(solver.fromY, solver.oldVy, i, room),
      highEnd(solver.fromX, solver.oldVx, i, room),
      highEnd(solver.fromY, solver.oldVy, i, room),
    );
  }
  v128.store(box, bounds.low);
  v128.store(box, bounds.high, 16);
}

function solidBoxAt(tile: i32): usize {
  return load<usize>(solidBoxes) + 32 * <usize>tile;
}

function boundSolids(tile: i32): void {
  boundPaths(solidBoxAt(tile), tile * TILE, min((tile + 1) * TILE, solver.solidCount), 1);
}

function openSearch(tile: i32): Search {
  const search = ofThisThread<Search>(searches);
  const address = changetype<usize>(search);
  const end = endOf(tile);
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  for (let run = 0; run < RUNS; run++) {
    const first = tile * TILE + run * RUN;
    const last = min(first + RUN, end);
    boundPaths(address, neighbours.first + first, neighbours.first + last, 2 * SEARCH_RANGE);
    write<Real>(address + LEFTS, run, <Real>xOf(search.low));
    write<Real>(address + BOTTOMS, run, <Real>yOf(search.low));
    write<Real>(address + RIGHTS, run, <Real>xOf(search.high));
    write<Real>(address + TOPS, run, <Real>yOf(search.high));
    low = f64x2.pmin(low, search.low);
    high = f64x2.pmax(high, search.high);
  }
  let reach = zero();
  for (let i = tile * TILE; i < end; i += LANES) {
    reach = most(reach, and(lanesBefore(i, end), get(fluid.reach, i)));
    put(fluid.yielding, i, zero());
  }
  search.low = low;
  search.high = high;
  search.tile = tile;
  search.spacing = mostLane(reach) * (2 / SUPPORT);
  return search;
}

function overlapsTile(search: Search, low: v128, high: v128): bool {
  return i64x2.all_true(and(f64x2.le(low, search.high), f64x2.le(search.low, high)));
}

/** A bit for each run whose box a boundary may enter within the tick. */
function runsNear(search: Search, boundary: Boundary): i32 {
  const tx = splat(boundary.tx);
  const ty = splat(boundary.ty);
  const half = splat(0.5);
  const dt = splat(world.dt);
  let runs = 0;
  for (let run = 0; run < RUNS; run += LANES) {
    const column = at<Real>(changetype<usize>(search), run);
    const width = times(minus(v128.load(column, RIGHTS), v128.load(column, LEFTS)), half);
    const height = times(minus(v128.load(column, TOPS), v128.load(column, BOTTOMS)), half);
    const x = minus(plus(v128.load(column, LEFTS), width), splat(boundary.x));
    const y = minus(plus(v128.load(column, BOTTOMS), height), splat(boundary.y));
    const speed = plus(magnitude(boundary.velocityX(y)), magnitude(boundary.velocityY(x)));
    const travel = times(plus(speed, times(splat(abs(boundary.spin)), plus(width, height))), dt);
    const across = minus(times(y, tx), times(x, ty));
    const along = dot(x, y, tx, ty);
    const beyond = most(minus(along, splat(boundary.end)), minus(splat(boundary.start), along));
    const depth = dot(width, height, magnitude(ty), magnitude(tx));
    let gap = minus(across, depth);
    if (boundary.form !== Form.plane) {
      const length = dot(width, height, magnitude(tx), magnitude(ty));
      gap = most(minus(magnitude(across), depth), minus(beyond, length));
    }
    const isNear = atMost(gap, plus(travel, splat(boundary.radius)));
    runs |= bitsOf(boundary.form === Form.hollow ? atMost(zero(), width) : isNear) << run;
  }
  return runs;
}

/** How near the vector at `i` may come to a boundary within the tick. Locates it too. */
function nearestApproach(seen: Measure, boundary: Boundary, i: i32): v128 {
  inline.always(locate(seen, boundary, i));
  const dt = splat(world.dt);
  const dx = times(minus(get(ofFluid(solver.oldVx), i), boundary.velocityX(seen.y)), dt);
  const dy = times(minus(get(ofFluid(solver.oldVy), i), boundary.velocityY(seen.x)), dt);
  // Distance from a convex shape is at least what its first rate gives. A turn or a hollow bends that.
  const travel = plus(magnitude(dx), magnitude(dy));
  let bend = splat(boundary.form === Form.disc ? 0 : abs(boundary.spin) * world.dt);
  if (boundary.form === Form.hollow) bend = plus(bend, over(travel, splat(boundary.radius)));
  const closing = least(zero(), dot(dx, dy, seen.nx, seen.ny));
  return minus(plus(seen.distance, closing), times(travel, least(splat(1), bend)));
}

/** The lanes that a one-way boundary stops: those wholly on its solid side. */
function stoppedLanes(search: Search, seen: Measure, boundary: Boundary, spacing: v128): v128 {
  const facing = dot(seen.nx, seen.ny, splat(search.sideX), splat(search.sideY));
  const isFace = changetype<Piece>(boundary.source).kind === PieceKind.face;
  const height = isFace ? least(seen.distance, seen.across) : seen.distance;
  return and(less(zero(), facing), less(times(spacing, splat(ONE_WAY_STANDOFF)), height));
}

/** The record for the tile's next boundary, or a spare one if it has no room. */
function openBoundary(search: Search, owner: Owner, form: Form): Boundary {
  const own = tileAt(search.tile);
  const hasRoom = own.endBoundary < own.fullBoundary;
  const boundary = hasRoom
    ? changetype<Boundary>(own.endBoundary)
    : partOf<Boundary, Search>(search, SPARE);
  boundary.owner = owner;
  boundary.form = form;
  boundary.anchor = search.tile * TILE;
  boundary.yielding = boundary.surfaceSpeed = boundary.armX = boundary.armY = 0;
  sealOf(boundary, false).uplift = sealOf(boundary, true).uplift = 0;
  boundary.friction = -1;
  boundary.isThin = boundary.isBacked = boundary.isPropped = false;
  search.sideX = search.sideY = 0;
  return boundary;
}

/** Finds which particles of these groups a posed boundary is near, and keeps it if there are any. */
function keepIfNear(search: Search, boundary: Boundary, groups: i32): void {
  const first = search.tile * TILE;
  const count = endOf(search.tile) - first;
  const seen = openMeasure();
  let isKept = false;
  let density = zero();
  clearLanes(nearSet(boundary));
  for (let runs = runsNear(search, boundary); runs; runs &= runs - 1) {
    for (let k = ctz(runs) * RUN, end = min(k + RUN, count); k < end; k += LANES) {
      const i = first + k;
      const spacing = spacingAt(i);
      const nearest = over(inline.always(nearestApproach(seen, boundary, i)), spacing);
      let lanes = and(less(nearest, splat(SEARCH_RANGE)), lanesBefore(k, count));
      lanes = and(lanes, shareBits(get(ofFluid(solver.groupBits), i), i32x4.splat(groups)));
      if (search.sideX || search.sideY)
        lanes = and(lanes, stoppedLanes(search, seen, boundary, spacing));
      if (!any(lanes)) continue;
      isKept = true;
      addLanes(nearSet(boundary), k, bitsOf(lanes));
      if (!boundary.yielding) continue;
      density = most(
        density,
        and(lanes, over(get(ofFluid(solver.mass), i), times(spacing, spacing))),
      );
      noteYielding(boundary, i, lanes, nearest);
    }
  }
  if (!isKept) return;
  boundary.density = <Real>mostLane(density);
  boundary.spacing = <Real>search.spacing;
  const own = tileAt(search.tile);
  own.wanted++;
  if (own.endBoundary < own.fullBoundary) own.endBoundary += BOUNDARY_BYTES;
}

function formOf(piece: Piece): Form {
  if (piece.kind === PieceKind.plane) return Form.plane;
  if (piece.kind === PieceKind.hollow) return Form.hollow;
  const collider = piece.collider;
  if (collider.shape < Shape.box) return piece.length ? Form.rod : Form.disc;
  const isOpen = collider.shape === Shape.chain && !collider.closed;
  return isOpen && changetype<usize>(piece) === collider.firstEdge ? Form.rod : Form.joined;
}

/** The least thickness of what lies behind a piece. */
function thicknessOf(piece: Piece): f64 {
  const collider = piece.collider;
  if (piece.kind > PieceKind.face || !piece.length) return Infinity;
  if (collider.shape === Shape.box && !isOneWay(collider)) return min(collider.bX, collider.bY);
  return 2 * piece.radius;
}

function offerPiece(search: Search, frame: Frame, piece: Piece): void {
  const collider = piece.collider;
  if (collider.response !== Response.bounce || !(collider.group & solver.fluids)) return;
  if (piece.kind === PieceKind.filling || piece.kind === PieceKind.surround) return;
  const boundary = openBoundary(search, Owner.collider, formOf(piece));
  boundary.source = changetype<usize>(piece);
  boundary.detail = changetype<usize>(frame);
  boundary.radius = <Real>piece.radius;
  boundary.friction = piece.friction;
  boundary.surfaceSpeed = piece.surfaceSpeed;
  boundary.isThin = thicknessOf(piece) < OPAQUE_THICKNESS * search.spacing;
  boundary.isBacked = boundary.isThin && piece.kind === PieceKind.face;
  posePiece(boundary);
  if (isOneWay(collider)) {
    search.sideX = toWorldX(poseOf(frame), collider.solidSideX, collider.solidSideY);
    search.sideY = toWorldY(poseOf(frame), collider.solidSideX, collider.solidSideY);
  }
  keepIfNear(search, boundary, collider.group);
}

function offerFrame(search: Search, frame: Frame): void {
  for (let entry = frame.first; entry < frame.bounded; entry += 4)
    offerPiece(search, frame, load<Piece>(entry));
  if (!frame.root) return;
  // A tile is a strip along x: a line, and a reach that covers its height and the frame's motion.
  const pose = poseOf(frame);
  const size = f64x2.sub(search.high, search.low);
  const x = xOf(search.low) - pose.x;
  const y = yOf(search.low) + yOf(size) / 2 - pose.y;
  const travel = abs(frame.moveX) + abs(frame.moveY) + min(2, abs(frame.turn)) * frame.extent;
  const list = openList();
  const end = listNear(
    frame.root,
    list,
    toLocalX(pose, x, y),
    toLocalY(pose, x, y),
    toLocalX(pose, xOf(size), 0),
    toLocalY(pose, xOf(size), 0),
    yOf(size) / 2 + travel,
  );
  sortPieces(list, end);
  for (let entry = list; entry < end; entry += 4) offerPiece(search, frame, load<Piece>(entry));
}

function offerSolid(search: Search, j: i32): void {
  if (read<u8>(solver.alive, j) > <u8>Fate.live) return;
  const groups = mutualMeets(read<u8>(solver.groupIndices, j)) & solver.fluids;
  if (!groups) return;
  const boundary = openBoundary(search, Owner.solid, Form.disc);
  const radius = <f64>read<Real>(solver.radius, j);
  const share = radius / (radius + HALF_CURVATURE * search.spacing);
  // Half of the particles round a disc press along any one line.
  const row = max(Math.PI * (radius + search.spacing / 2), LEAST_DISC_RIM * search.spacing);
  const rim = row * share * share;
  boundary.source = j;
  boundary.radius = <Real>radius;
  boundary.yielding = <Real>rim * read<Real>(solver.inverseMass, j);
  poseSolid(boundary);
  keepIfNear(search, boundary, groups);
}

function offerSolids(search: Search, tile: i32): void {
  if (!overlapsTile(search, v128.load(solidBoxAt(tile)), v128.load(solidBoxAt(tile), 16))) return;
  for (let j = tile * TILE, end = min(j + TILE, solver.solidCount); j < end; j += LANES) {
    const radius = get(solver.radius, j);
    const gapX = most(
      minus(lowEnd(solver.fromX, solver.oldVx, j, radius), splat(xOf(search.high))),
      minus(splat(xOf(search.low)), highEnd(solver.fromX, solver.oldVx, j, radius)),
    );
    const gapY = most(
      minus(lowEnd(solver.fromY, solver.oldVy, j, radius), splat(yOf(search.high))),
      minus(splat(yOf(search.low)), highEnd(solver.fromY, solver.oldVy, j, radius)),
    );
    let bits = bitsOf(and(atMost(most(gapX, gapY), zero()), lanesBefore(j, end)));
    for (; bits; bits &= bits - 1) offerSolid(search, j + ctz(bits));
  }
}

function offerPart(search: Search, part: Part): void {
  const body = bodyOf(part);
  const back = f64x2.pmin(part.move, f64x2.splat(0));
  const ahead = f64x2.pmax(part.move, f64x2.splat(0));
  if (!(body.particleGroups & solver.fluids)) return;
  if (!overlapsTile(search, f64x2.add(part.low, back), f64x2.add(part.high, ahead))) return;
  const boundary = openBoundary(search, Owner.body, Form.hull);
  boundary.source = changetype<usize>(part);
  boundary.isThin = part.count > 1 && 2 * part.size < OPAQUE_THICKNESS * search.spacing;
  const rim = max(RIM_SHARE * body.perimeter, LEAST_RIM * search.spacing);
  boundary.yielding = body.asleep ? 0 : <Real>(rim / body.mass);
  posePart(boundary);
  keepIfNear(search, boundary, body.particleGroups);
}

function offerParts(search: Search): void {
  const end = listParts(search.low, search.high);
  // The tree's order is not state.
  sortAddresses(openPartList(), end);
  for (let entry = openPartList(); entry < end; entry += 4) offerPart(search, load<Part>(entry));
}

function searchTile(tile: i32): void {
  const search = openSearch(tile);
  tileAt(tile).endBoundary = tileAt(tile).firstBoundary;
  tileAt(tile).wanted = 0;
  for (let f = 0; f < frames.count; f++) {
    if (frameAt(f).groups & solver.fluids) offerFrame(search, frameAt(f));
  }
  for (let solids = 0; solids < tilesFor(solver.solidCount); solids++) offerSolids(search, solids);
  if (bodies.count) offerParts(search);
}

/** Gives each tile room for `each` boundaries, and for `share` of those that it wanted. */
function shareRoom(tiles: i32, each: i32, share: f64): void {
  let next = boundaries.base;
  for (let tile = 0; tile < tiles; tile++) {
    const own = tileAt(tile);
    own.firstBoundary = next;
    next += <usize>(each + <i32>(share * own.wanted)) * BOUNDARY_BYTES;
    own.fullBoundary = next;
  }
}

export function findBoundaries(): void {
  const tiles = tilesFor(neighbours.count);
  const each = boundaries.capacity / tiles;
  forEachChunk(tilesFor(solver.solidCount), boundSolids);
  shareRoom(tiles, each, 0);
  forEachChunk(tiles, searchTile);
  let wanted: f64 = 0;
  let fits = true;
  for (let tile = 0; tile < tiles; tile++) {
    wanted += tileAt(tile).wanted;
    if (tileAt(tile).wanted > each) fits = false;
  }
  if (fits) return;
  // Only a crowd of fluid among a crowd of solids wants more than there is. It gets a share, as in the list.
  shareRoom(tiles, 0, Math.min(1, boundaries.capacity / wanted));
  forEachChunk(tiles, searchTile);
}
