import { expect, test } from 'vitest';
import { maxwell, SpeedPlot } from '../../demo/plots/speed-plot.ts';
import { createRandom } from '../random.js';

test('velocities with normal components give bars that lie on the curve', () => {
  const random = createRandom(1);
  const normal = () =>
    7 * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const plot = new SpeedPlot();
  for (let tick = 0; tick < 20; tick++) {
    plot.sample(...[0, 1].map(() => Float32Array.from({ length: 10_000 }, normal)));
  }
  plot.bars.forEach((density, bin) => {
    expect(density).toBeCloseTo(maxwell((3 * (bin + 0.5)) / plot.bars.length), 1);
  });
});
