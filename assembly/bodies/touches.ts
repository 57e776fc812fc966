// Bodies against colliders and pins. A collider stops only the particles that reach it, which have
// a small part of the mass, so each is noted, and then the whole body answers.
import { Manifold } from '../collide/particle';
import { at, LANES, read } from '../math/lanes';
import { Fate } from '../particles/fate';
import { groupAt } from '../particles/group';
import { pinPlace, pinSpeed } from '../pins';
import { solver } from '../solver-arrays';
import { Body, Members } from './body';
import { allowedShare, weighBounces } from './bounces';
import { aimHold, applyChange, bodyOf, Hold, holdAt, solveHolds, tangentOf } from './impulses';
import { orient, placeMembers } from './pose';
import { drawBack, rewind } from './rewind';

const PASSES: i32 = 32;
const POSE_PASSES: i32 = 4;

/** Tells a particle's body, if it has one, of the last `contact` that the particle made. */
export function touchBody(i: i32, contact: Manifold): void {
  const body = bodyOf(i);
  if (!body) return;
  body.touched = true;
  const hold = holdAt(i);
  hold.x = contact.nx;
  hold.y = contact.ny;
  hold.surfaceVx = contact.wallVx;
  hold.surfaceVy = contact.wallVy;
  hold.friction = contact.friction;
  hold.rebound = contact.rebound;
  hold.restitution = contact.approach ? contact.rebound / contact.approach : 0;
  hold.noted = read<u8>(solver.alive, i) === Fate.live;
}

/** Readies the hold of a particle whose place is `x`, `y`, and returns whether it has one. */
function prepare(body: Body, i: i32, x: f64, y: f64): bool {
  const hold = holdAt(i);
  const group = groupAt(body.group);
  const slot = read<i32>(solver.slots, i);
  const isPinned = body.pinned && read<bool>(group.pinned, slot);
  if (!isPinned && !hold.noted) return false;
  let toX = <f64>read<Real>(solver.x, i);
  let toY = <f64>read<Real>(solver.y, i);
  if (isPinned) {
    hold.x = hold.rebound = hold.restitution = 0;
    hold.y = hold.friction = -1;
    hold.surfaceVx = pinSpeed(group.pinX, group.prevX, slot);
    hold.surfaceVy = pinSpeed(group.pinY, group.prevY, slot);
    toX = pinPlace(group.pinX, slot, hold.surfaceVx);
    toY = pinPlace(group.pinY, slot, hold.surfaceVy);
  }
  hold.noted = false;
  hold.i = i;
  hold.j = -1;
  const tangent = aimHold(hold, x, y);
  // The particle's own rebound allows for gravity, but takes its swing round the centre for a fall.
  hold.speedUp += min(hold.rebound, hold.restitution * hold.closing);
  hold.move = (toX - x) * hold.x + (toY - y) * hold.y;
  tangent.move = isPinned ? (toX - x) * tangent.x : tangent.speedUp * solver.h;
  return true;
}

/** Goes through a body's particles and their places, to list their holds or else to draw them back. */
function visitMembers(body: Body, drawsBack: bool): Hold {
  let first = changetype<Hold>(0);
  for (let next = body.first, last = -1; next < body.end; next += offsetof<Members>()) {
    for (let lane = 0; lane < LANES && read<i32>(next, lane) !== last; lane++) {
      const i = read<i32>(next, lane);
      last = i;
      const localX = <f64>load<Real>(at<Real>(next, lane), offsetof<Members>('localX'));
      const localY = <f64>load<Real>(at<Real>(next, lane), offsetof<Members>('localY'));
      const x = body.positionX + body.cos * localX - body.sin * localY;
      const y = body.positionY + body.sin * localX + body.cos * localY;
      if (drawsBack) drawBack(i, x, y);
      else if (prepare(body, i, x, y)) {
        holdAt(i).next = first;
        first = holdAt(i);
      }
    }
  }
  return first;
}

/**
 * The particles stay where the colliders left them, so that the next sweep starts from a place
 * that is allowed.
 */
export function answerTouches(body: Body): void {
  body.touched = false;
  const first = visitMembers(body, false);
  body.holds = changetype<usize>(first);
  if (body.holds) {
    const rewound = !body.pinned && rewind(body, first);
    solveHolds(first, false, PASSES);
    weighBounces(first, false);
    // At rest the pose goes back by just what the velocity lost, so its solve starts from there.
    const mover = first.a;
    const x = mover.x * solver.h;
    const y = mover.y * solver.h;
    const angle = mover.angle * solver.h;
    applyChange(mover, first.i, allowedShare(mover), 0);
    if (rewound) {
      orient(body);
      visitMembers(body, true);
    } else {
      mover.x = x;
      mover.y = y;
      mover.angle = angle;
      for (let hold = first; changetype<usize>(hold); hold = hold.next) {
        hold.impulse *= solver.h;
        tangentOf(hold).impulse *= solver.h;
      }
      solveHolds(first, true, POSE_PASSES);
      applyChange(mover, first.i, 0, 1);
    }
  }
  placeMembers(body, false);
}
