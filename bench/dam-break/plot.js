// Plots the front of a dam break against the measured one, and prints both.
// Usage: node bench/dam-break/plot.js (after npm run build)
import { writeFileSync } from 'node:fs';
import { createWorld } from '../../dist/index.js';
import { line, text } from '../report/chart.js';
import { formatTable } from '../table.js';
import { END, frontOf, MEASURED } from './experiment.js';

const FARTHEST = 9;
const x = (time) => Math.round(50 + (450 * time) / END);
const y = (distance) => Math.round(300 - (280 * distance) / FARTHEST);
const path = (points) => `M${points.map(([time, distance]) => [x(time), y(distance)]).join('L')}`;
const steps = (count) => Array.from({ length: count + 1 }, (_, k) => k);

const front = await frontOf(createWorld, 1);
const curve = steps(10 * END).map((k) => [k / 10, front(k / 10)]);
const scaled = (factor) => MEASURED.map(([time, distance]) => [time, factor * distance]);
const svg = [
  '<svg xmlns="http://www.w3.org/2000/svg" width="520" height="345" font-family="sans-serif" font-size="12">',
  '<title>The front of a dam break, simulated and measured</title>',
  '<rect width="520" height="345" fill="#fff"/>',
  `<path d="${path([...scaled(0.8), ...scaled(1.2).reverse()])}" fill="#e7f0fa"/>`,
  ...steps(Math.floor(END)).flatMap((time) => [
    line(x(time), y(0), x(time), y(FARTHEST)),
    text(x(time), y(0) + 16, time, 'text-anchor="middle"'),
  ]),
  ...steps(FARTHEST).flatMap((distance) => [
    line(x(0), y(distance), x(END), y(distance)),
    text(x(0) - 7, y(distance) + 4, distance, 'text-anchor="end"'),
  ]),
  text(x(END / 2), 336, 'time × √(2g / a)', 'text-anchor="middle"'),
  text(-160, 20, 'front / a', 'text-anchor="middle" transform="rotate(-90)"'),
  `<path d="${path(curve)}" fill="none" stroke="#d9480f" stroke-width="2"/>`,
  ...MEASURED.map(([time, z]) => `<circle cx="${x(time)}" cy="${y(z)}" r="4" fill="#1971c2"/>`),
  text(62, 42, 'fourbeat', 'fill="#d9480f" font-weight="600"'),
  text(62, 70, 'Martin and Moyce (1952), ± 20 %', 'fill="#1971c2" font-weight="600"'),
  '</svg>\n',
];
writeFileSync(new URL('../../docs/images/dam-break.svg', import.meta.url), svg.join('\n'));

const rows = MEASURED.map(([time, measured]) => {
  const simulated = front(time);
  return { time, measured, simulated, aheadPct: 100 * (simulated / measured - 1) };
});
console.log(formatTable(rows));
