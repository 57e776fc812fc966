// A frame between two ticks shows each particle on the line from its previous position. Where that
// line would cross a collider, the previous position becomes the last point of contact.
import { Batch } from '../batch';
import { read, write } from '../math/lanes';
import { Response } from './collider';
import { frames } from './frames';
import { hit, line, Overlap } from './meet';
import { pose, poseAt, turnedX, turnedY } from './pose';
import { path, sweep } from './sweep';

/** The last point of contact, where its collider had it as the tick began. */
export namespace lastTouch {
  export let x: f64 = 0;
  export let y: f64 = 0;
}

export function noteTouch(): void {
  poseAt(path.frame, 0);
  lastTouch.x = pose.x + turnedX(hit.x, hit.y);
  lastTouch.y = pose.y + turnedY(hit.x, hit.y);
}

/** Moves a particle's previous position, which `fromX` and `fromY` hold, to `lastTouch` if it must. */
export function mendTrail(batch: Batch, i: i32): void {
  path.toX = read<Real>(batch.x, i);
  path.toY = read<Real>(batch.y, i);
  path.start = path.pressTime = line.radius = 0;
  path.end = 1;
  path.rounds = false;
  path.groups = load<i32>(batch.groupBits + <usize>i * sizeof<Real>());
  path.responses = 1 << Response.bounce;
  line.overlap = Overlap.holds;
  for (let tries = 0; tries < 2; tries++) {
    path.x = read<Real>(batch.fromX, i);
    path.y = read<Real>(batch.fromY, i);
    if (!sweep(frames.count, null, false)) return;
    // A solved particle can round a corner after its last contact, and then has no line at all.
    write<Real>(batch.fromX, i, <Real>(tries ? path.toX : lastTouch.x));
    write<Real>(batch.fromY, i, <Real>(tries ? path.toY : lastTouch.y));
  }
}
