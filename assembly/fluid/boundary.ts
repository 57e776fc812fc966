// A boundary is one piece of a collider, one solid or one convex part of a body, as one tile of fluid meets
// it. Ψ is a function of the distance to it, so it needs no samples and no map.
//
// Where two edges join, each would count the joint. So an edge takes away Ψ of the point where it
// starts (Li and others, "Convergent Incremental Potential Contact", 2023). A line then gives the same
// sum however it is cut up, and a convex corner counts once.
import { bodyOf, Part, parts } from '../bodies/part';
import { pieces } from '../collide/pieces';
import { TILE } from '../constants';
import { measureSurface, Surface } from '../coupling/surface';
import {
  and,
  any,
  choose,
  dot,
  fromBits,
  get,
  LANES,
  least,
  less,
  minus,
  most,
  over,
  plus,
  root,
  splat,
  TINY,
  times,
  zero,
} from '../math/lanes';
import { firsts, seconds } from '../math/rows';
import { Pool } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { Contact, capacityOf, tilesFor } from '../particles/group';
import { ofThisThread, PerThread, reservePerThread } from '../per-thread';
import { fluid } from './fluid';
import { wallDensityOf, wallSteepnessOf } from './kernel';
import { ownPairs } from './pairs';
import { HALF_CURVATURE, SUPPORT, WALL_RANGE } from './tolerances';

export enum Owner {
  collider,
  solid,
  body,
}

export enum Form {
  /** Solid within `radius` of the line from `start` to `end`. */
  rod,
  /** A rod that starts where another ends. */
  joined,
  /** A rod of no length, which displaces less the smaller it is. */
  disc,
  /** Solid on the right of the whole line. */
  plane,
  /** The outside of a rod. */
  hollow,
  /** A convex part. Its line is its longest edge, and `radius` bounds it. */
  hull,
}

/** A bit for each particle of the tile that it is near comes first. */
@unmanaged
export class Boundary {
  lanes: v128;
  moreLanes: v128;
  /** Likewise for each that may strike it before the next pass. */
  struck: v128;
  moreStruck: v128;
  /** What the fluid has given it in this pass. The moment is about (x, y). */
  impulseX: f64;
  impulseY: f64;
  moment: f64;
  /** The part of its impulse, along gravity and times its strength, from fluid that lies on top of it. */
  burden: Real;
  /** Likewise from fluid that is sealed in its body, whichever way that presses. */
  cargo: Real;
  /** In this pass: a point of its line near the tile, the line's direction, and its ends along that. */
  x: Real;
  y: Real;
  tx: Real;
  ty: Real;
  start: Real;
  end: Real;
  radius: Real;
  /** The velocity of that point. */
  vx: Real;
  vy: Real;
  spin: Real;
  /** Of a hull: where (x, y) is from its body's centre of mass. Otherwise 0. */
  armX: Real;
  armY: Real;
  /** Its owner's inverse mass, times the count of particles that can press on it at once, times a spacing. */
  yielding: Real;
  /** −1 leaves it to the fluid. */
  friction: Real;
  surfaceSpeed: Real;
  /** The greatest density and spacing of the fluid near it, if it can be moved. */
  density: Real;
  spacing: Real;
  owner: Owner;
  form: Form;
  /** The address of a piece and its frame, or of a part; or a solid's index. */
  source: usize;
  detail: usize;
  /** A particle of the tile, which (x, y) is kept near so that no precision is lost. */
  anchor: i32;
  /** Whether the kernel could reach through it. */
  isThin: bool;
  /** Whether it is a face of a polygon that fluid could be near the back of. */
  isBacked: bool;
  /** Whether it should sink, and the fluid gave it more than Archimedes' force in the last pass. */
  isPropped: bool;

  /** Its velocity at a height above (x, y). */
  velocityX(y: v128): v128 {
    return minus(splat(this.vx), times(splat(this.spin), y));
  }

  /** Likewise at a distance to the right. */
  velocityY(x: v128): v128 {
    return plus(splat(this.vy), times(splat(this.spin), x));
  }
}

/** A thin gap between a boundary and a wall, if it has an `uplift`: see seal.ts. */
@unmanaged
export class Seal {
  /** Its centre of pressure. */
  x: f64;
  y: f64;
  /** The wall's normal. */
  nx: Real;
  ny: Real;
  pressure: Real;
  uplift: Real;
  wall: Boundary;
}

/** Two follow each boundary, so that a box in a corner has one for the floor and one for the side. */
const SEALS: usize = (offsetof<Boundary>() + 7) & ~7;
const SEAL_BYTES: usize = (offsetof<Seal>() + 7) & ~7;
export const BOUNDARY_BYTES: usize = (SEALS + 2 * SEAL_BYTES + 15) & ~15;

export function sealOf(boundary: Boundary, isUpright: bool): Seal {
  return changetype<Seal>(changetype<usize>(boundary) + SEALS + (isUpright ? SEAL_BYTES : 0));
}

/** How a vector of particles lies from a boundary. */
@unmanaged
export class Measure extends Surface {
  /** From the boundary's own point. */
  x: v128;
  y: v128;
  /** Along its line, and to the left of it. */
  along: v128;
  across: v128;
  /** The lanes that are within its range, their Ψ, and their slopes. */
  lanes: v128;
  density: v128;
  slopeX: v128;
  slopeY: v128;
}

/** The records of all tiles. */
export const boundaries = changetype<Pool>(memory.data(offsetof<Pool>(), 8));
const measures = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

/** A surface is near a few tiles unless it is long, and then a tile is near a few surfaces. */
const RECORDS_FOR_A_SURFACE: f64 = 6;
const RECORDS_FOR_A_TILE: f64 = 128;
/** However many colliders and bodies there are, the fluid is near only so many of their surfaces. */
const NEAR_SURFACES: f64 = 16384;
const NEAR_SURFACES_FOR_A_TILE: f64 = 64;

export function layOutBoundaries(capacity: i32): void {
  const tiles = <f64>tilesFor(capacity);
  const surfaces = <f64>pieces.capacity + parts.capacity + capacityOf(Contact.solid);
  const near = NEAR_SURFACES + NEAR_SURFACES_FOR_A_TILE * tiles + capacityOf(Contact.solid);
  const likely = RECORDS_FOR_A_SURFACE * Math.min(surfaces, near) + RECORDS_FOR_A_TILE * tiles;
  boundaries.capacity = <i32>Math.min(likely, surfaces * tiles);
  boundaries.base = reserve(boundaries.capacity, BOUNDARY_BYTES);
  reservePerThread(measures, offsetof<Measure>());
}

export function openMeasure(): Measure {
  return ofThisThread<Measure>(measures);
}

/** A set of a tile's particles is a bit for each. These give the addresses of a boundary's two. */
export function nearSet(boundary: Boundary): usize {
  return changetype<usize>(boundary);
}

export function struckSet(boundary: Boundary): usize {
  return changetype<usize>(boundary) + offsetof<Boundary>('struck');
}

/** A bit for each lane of the tile's vector at `k` that is in a set. */
export function lanesOf(set: usize, k: i32): i32 {
  return (<i32>load<u8>(set + (k >> 3)) >> (k & 7)) & ((1 << LANES) - 1);
}

export function addLanes(set: usize, k: i32, lanes: i32): void {
  store<u8>(set + (k >> 3), <u8>(<i32>load<u8>(set + (k >> 3)) | (lanes << (k & 7))));
}

export function clearLanes(set: usize): void {
  v128.store(set, zero());
  v128.store(set, zero(), 16);
}

/** The tile's first vector from `k` on that has a lane in a set, or TILE. */
export function nextVector(set: usize, k: i32): i32 {
  for (; k < TILE; k = (k | 63) + 1) {
    const bits = load<u64>(set + ((k >> 6) << 3)) >>> <u64>(k & 63);
    if (bits) return (k + <i32>ctz(bits)) & -LANES;
  }
  return TILE;
}

/** Finds how points that are (x, y) from a body's centre of mass lie from one of its parts. */
export function measurePart(seen: Measure, part: Part, x: v128, y: v128): void {
  measureSurface(seen, part, <Real>bodyOf(part).turnedCos, <Real>bodyOf(part).turnedSin, x, y);
}

/** Finds where the vector at `i` lay from a boundary as this pass began. */
export function locate(seen: Measure, boundary: Boundary, i: i32): void {
  const near = ownPairs(fluid.places, i, 0);
  const far = ownPairs(fluid.places, i, 1);
  const x = minus(firsts(near, far), splat(boundary.x));
  const y = minus(seconds(near, far), splat(boundary.y));
  inline.always(locateAt(seen, boundary, x, y));
}

/** The same for points that are (x, y) from the boundary's own. */
export function locateAt(seen: Measure, boundary: Boundary, x: v128, y: v128): void {
  const tx = splat(boundary.tx);
  const ty = splat(boundary.ty);
  const along = dot(x, y, tx, ty);
  const across = minus(times(y, tx), times(x, ty));
  seen.x = x;
  seen.y = y;
  seen.along = along;
  seen.across = across;
  if (boundary.form === Form.plane) {
    seen.distance = across;
    seen.nx = splat(-boundary.ty);
    seen.ny = tx;
    return;
  }
  if (boundary.form === Form.hull) {
    const armX = plus(x, splat(boundary.armX));
    const armY = plus(y, splat(boundary.armY));
    measurePart(seen, changetype<Part>(boundary.source), armX, armY);
    return;
  }
  const beyond = minus(along, least(splat(boundary.end), most(splat(boundary.start), along)));
  const length = root(dot(beyond, across, beyond, across));
  const sign = splat(boundary.form === Form.hollow ? -1 : 1);
  const scale = over(sign, most(splat(TINY), length));
  seen.distance = times(minus(length, splat(boundary.radius)), sign);
  seen.nx = times(minus(times(beyond, tx), times(across, ty)), scale);
  seen.ny = times(dot(beyond, across, ty, tx), scale);
}

/**
 * A face of a polygon counts from behind only by its nearer corner, which the next face takes away again.
 * Otherwise both sides of a thin fin would count on each side.
 */
function turnAway(seen: Measure, boundary: Boundary): void {
  const isBehind = less(seen.across, zero());
  if (!any(isBehind)) return;
  const isEarly = less(seen.along, splat((boundary.start + boundary.end) / 2));
  const corner = choose(isEarly, splat(boundary.start), splat(boundary.end));
  const dx = minus(seen.x, times(corner, splat(boundary.tx)));
  const dy = minus(seen.y, times(corner, splat(boundary.ty)));
  const length = most(splat(TINY), root(dot(dx, dy, dx, dy)));
  seen.distance = choose(isBehind, length, seen.distance);
  seen.nx = choose(isBehind, over(dx, length), seen.nx);
  seen.ny = choose(isBehind, over(dy, length), seen.ny);
}

/** The same, with Ψ and its slope. Returns whether any lane is within range. */
export function measure(seen: Measure, boundary: Boundary, i: i32): bool {
  inline.always(locate(seen, boundary, i));
  if (boundary.isBacked) turnAway(seen, boundary);
  const one = splat(1);
  const perSpacing = over(splat(SUPPORT / 2), get(fluid.reach, i));
  const perRange = times(perSpacing, splat(1 / WALL_RANGE));
  const q = most(times(seen.distance, perRange), zero());
  const lanes = and(fromBits(lanesOf(nearSet(boundary), i & (TILE - 1))), less(q, one));
  if (!any(lanes)) return false;
  let density = wallDensityOf(q);
  let steepness = times(wallSteepnessOf(q), perSpacing);
  if (boundary.form === Form.disc) {
    const radius = times(splat(boundary.radius), perSpacing);
    const share = over(radius, plus(radius, splat(HALF_CURVATURE)));
    density = times(density, share);
    steepness = times(steepness, share);
  }
  let slopeX = times(steepness, seen.nx);
  let slopeY = times(steepness, seen.ny);
  if (boundary.form === Form.joined) {
    const dx = minus(seen.x, splat(boundary.start * boundary.tx));
    const dy = minus(seen.y, splat(boundary.start * boundary.ty));
    const length = root(dot(dx, dy, dx, dy));
    const joint = least(one, times(length, perRange));
    const scale = over(times(wallSteepnessOf(joint), perSpacing), most(splat(TINY), length));
    density = minus(density, wallDensityOf(joint));
    slopeX = minus(slopeX, times(scale, dx));
    slopeY = minus(slopeY, times(scale, dy));
  }
  seen.lanes = lanes;
  seen.density = and(lanes, density);
  seen.slopeX = and(lanes, slopeX);
  seen.slopeY = and(lanes, slopeY);
  return true;
}
