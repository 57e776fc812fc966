// Draws on a canvas that the page hands over.
import { createRenderer, dot, pixelOf, RED } from './page.js';

self.onmessage = async ({ data: { canvas, backend } }) => {
  try {
    const options = { ...RED, background: 'rgb(0 0 255)', pixelRatio: 2, backend };
    const renderer = await createRenderer(canvas, await dot(), options);
    renderer.draw();
    postMessage([renderer.backend, pixelOf(canvas, 115, 60), pixelOf(canvas, 125, 60)]);
  } catch (error) {
    postMessage(error.message);
  }
};
