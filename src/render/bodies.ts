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
    this.#turns = new Float64Array(2 * bodies.x.length);
  }

  update(frame: Pick<Frame, 'alpha'>): void {
    const group = this.#group;
    const bodies = this.#bodies;
    const turns = this.#turns;
    const { x, y, prevX, prevY, alive } = group;
    const back = 1 - frame.alpha;
    for (let body = 0; body < bodies.x.length; body++) {
      const turn = (bodies.prevAngle[body] - bodies.angle[body]) * back;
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
      const dx = x[i] - bodies.x[body];
      const dy = y[i] - bodies.y[body];
      const centerX = bodies.x[body] + (bodies.prevX[body] - bodies.x[body]) * back;
      const centerY = bodies.y[body] + (bodies.prevY[body] - bodies.y[body]) * back;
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
