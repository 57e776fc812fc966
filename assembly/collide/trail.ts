// A picture between two ticks shows each particle on the line from its previous position. Where that
// line would cross a collider, the previous position becomes the last point of contact.
import { Batch, groupBitOf } from '../batch';
import { read, write } from '../math/lanes';
import { OneWay, Overlap } from './cast';
import { Response } from './collider';
import { findFirstHit, openSweep } from './sweep';

/** Moves a particle's previous position, which `fromX` and `fromY` hold, to this point if it must. */
export function mendTrail(batch: Batch, i: i32, touchX: f64, touchY: f64): void {
  const sweep = openSweep(0, groupBitOf(batch, i), 1 << Response.bounce, Overlap.holds);
  sweep.oneWay = OneWay.absent;
  sweep.toX = read<Real>(batch.x, i);
  sweep.toY = read<Real>(batch.y, i);
  sweep.start = 0;
  sweep.end = 1;
  for (let tries = 0; tries < 2; tries++) {
    sweep.x = read<Real>(batch.fromX, i);
    sweep.y = read<Real>(batch.fromY, i);
    if (!findFirstHit(sweep)) return;
    // A solved particle can round a corner after its last contact, and then has no line at all.
    write<Real>(batch.fromX, i, <Real>(tries ? sweep.toX : touchX));
    write<Real>(batch.fromY, i, <Real>(tries ? sweep.toY : touchY));
  }
}
