// A canvas for Node that keeps what the rasteriser puts on it.
import { createRenderer } from 'fourbeat/render';

globalThis.ImageData ??= class {
  constructor(data, width) {
    Object.assign(this, { data, width, height: data.length / 4 / width });
  }
};

const ignore = () => {};

globalThis.Path2D ??= class {
  moveTo = ignore;
  lineTo = ignore;
  arc = ignore;
  rect = ignore;
};

export function createPaper(width = 64, height = 64) {
  const paper = {
    width,
    height,
    fills: 0,
    getContext: () => context,
    /** Red, green, blue and alpha from 0 to 255. */
    pixel(x, y) {
      const at = (y * paper.image.width + x) * 4;
      return [...paper.image.data.subarray(at, at + 4)];
    },
    /** One channel from 0 to 1, row by row. */
    channel: (index) =>
      Array.from({ length: paper.width * paper.height }, (_, i) => {
        const at = Math.floor(i / paper.width) * paper.image.width + (i % paper.width);
        return paper.image.data[at * 4 + index] / 255;
      }),
    /** The total of the red channel, and its centre. `power` 2 measures light. */
    ink(power = 1) {
      const red = paper.channel(0).map((value) => value ** power);
      const sum = (weigh) => red.reduce((total, value, i) => total + value * weigh(i), 0);
      const area = sum(() => 1);
      const x = sum((i) => (i % paper.width) + 0.5) / area;
      return { area, x, y: sum((i) => Math.floor(i / paper.width) + 0.5) / area };
    },
  };
  const context = {
    canvas: paper,
    save: ignore,
    restore: ignore,
    resetTransform: ignore,
    setTransform: ignore,
    fill: () => paper.fills++,
    putImageData(image) {
      paper.image = image;
    },
  };
  return paper;
}

/** A group from rows such as `{ x, y, vx }`. Previous positions default to the present ones. */
export function groupOf(rows, Real = Float32Array) {
  const types = {
    alive: Uint8Array,
    color: Uint32Array,
    deathTick: Uint32Array,
    lifeTicks: Float32Array,
  };
  const full = rows.map((row) => ({ prevX: row.x, prevY: row.y, vx: 0, vy: 0, ...row }));
  const column = (key) => [key, (types[key] ?? Real).from(full, (row) => row[key])];
  return Object.fromEntries(Object.keys(full[0]).map(column));
}

/** Draws a source's group `g` in white on black, in the pixel view. */
export async function sketch(source, look, { size = [64, 64], alpha = 1, ...options } = {}) {
  const paper = createPaper(...size);
  const renderer = await createRenderer(paper, source.groups ? source : { groups: { g: source } }, {
    view: 'pixels',
    background: '#000',
    colliders: false,
    groups: { g: { color: '#fff', opacity: 1, pointSize: 0, blend: 'normal', ...look } },
    ...options,
  });
  renderer.draw(alpha);
  return Object.assign(paper, { renderer });
}
