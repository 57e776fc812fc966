import { createLoop, createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';

const canvas = document.querySelector('canvas');
const world = await createWorld({
  gravity: [0, -9.81],
  groups: { sparks: { capacity: 100_000, drag: 0.5, restitution: 0.5 } },
  colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
  emitters: {
    fountain: {
      group: 'sparks',
      position: [0, 0.1],
      rate: 30_000,
      speed: [5, 12],
      angle: [1.22, 1.92],
      lifetime: [2, 3],
    },
  },
});
const renderer = await createRenderer(canvas, world, {
  view: { center: [0, 3], height: 8 },
  groups: { sparks: { color: ['#fff3c4', '#ffa62b', '#e5383b'], opacity: [1, 1, 0] } },
});

canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  const [x, y] = renderer.toWorld(offsetX, offsetY);
  world.emitters.fountain.moveTo(x, Math.max(y, 0.1));
});
createLoop({ dt: world.dt, step: world.step, render: renderer.draw }).start();
