// The cost of a tick against the number of particles, as an SVG with a log-log panel for each scene.

const [WIDTH, HEIGHT] = [420, 290];
const [LEFT, RIGHT, TOP, BOTTOM] = [58, 390, 46, 250];
const COLORS = ['#d9480f', '#1971c2', '#2f9e44'];
const FRAME_MS = 1000 / 60;

export const text = (x, y, words, style = '') => `<text x="${x}" y="${y}" ${style}>${words}</text>`;
export const line = (x1, y1, x2, y2, style = 'stroke="#e3e3e3"') =>
  `<path d="M${x1} ${y1}L${x2} ${y2}" ${style}/>`;

/** The powers of ten that span some values, and the place of a value between two pixels. */
function logAxis(values, from, to) {
  // The slack keeps 99,856 and 1,024 within the decades that they stand for.
  const low = Math.floor(Math.log10(Math.min(...values)) + 0.02);
  const high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...values)) - 0.02));
  return {
    marks: Array.from({ length: high - low + 1 }, (_, k) => Number(`1e${low + k}`)),
    place: (value) => Math.round(from + ((to - from) * (Math.log10(value) - low)) / (high - low)),
  };
}

function drawPanel(title, rows) {
  const x = logAxis(
    rows.map((row) => row.particles),
    LEFT,
    RIGHT,
  );
  const y = logAxis([FRAME_MS, ...rows.map((row) => row.medianMs)], BOTTOM, TOP);
  const label = (value) => value.toLocaleString('en', { maximumSignificantDigits: 1 });
  const frame = y.place(FRAME_MS);
  const engines = [...new Set(rows.map((row) => row.engine))];
  return [
    text(LEFT, 18, `${title}: milliseconds a tick`, 'font-size="13" font-weight="600"'),
    text((LEFT + RIGHT) / 2, BOTTOM + 31, 'particles', 'text-anchor="middle"'),
    ...x.marks.flatMap((mark) => [
      line(x.place(mark), TOP, x.place(mark), BOTTOM),
      text(x.place(mark), BOTTOM + 16, label(mark), 'text-anchor="middle"'),
    ]),
    ...y.marks.flatMap((mark) => [
      line(LEFT, y.place(mark), RIGHT, y.place(mark)),
      text(LEFT - 7, y.place(mark) + 4, label(mark), 'text-anchor="end"'),
    ]),
    line(LEFT, frame, RIGHT, frame, 'stroke="#777" stroke-dasharray="4 4"'),
    text(LEFT + 4, frame - 4, 'a frame at 60 Hz', 'fill="#777"'),
    ...engines.flatMap((engine, k) => {
      const points = rows
        .filter((row) => row.engine === engine)
        .map((row) => [x.place(row.particles), y.place(row.medianMs)]);
      return [
        `<path d="M${points.join('L')}" fill="none" stroke="${COLORS[k]}" stroke-width="2"/>`,
        ...points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3" fill="${COLORS[k]}"/>`),
        text(LEFT + 80 * k, 35, engine, `fill="${COLORS[k]}" font-weight="600"`),
      ];
    }),
  ];
}

/** `panels` lists a title and rows for each. They are laid out two abreast. */
export function drawChart(panels) {
  const size = `width="${2 * WIDTH}" height="${HEIGHT * Math.ceil(panels.length / 2)}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="11">`,
    '<title>The cost of a tick against the number of particles</title>',
    `<rect ${size} fill="#fff"/>`,
    ...panels.flatMap(([title, rows], k) => [
      `<g transform="translate(${(k % 2) * WIDTH} ${(k >> 1) * HEIGHT})">`,
      ...drawPanel(title, rows),
      '</g>',
    ]),
    '</svg>\n',
  ].join('\n');
}
