// The host's views of the bodies' poses: a column for each number, and a row for each body.
import { write } from '../math/lanes';
import { reserve } from '../memory/reserve';
import { Body, bodies, rowOf } from './body';

@record
@unmanaged
export class Poses {
  /** An f64 for each row. The rest are Reals. */
  id: usize;
  x: usize;
  y: usize;
  angle: usize;
  prevX: usize;
  prevY: usize;
  prevAngle: usize;
}

export const poses = changetype<Poses>(memory.data(offsetof<Poses>(), 8));

export function layOutPoses(): void {
  for (let field: usize = 0; field < offsetof<Poses>(); field += 4) {
    store<usize>(
      changetype<usize>(poses) + field,
      reserve(bodies.reserved, field ? sizeof<Real>() : 8),
    );
  }
}

export function showPose(body: Body): void {
  const row = rowOf(body);
  write<f64>(poses.id, row, body.id);
  write<Real>(poses.x, row, <Real>body.positionX);
  write<Real>(poses.y, row, <Real>body.positionY);
  write<Real>(poses.angle, row, <Real>body.angle);
  write<Real>(poses.prevX, row, <Real>body.prevX);
  write<Real>(poses.prevY, row, <Real>body.prevY);
  write<Real>(poses.prevAngle, row, <Real>body.prevAngle);
}
