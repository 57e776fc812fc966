import { INK, write } from '../shell/canvas.ts';
import { type Box, Chart, type Point } from './chart.ts';

const BINS = 40;
/** The plot ends at this many times the root mean square speed, past all but 0.01 % of a gas. */
const RANGE = 3;
/** The share of the bars that each tick renews, so that they tremble less. */
const RENEWAL = 0.1;

/** The density of speeds in a two-dimensional gas, in units of the root mean square speed. */
export const maxwell = (speed: number): number => 2 * speed * Math.exp(-speed * speed);

const CURVE = Array.from(
  { length: 121 },
  (_, i): Point => [(RANGE * i) / 120, maxwell((RANGE * i) / 120)],
);

/** A running histogram of a gas's speeds. */
export class SpeedPlot {
  /** Each bar's height, as a density in the units of `maxwell`. */
  readonly bars = new Float64Array(BINS);
  meanSquare = 0;

  /** Counts the speeds of one tick. */
  sample(vx: Float32Array, vy: Float32Array): void {
    const renewal = this.meanSquare ? RENEWAL : 1;
    let sum = 0;
    for (let i = 0; i < vx.length; i++) sum += vx[i] ** 2 + vy[i] ** 2;
    this.meanSquare = sum / vx.length;
    for (let bin = 0; bin < BINS; bin++) this.bars[bin] *= 1 - renewal;
    for (let i = 0; i < vx.length; i++) {
      const speed = Math.sqrt((vx[i] ** 2 + vy[i] ** 2) / this.meanSquare);
      const bin = Math.floor((speed * BINS) / RANGE);
      if (bin < BINS) this.bars[bin] += (renewal * BINS) / (RANGE * vx.length);
    }
  }

  /** `colorAt` takes a speed in m/s. */
  paint(context: CanvasRenderingContext2D, box: Box, colorAt: (speed: number) => string): void {
    const chart = new Chart(context, box, [0, RANGE], [0, 1.1]);
    const rms = Math.sqrt(this.meanSquare);
    const bottom = box.top + box.height;
    chart.title('Speeds, m/s');
    write(context, '— Maxwell', [box.left + box.width, box.top - 12], {
      color: INK.text,
      align: 'right',
    });
    chart.level(0, '');
    this.bars.forEach((density, bin) => {
      const [left, top] = chart.at([(RANGE * bin) / BINS, Math.min(density, 1.1)]);
      context.fillStyle = colorAt((rms * RANGE * (bin + 0.5)) / BINS);
      context.fillRect(left, top, box.width / BINS - 1, bottom - top);
    });
    chart.curve(CURVE, INK.text, 2);
    for (let mark = 0; mark <= RANGE; mark++) {
      const align = mark === 0 ? 'left' : mark === RANGE ? 'right' : 'center';
      const label = mark ? (mark * rms).toPrecision(2) : '0';
      write(context, label, [chart.at([mark, 0])[0], bottom + 16], { align });
    }
  }
}
