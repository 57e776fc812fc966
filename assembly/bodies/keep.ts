// What a tick's contacts leave: the next table of them, and the load that they bore.
import { Response } from '../collide/collider';
import { Frame } from '../collide/frame';
import { Piece } from '../collide/pieces';
import { at, LANES } from '../math/lanes';
import { solver } from '../solver-arrays';
import { noteLoad } from '../substeps';
import { bodies, bodyAt } from './body';
import { skipContacts } from './broad-phase';
import { BodyContact, bodyContacts, copyContact, Pair, pairAt, pairs } from './contact';
import { CONSTRAINT_BYTES, Constraint, forEachConstraint, isSpare } from './graph';
import { isMoving } from './obstacle';
import { bodyOf } from './part';
import { CONTACT_SLOP, CONTACT_STRAIN, CORE_RADIUS, SPECULATIVE_MARGIN } from './tolerances';

/** Also turns a NaN, from a body that is being lost, into 0. */
function soundForce(force: f64): f64 {
  return abs(force) < 1e300 ? force : 0;
}

function storeLane(pair: Pair, cell: usize, rate: f64): void {
  const impulse1 = <f64>load<Real>(cell, offsetof<Constraint>('impulse1'));
  const impulse2 = <f64>load<Real>(cell, offsetof<Constraint>('impulse2'));
  const separation = min(
    load<Real>(cell, offsetof<Constraint>('separation1')),
    load<Real>(cell, offsetof<Constraint>('separation2')),
  );
  // Only a load that has lasted from the tick before counts, and only as far as it explains the overlap.
  const lasting = min(impulse1 + impulse2, (pair.force1 + pair.force2) * solver.h);
  const give =
    (lasting * load<Real>(cell, offsetof<Constraint>('give'))) /
    load<Real>(cell, offsetof<Constraint>('biasRate'));
  pair.strain = min(<Real>give, -separation) / pair.size;
  pair.depth = -separation;
  pair.force1 = soundForce(impulse1 * rate);
  pair.force2 = soundForce(impulse2 * rate);
  pair.tangentForce = soundForce(load<Real>(cell, offsetof<Constraint>('tangentImpulse')) * rate);
  pair.totalImpulse = load<Real>(cell, offsetof<Constraint>('totalImpulse'));
  const reach = pair.size * (pair.touching ? SPECULATIVE_MARGIN : CONTACT_SLOP / 2);
  pair.touching = i32(pair.totalImpulse > 0 || separation < reach);
}

function storeRun(next: usize, end: usize): void {
  const rate = 1 / solver.h;
  for (; next < end; next += CONSTRAINT_BYTES) {
    for (let lane = 0; lane < LANES; lane++) {
      const pair = load<Pair>(at<usize>(next, lane), offsetof<Constraint>('pair'));
      if (!isSpare(pair)) inline.always(storeLane(pair, at<Real>(next, lane), rate));
    }
  }
}

function noteCollider(pair: Pair): void {
  const body = bodyOf(pair.own);
  if (isMoving(changetype<Frame>(pair.frame))) body.calm = 0;
  if (pair.depth > (1 - CORE_RADIUS) * 0.5 * pair.own.size) body.isSunk = true;
  if (pair.touching && changetype<Piece>(pair.shape).collider.response === Response.kill)
    body.isKilled = true;
}

/** Writes the table: for a sleeper the contacts that it had, and for any other body its pairs. */
export function keepContacts(): void {
  forEachConstraint(storeRun);
  let to = pairs.next;
  let old = bodyContacts.base;
  let strain: Real = 0;
  for (let row = 0, p = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    if (body.asleep) {
      old = skipContacts(old, body.id);
      for (const end = skipContacts(old, body.id + 1); old < end; old += offsetof<BodyContact>()) {
        copyContact(to, old);
        to += offsetof<BodyContact>();
      }
    }
    for (; p < pairs.count && pairAt(p).body === body.id; p++) {
      const pair = pairAt(p);
      if (!pair.count) continue;
      copyContact(to, changetype<usize>(pair));
      to += offsetof<BodyContact>();
      if (pair.strain > strain) strain = pair.strain;
      if (pair.frame) noteCollider(pair);
    }
  }
  memory.copy(bodyContacts.base, pairs.next, to - pairs.next);
  bodyContacts.count = <i32>((to - pairs.next) / offsetof<BodyContact>());
  bodyContacts.changed = 1;
  noteLoad(strain / CONTACT_STRAIN);
}
