const canvas = document.querySelector('canvas');
const worker = new Worker(new URL('./simulation.js', import.meta.url), { type: 'module' });
const offscreen = canvas.transferControlToOffscreen();
worker.postMessage({ canvas: offscreen }, [offscreen]);

// A worker cannot see the page, so the page tells it the size and where the pointer is.
new ResizeObserver(() => {
  worker.postMessage({ size: [canvas.clientWidth, canvas.clientHeight, devicePixelRatio] });
}).observe(canvas);
canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  worker.postMessage({ pointer: [offsetX, offsetY] });
});

worker.addEventListener('message', ({ data: { tick, count } }) => {
  document.querySelector('output').textContent = `Tick ${tick}, ${count} particles.`;
});
