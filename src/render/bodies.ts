import type { Frame } from './frame.ts';
import type { BodySource, GroupSource } from './source.ts';

/**
 * Places the particles of rigid bodies from each body's interpolated pose. A straight line for each
 * particle would shrink a turning body, and turn it the wrong way past half a turn a tick.
 */
export function poseParticles(
  group: GroupSource,
  { of, poses, stride }: BodySource,
  frame: Frame,
): { update(): void; source: GroupSource } {
  const { x, y, prevX, prevY, alive, angle: ownAngle, spin } = group;
  const [drawnX, drawnY, angle] = [x.slice(), x.slice(), x.slice()];
  const places = { x: drawnX, y: drawnY, prevX: drawnX, prevY: drawnY };

  function update(): void {
    const back = 1 - frame.alpha;
    let last = -1;
    let turn = 0;
    let cos = 0;
    let sin = 0;
    for (let i = 0; i < x.length; i++) {
      if (alive && !alive[i]) continue;
      const body = of[i];
      if (body < 0) {
        drawnX[i] = x[i] + (prevX[i] - x[i]) * back;
        drawnY[i] = y[i] + (prevY[i] - y[i]) * back;
        angle[i] = (ownAngle ? ownAngle[i] : 0) - (spin ? spin[i] * frame.dt * back : 0);
        continue;
      }
      const pose = body * stride;
      if (body !== last) {
        last = body;
        turn = (poses[pose + 5] - poses[pose + 2]) * back;
        cos = Math.cos(turn);
        sin = Math.sin(turn);
      }
      const dx = x[i] - poses[pose];
      const dy = y[i] - poses[pose + 1];
      drawnX[i] = poses[pose] + (poses[pose + 3] - poses[pose]) * back + dx * cos - dy * sin;
      drawnY[i] =
        poses[pose + 1] + (poses[pose + 4] - poses[pose + 1]) * back + dx * sin + dy * cos;
      angle[i] = poses[pose + 2] + turn;
    }
  }

  return { update, source: { ...group, ...places, angle, spin: undefined, seed: of } };
}
