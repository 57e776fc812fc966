import { createLoop, createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';

declare const canvas: HTMLCanvasElement;

const world = await createWorld({
  gravity: [0, -9.81],
  groups: { sparks: { capacity: 1_000_000, drag: 0.5, restitution: 0.5 } },
  colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
  emitters: {
    fountain: {
      group: 'sparks',
      position: [0, 0.1],
      rate: 500_000, // per second
      speed: [5, 10], // a number, or a range drawn uniformly
      angle: [1.22, 1.92],
      lifetime: 2,
    },
  },
});
const renderer = await createRenderer(canvas, world, { view: { center: [0, 3], height: 8 } });
createLoop({ dt: world.dt, step: world.step, render: renderer.draw }).start();
