// What the browser tests run in their page.
import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { arrows, exhibit } from './gallery.js';

export { arrows, createRenderer, createWorld, exhibit };

export function addCanvas(style = 'width: 160px; height: 120px') {
  return document.body.appendChild(Object.assign(document.createElement('canvas'), { style }));
}

export const bytesOf = (canvas) =>
  canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;

export const pixelOf = (canvas, x, y) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data];

/** A world whose group `g` has one particle, of radius 20, at (40, 30). */
export async function dot(group) {
  const world = await createWorld({ groups: { g: { capacity: 1, radius: 20, ...group } } });
  world.groups.g.spawn(40, 30);
  return world;
}

export const RED = { view: 'pixels', background: '#000', groups: { g: { color: '#f00' } } };

/**
 * Of the pixels that differ from the top left one in either picture, the share of all pixels that
 * they are, their mean difference out of 255, and the share of them that differ by more than 48.
 */
function difference(a, b) {
  const shown = (bytes, at, channel) =>
    channel < 3 ? (bytes[at + channel] * bytes[at + 3]) / 255 : bytes[at + 3];
  const gap = (bytes, at, others, to) =>
    Math.max(
      ...[0, 1, 2, 3].map((channel) =>
        Math.abs(shown(bytes, at, channel) - shown(others, to, channel)),
      ),
    );
  const [words, otherWords] = [a, b].map(({ buffer }) => new Int32Array(buffer));
  let [drawn, sum, far] = [0, 0, 0];
  for (let i = 0; i < words.length; i++) {
    if (words[i] === words[0] && otherWords[i] === otherWords[0]) continue;
    const apart = words[i] === otherWords[i] ? 0 : gap(a, 4 * i, b, 4 * i);
    drawn++;
    sum += apart;
    far += apart > 48;
  }
  return { drawn: drawn / words.length, mean: sum / drawn, far: far / drawn };
}

/** Draws a picture of the gallery with both back ends, at each pixel ratio. */
export async function compare(name, ratios) {
  const { world, options, play } = await exhibit(name);
  const canvases = [addCanvas(), addCanvas()];
  const renderers = await Promise.all(
    ['wasm', 'webgl2'].map((backend, i) =>
      createRenderer(canvases[i], world, { ...options, backend }),
    ),
  );
  const results = ratios.map((pixelRatio) => {
    let unchanged = true;
    play((alpha) => {
      const hash = world.hash();
      for (const renderer of renderers) {
        renderer.set({ pixelRatio });
        renderer.draw(alpha);
      }
      unchanged &&= world.hash() === hash;
    });
    const backends = renderers.map(({ backend }) => backend);
    return {
      backends,
      unchanged,
      width: canvases[1].width,
      ...difference(...canvases.map(bytesOf)),
    };
  });
  for (const part of [...renderers, world]) part.dispose();
  for (const canvas of canvases) canvas.remove();
  return results;
}

/** Collects a weak reference to each WebGL2 context that is made from now on. */
export function watchContexts() {
  const contexts = [];
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, options);
    if (kind === 'webgl2' && context) contexts.push(new WeakRef(context));
    return context;
  };
  return contexts;
}

/** Resolves once an event has been handled by everyone, as a lost context requires. */
export const after = (target, type) =>
  new Promise((resolve) =>
    target.addEventListener(type, () => setTimeout(resolve), { once: true }),
  );
