import type { Frame } from './pass.ts';
import { type BodySource, type GroupSource, type Reals, withViews } from './source.ts';

/**
 * Places the particles of rigid bodies from each body's interpolated pose. A straight line for each
 * particle would shrink a turning body, and turn it the wrong way past half a turn a tick.
 */
export class PosedParticles {
  readonly x: Reals;
  readonly y: Reals;
  /** For each body, the cosine and sine of the turn from its present angle back to the drawn one. */
  readonly #turns: Float64Array;
  readonly #group: GroupSource;
  readonly #bodies: BodySource;

  constructor(group: GroupSource, bodies: BodySource) {
    this.#group = group;
    this.#bodies = bodies;
    this.x = group.x.slice();
    this.y = group.x.slice();
    this.#turns = new Float64Array((2 * bodies.poses.length) / bodies.stride);
  }

  update(frame: Pick<Frame, 'alpha'>): void {
    const group = this.#group;
    const bodies = this.#bodies;
    const { poses, stride } = bodies;
    const turns = this.#turns;
    const { x, y, prevX, prevY, alive } = group;
    const back = 1 - frame.alpha;
    for (let body = 0; body < turns.length / 2; body++) {
      const turn = (poses[body * stride + 5] - poses[body * stride + 2]) * back;
      turns[2 * body] = Math.cos(turn);
      turns[2 * body + 1] = Math.sin(turn);
    }
    for (let i = 0; i < this.x.length; i++) {
      if (alive && !alive[i]) continue;
      const body = bodies.of[i];
      if (body < 0) {
        this.x[i] = x[i] + (prevX[i] - x[i]) * back;
        this.y[i] = y[i] + (prevY[i] - y[i]) * back;
        continue;
      }
      const pose = body * stride;
      const dx = x[i] - poses[pose];
      const dy = y[i] - poses[pose + 1];
      const centerX = poses[pose] + (poses[pose + 3] - poses[pose]) * back;
      const centerY = poses[pose + 1] + (poses[pose + 4] - poses[pose + 1]) * back;
      this.x[i] = centerX + dx * turns[2 * body] - dy * turns[2 * body + 1];
      this.y[i] = centerY + dx * turns[2 * body + 1] + dy * turns[2 * body];
    }
  }

  /** The group, with these places as both its present and its previous ones. */
  asSource(): GroupSource {
    const x = this.x;
    const y = this.y;
    const group = this.#group;
    return withViews(group, { x, y, prevX: x, prevY: y, seed: this.#bodies.of });
  }
}
