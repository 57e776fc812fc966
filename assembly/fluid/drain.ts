// A real film drains from under anything that presses on it. One of a few particles does not: they lock
// into rows, and would bear a sunk stone for ever. That shows when the fluid holds up more than all it
// could displace. The underside then draws the fluid outward, as a slow conveyor, until the stone lands.

import { bodies, rowOf } from '../bodies/body';
import { bodyOf, Part } from '../bodies/part';
import { read } from '../math/lanes';
import { strideOf } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { gravityStrength, world } from '../memory/world';
import { Contact, capacityOf } from '../particles/group';
import { solver } from '../solver-arrays';
import { Boundary, Owner } from './boundary';
import { fluid } from './fluid';
import { DRAIN_SPEED, STALLED_SHARE, SURELY_SINKS } from './tolerances';

/** What all the boundaries of one solid or body have found in a pass. */
@unmanaged
class Support {
  /** The impulse against gravity, times gravity's strength. */
  lift: f64;
  /** The greatest density of the fluid round it. */
  density: f64;
  isSunk: bool;
}

/** The address of one for each solid, and after those for each body. */
const supports = memory.data(4, 4);

export function layOutSupports(): void {
  store<usize>(supports, reserve(capacityOf(Contact.solid) + bodies.reserved, strideOf<Support>()));
}

function supportOf(boundary: Boundary): Support {
  const index =
    boundary.owner === Owner.solid
      ? <i32>boundary.source
      : solver.solidCount + rowOf(bodyOf(changetype<Part>(boundary.source)));
  return changetype<Support>(load<usize>(supports) + <usize>index * strideOf<Support>());
}

export function clearSupport(boundary: Boundary): void {
  supportOf(boundary).lift = supportOf(boundary).density = 0;
  supportOf(boundary).isSunk = false;
}

export function addSupport(boundary: Boundary): void {
  const support = supportOf(boundary);
  support.lift -= boundary.impulseX * world.gravityX + boundary.impulseY * world.gravityY;
  support.density = max<f64>(support.density, boundary.density);
  if (boundary.isSunk) support.isSunk = true;
}

/** Sets the speed at which a boundary draws fluid from under it in the next pass. */
export function chooseDrain(boundary: Boundary): void {
  let mass: f64;
  let area: f64;
  if (boundary.owner === Owner.solid) {
    mass = 1 / <f64>read<Real>(solver.inverseMass, <i32>boundary.source);
    area = Math.PI * boundary.radius * boundary.radius;
  } else {
    const body = bodyOf(changetype<Part>(boundary.source));
    // A joint may be why the fluid bears it.
    mass = body.firstJoint ? 0 : body.mass * body.gravityScale;
    area = body.hullArea;
  }
  const support = supportOf(boundary);
  const gravity = gravityStrength();
  const displaced = support.density * area;
  const borne = support.lift / (gravity * gravity * fluid.step);
  // Trapped fluid rightly bears a piston, which is dry on top.
  const isStalled =
    support.isSunk &&
    mass > SURELY_SINKS * displaced &&
    borne - displaced > STALLED_SHARE * (mass - displaced);
  boundary.drain = isStalled ? <Real>(DRAIN_SPEED * Math.sqrt(gravity * boundary.spacing)) : 0;
}
