// A film of water between a body and a wall is thinner than the particles can follow. With none in it, it
// has no pressure, and holds the body like a sucker. With a few, they lock into rows that would bear a
// stone for ever. A real film seeps in or out until the body has Archimedes' force and no other. So
// across a film (seal.ts) the difference is made up, for as long as the gap changes no faster than seepage.
import { bodyOf } from '../bodies/part';
import { xOf, yOf } from '../collide/distance';
import { strideOf } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { gravityStrength, world } from '../memory/world';
import { Boundary, Owner, Seal, sealOf } from './boundary';
import { passDuration } from './kick';
import {
  areaOf,
  inverseInertiaOf,
  inverseMassOf,
  leverOf,
  middleOf,
  ownerCapacity,
  ownerIndexOf,
  partOfBoundary,
  pushOwner,
  sealedAreaOf,
  solidAreaOf,
  speedOf,
} from './owner';
import { SEEP_SPEED, SUNK_SHARE, SURELY_SINKS } from './tolerances';

/** What all the boundaries of one solid or body have found in a pass. */
@unmanaged
class Support {
  /** The force of the fluid, and the part of that which is uplift. */
  x: f64;
  y: f64;
  upliftX: f64;
  upliftY: f64;
  /** The greatest density of the fluid round it. */
  density: f64;
  /** The mass whose weight presses on it from above. */
  burden: f64;
  /** The part of that which lies on parts below its centre of mass, as in a flooded hull. */
  flood: f64;
  /** The mass of the fluid that is sealed in it. */
  cargo: f64;
}

/** The address of one for each owner. */
const supports = memory.data(4, 4);

export function layOutSupports(): void {
  store<usize>(supports, reserve(ownerCapacity(), strideOf<Support>()));
}

function supportOf(boundary: Boundary): Support {
  const offset = <usize>ownerIndexOf(boundary) * strideOf<Support>();
  return changetype<Support>(load<usize>(supports) + offset);
}

export function clearSupport(boundary: Boundary): void {
  const support = supportOf(boundary);
  support.x = support.y = support.upliftX = support.upliftY = support.density = 0;
  support.burden = support.flood = support.cargo = 0;
}

export function addSupport(boundary: Boundary): void {
  const support = supportOf(boundary);
  const rate = 1 / passDuration();
  support.x += boundary.impulseX * rate;
  support.y += boundary.impulseY * rate;
  support.density = max<f64>(support.density, boundary.density);
  if (boundary.cargo)
    support.cargo += (boundary.cargo * rate) / (gravityStrength() * gravityStrength());
  if (!boundary.burden) return;
  const burden = (boundary.burden * rate) / (gravityStrength() * gravityStrength());
  support.burden += burden;
  if (solidAreaOf(boundary) < areaOf(boundary) && isLow(boundary)) support.flood += burden;
}

/** Whether the middle of a boundary is below its owner's centre of mass. */
function isLow(boundary: Boundary): bool {
  const middle = middleOf(boundary);
  const x = xOf(middle) - boundary.x + boundary.armX;
  const y = yOf(middle) - boundary.y + boundary.armY;
  return x * world.gravityX + y * world.gravityY > 0;
}

/** The mass whose weight the fluid and the floor must bear between them. */
function loadOf(boundary: Boundary): f64 {
  if (boundary.owner === Owner.solid) return 1 / inverseMassOf(boundary);
  const body = bodyOf(partOfBoundary(boundary));
  // A joint may bear any of it.
  return body.firstJoint ? 0 : body.mass * body.gravityScale;
}

/** The mass of fluid that the owner displaces under water, if so much has run into its hollows. */
function displacementOf(boundary: Boundary, inside: f64): f64 {
  const support = supportOf(boundary);
  const density = support.density;
  const sealed = density * sealedAreaOf(boundary) - max(0, support.cargo);
  return max(max(density * solidAreaOf(boundary), sealed), density * areaOf(boundary) - inside);
}

/** Whether it is too heavy to float. Water on top of a hollow body does not count: it may be sealed. */
function sinks(boundary: Boundary): bool {
  return loadOf(boundary) > SURELY_SINKS * displacementOf(boundary, supportOf(boundary).flood);
}

/** By how much the fluid's force along a direction falls short of Archimedes'. */
function lackOf(boundary: Boundary, nx: f64, ny: f64): f64 {
  const support = supportOf(boundary);
  const displaced = displacementOf(boundary, support.burden);
  const x = -displaced * world.gravityX - support.x;
  return x * nx - (displaced * world.gravityY + support.y) * ny;
}

/** Gives the owner a force through (x, y) for the pass. */
function press(side: Boundary, forceX: f64, forceY: f64, x: f64, y: f64): void {
  const moment =
    leverOf(side, forceX, forceY, x, y) - leverOf(side, forceX, forceY, side.x, side.y);
  const support = supportOf(side);
  support.x += forceX;
  support.y += forceY;
  support.upliftX += forceX;
  support.upliftY += forceY;
  pushOwner(side, forceX * passDuration(), forceY * passDuration(), moment * passDuration());
}

/** Parts the two sides of a film by a force through (x, y). */
function part(boundary: Boundary, seal: Seal, force: f64, x: f64, y: f64): void {
  const wall = seal.wall;
  const forceX = force * seal.nx;
  const forceY = force * seal.ny;
  press(boundary, forceX, forceY, x, y);
  if (wall.owner !== Owner.collider) press(wall, -forceX, -forceY, x, y);
}

function seepSpeedOf(boundary: Boundary, seal: Seal): f64 {
  return SEEP_SPEED * Math.sqrt(seal.pressure / boundary.density);
}

/** The force at (x, y) that brings a film to the speed of seepage. `way` is 1 to open it and −1 to close it. */
function mostForce(boundary: Boundary, seal: Seal, way: f64, x: f64, y: f64): f64 {
  const wall = seal.wall;
  const nx = way * seal.nx;
  const ny = way * seal.ny;
  const own = leverOf(boundary, nx, ny, x, y);
  const other = leverOf(wall, nx, ny, x, y);
  const opening = speedOf(boundary, nx, ny, own) - speedOf(wall, nx, ny, other);
  const turning = inverseInertiaOf(boundary) * own * own + inverseInertiaOf(wall) * other * other;
  const lack = seepSpeedOf(boundary, seal) - opening;
  return lack / ((inverseMassOf(boundary) + inverseMassOf(wall) + turning) * passDuration());
}

/** Applies the film's uplift, less what particles and other tiles have given already. */
function open(boundary: Boundary, seal: Seal): void {
  const wall = seal.wall;
  const nx = <f64>seal.nx;
  const ny = <f64>seal.ny;
  const support = supportOf(boundary);
  let lack = lackOf(boundary, nx, ny);
  if (wall.owner !== Owner.collider) lack = max(lack, lackOf(wall, -nx, -ny));
  const given = max(support.x * nx + support.y * ny, support.upliftX * nx + support.upliftY * ny);
  const force = min(
    min(lack, seal.uplift - max(0, given)),
    mostForce(boundary, seal, 1, seal.x, seal.y),
  );
  if (force > 0) part(boundary, seal, force, seal.x, seal.y);
}

/** Takes away the force with which locked rows prop a body. */
function close(boundary: Boundary, seal: Seal): void {
  const x = <f64>boundary.x - boundary.armX;
  const y = <f64>boundary.y - boundary.armY;
  const force = min(-lackOf(boundary, seal.nx, seal.ny), mostForce(boundary, seal, -1, x, y));
  if (force > 0) part(boundary, seal, -force, x, y);
}

/** Makes up the force across the boundary's two films, which are that of a floor and that of a wall. */
export function seep(boundary: Boundary): void {
  const gravity = gravityStrength();
  const surplus = lackOf(boundary, world.gravityX / gravity, world.gravityY / gravity);
  boundary.isPropped = sinks(boundary) && surplus > 0;
  seepThrough(boundary, sealOf(boundary, false));
  seepThrough(boundary, sealOf(boundary, true));
}

function seepThrough(boundary: Boundary, seal: Seal): void {
  if (!seal.uplift) return;
  const gravity = gravityStrength();
  const isUnder = seal.nx * world.gravityX + seal.ny * world.gravityY < -gravity / 2;
  // A film under what surely sinks never opens, since the least error in its uplift would rock the stone.
  if (!(isUnder && sinks(boundary))) open(boundary, seal);
  // Trapped fluid rightly bears a piston, which is dry on top.
  else if (supportOf(boundary).burden > SUNK_SHARE * loadOf(boundary)) close(boundary, seal);
}
