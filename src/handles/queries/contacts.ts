import { refuse } from '../../definitions/rules/refuse.ts';
import { Body } from '../body.ts';
import type { World } from '../world.ts';
import { AT, checkBuffer, queryOf } from './query.ts';

/**
 * Finds the bodies and colliders that a body was touching as the last tick ended. Writes as many of
 * their ids as fit to `into`, in rising order, and returns how many there are.
 */
export function queryContacts(body: Body, into: Float64Array): number {
  if (!(body instanceof Body)) refuse('the body of a query', body, 'one of a world’s bodies');
  checkBuffer(into);
  const { engine } = body.pool;
  const listed = engine.core.listContacts(body.record.at);
  const first = queryOf(engine)[AT.first];
  let count = 0;
  for (let k = 0; k < listed; k++) {
    const id = engine.view.getFloat64(first + 8 * k, true);
    if (body.pool.indexOf(id) < 0 && !engine.hasCollider(id)) continue;
    if (count < into.length) into[count] = id;
    count++;
  }
  return count;
}

/**
 * For a debug view: the points at which bodies that are awake pushed in the last tick. Writes as many
 * as fit to `into`, each as x, y, normalX, normalY and force, and returns how many there are. They
 * are not state, so there are none after a restore.
 */
export function queryContactPoints(world: World, into: Float64Array): number {
  checkBuffer(into);
  const { engine } = world;
  const count = engine.core.listPoints();
  const first = queryOf(engine)[AT.first];
  const length = 5 * Math.min(count, Math.floor(into.length / 5));
  for (let k = 0; k < length; k++) into[k] = engine.view.getFloat64(first + 8 * k, true);
  return count;
}
