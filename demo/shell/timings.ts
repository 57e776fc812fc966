import { clearedContext, INK, write } from './canvas.ts';
import { byId } from './element.ts';
import type { Picture, Run } from './stage.ts';

const SAMPLES = 60;
/** Milliseconds that one sample averages. A browser's clock is too coarse to time one tick. */
const PERIOD = 200;
const CEILINGS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

/** The recent cost of one kind of work, in milliseconds a call. */
class Series {
  readonly samples: number[] = [];
  #total = 0;
  #calls = 0;

  /** Counts a call that began at `start` and has just ended. */
  add(start: number): void {
    this.#total += performance.now() - start;
    this.#calls++;
  }

  /** Ends a sample, and returns how many calls it had. */
  close(): number {
    const calls = this.#calls;
    const sample = calls ? this.#total / calls : this.samples.at(-1);
    if (sample !== undefined) this.samples.push(sample);
    if (this.samples.length > SAMPLES) this.samples.shift();
    this.#total = this.#calls = 0;
    return calls;
  }

  get text(): string {
    const latest = this.samples.at(-1);
    return latest?.toFixed(latest < 10 ? 2 : 1) ?? '–';
  }
}

/** The panel of figures, with its plot of tick and draw times. */
export class Timings {
  tick = new Series();
  draw = new Series();
  #since = performance.now();
  #timed: Picture | undefined;

  /** Forgets the times so far, if they were another picture's. */
  follow(picture: Picture): void {
    if (picture === this.#timed) return;
    this.#timed = picture;
    [this.tick, this.draw] = [new Series(), new Series()];
    this.#since = performance.now();
    byId('tick-time').textContent = byId('draw-time').textContent = '–';
  }

  /** Call after each frame. */
  show({ world, renderer }: Run): void {
    byId('tick').textContent = `tick ${world.tick.toLocaleString('en')}`;
    const count = Object.values(world.groups).reduce((sum, group) => sum + group.count, 0);
    const bodies = count ? 0 : world.bodyCount;
    const elapsed = performance.now() - this.#since;
    if (elapsed >= PERIOD || this.draw.samples.length === 0) {
      byId('counted').textContent = bodies ? 'bodies' : 'particles';
      byId('count').textContent = (bodies || count).toLocaleString('en');
    }
    if (elapsed < PERIOD) return;
    this.#since += elapsed;
    this.tick.close();
    const rate = Math.round((1000 * this.draw.close()) / elapsed);
    const drawer = { wasm: 'the Wasm rasteriser', webgl2: 'WebGL2' }[renderer.backend as string];
    byId('tick-time').textContent = this.tick.text;
    byId('draw-time').textContent = this.draw.text;
    const frames = rate === 1 ? 'frame' : 'frames';
    byId('machine').textContent = `${rate} ${frames} a second${drawer ? `, by ${drawer}` : ''}`;
    this.#plot();
  }

  #plot(): void {
    const canvas = byId<HTMLCanvasElement>('plot');
    const context = clearedContext(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    const peak = Math.max(0, ...this.tick.samples, ...this.draw.samples);
    const ceiling = CEILINGS.find((one) => one >= peak) ?? peak;
    context.fillStyle = INK.line;
    for (const y of [0, height - 1]) context.fillRect(0, y, width, 1);
    for (const [{ samples }, color] of [
      [this.draw, INK.ice],
      [this.tick, INK.ember],
    ] as const) {
      const x = (i: number) => (width * (i + SAMPLES - samples.length)) / (SAMPLES - 1);
      context.beginPath();
      for (const [i, sample] of samples.entries()) {
        context.lineTo(x(i), (height - 2) * (1 - sample / ceiling) + 1);
      }
      Object.assign(context, { strokeStyle: color, fillStyle: `${color}22`, lineWidth: 1.5 });
      context.stroke();
      context.lineTo(width, height);
      context.lineTo(x(0), height);
      context.fill();
    }
    write(context, `${ceiling.toFixed(ceiling < 1 ? 1 : 0)} ms`, [0, 14]);
  }
}
