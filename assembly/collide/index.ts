// The third beat, for particles against colliders. A screen finds the few particles that may touch
// one. Those with one flat surface near `glance` off it a vector at a time, and the rest `travel`
// from hit to hit, one by one.
import { Batch } from '../batch';
import { groupAt } from '../particles/group';
import { frames, layOutFrames } from './frames';
import { reportsCollisions } from './report';
import { answerSuspects, layOutSuspects, treatment } from './suspects';
import { mendTrail } from './trail';
import { travel } from './travel';

export function layOutCollisions(): void {
  layOutFrames();
  layOutSuspects();
}

function collideFree(batch: Batch, i: i32): void {
  if (travel(batch, i) && frames.edged & batch.groups) mendTrail(batch, i);
}

export function collide(batch: Batch): void {
  treatment.reports = reportsCollisions(groupAt(batch.group));
  treatment.edgesOnly = false;
  treatment.clusters = treatment.touchX = 0;
  answerSuspects(batch, collideFree);
}
