// The third beat, for particles against colliders.
import { Batch } from '../batch';
import { entryAt } from '../memory/pool';
import { Collider, colliders } from './collider';
import { collideWithPlane } from './plane';

export function collide(batch: Batch): void {
  for (let c = 0; c < colliders.count; c++) {
    const collider = entryAt<Collider>(colliders, c);
    if (!collider.shape && collider.group & batch.groups) collideWithPlane(batch, collider);
  }
}
