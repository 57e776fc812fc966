// What a tick's contacts leave: the next table of them, and the load that they bore.
import { Response } from '../collide/collider';
import { Frame } from '../collide/frame';
import { Piece } from '../collide/pieces';
import { at, LANES, least, negate, over, plus, splat, times } from '../math/lanes';
import { gatherAt } from '../math/rows';
import { solver } from '../solver-arrays';
import { noteLoad } from '../substeps';
import { bodies, bodyAt, finiteOr0 } from './body';
import { skipContacts } from './broad-phase';
import { BodyContact, bodyContacts, copyContact, Pair, pairAt, pairs } from './contact';
import { CONSTRAINT_BYTES, Constraint, forEachConstraint, isSpare } from './graph';
import { isMoving } from './obstacle';
import { bodyOf } from './part';
import {
  CONTACT_SLOP,
  CONTACT_STRAIN,
  CORE_RADIUS,
  MEAN_CONTACT_STRAIN,
  SPECULATIVE_MARGIN,
} from './tolerances';

function storeLane(pair: Pair, cell: usize, rate: f64): void {
  pair.force1 = finiteOr0(load<Real>(cell, offsetof<Constraint>('impulse1')) * rate);
  pair.force2 = finiteOr0(load<Real>(cell, offsetof<Constraint>('impulse2')) * rate);
  pair.tangentForce = finiteOr0(load<Real>(cell, offsetof<Constraint>('tangentImpulse')) * rate);
  pair.totalImpulse = load<Real>(cell, offsetof<Constraint>('totalImpulse'));
  pair.depth = load<Real>(cell, offsetof<Constraint>('depth'));
  pair.strain = load<Real>(cell, offsetof<Constraint>('strain'));
  const reach = pair.size * (pair.touching ? SPECULATIVE_MARGIN : CONTACT_SLOP / 2);
  pair.touching = i32(pair.totalImpulse > 0) | i32(-pair.depth < reach);
}

/** Only a load that has lasted from the tick before counts, and only as far as it explains the overlap. */
function strainOf(c: Constraint, depth: v128): v128 {
  const row = changetype<usize>(c) + offsetof<Constraint>('pair');
  const oldForce = plus(
    inline.always(gatherAt(row, offsetof<Pair>('impulse1'))),
    inline.always(gatherAt(row, offsetof<Pair>('impulse2'))),
  );
  const lasting = least(plus(c.impulse1, c.impulse2), times(oldForce, splat(solver.h)));
  const give = over(times(lasting, c.give), c.biasRate);
  return over(least(give, depth), inline.always(gatherAt(row, offsetof<Pair>('size'))));
}

function storeRun(next: usize, end: usize): void {
  const rate = 1 / solver.h;
  for (; next < end; next += CONSTRAINT_BYTES) {
    const c = changetype<Constraint>(next);
    const depth = negate(least(c.separation1, c.separation2));
    c.depth = depth;
    c.strain = inline.always(strainOf(c, depth));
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
  let strains: f64 = 0;
  let loaded = 0;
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
      if (pair.strain > 0) {
        strains += pair.strain;
        loaded++;
      }
      if (pair.frame) noteCollider(pair);
    }
  }
  memory.copy(bodyContacts.base, pairs.next, to - pairs.next);
  bodyContacts.count = <i32>((to - pairs.next) / offsetof<BodyContact>());
  bodyContacts.changed = 1;
  noteLoad(strain / CONTACT_STRAIN);
  if (loaded) noteLoad(strains / loaded / MEAN_CONTACT_STRAIN);
}
