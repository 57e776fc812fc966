import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { paintDrum } from '../art/drum.ts';
import { paintAt, worldContext } from '../shell/canvas.ts';
import { along, DUSK } from '../shell/palette.ts';
import type { Run, Stage } from '../shell/stage.ts';

const RADIUS = 2;
const VANES = 6;

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const stops = [300, 2000, 5000, 15_000];
  const count = controls.slider('Grains', { stops, value: 5000, restarts: true }).value;
  // So many fill half of the drum, packed in hexagons.
  const radius = (0.655 * RADIUS) / Math.sqrt(count);
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        sand: { capacity: count, contact: 'solid', radius, attributes: ['radius', 'color'] },
      },
      colliders: { drum: { shape: 'circle', center: [0, 0], radius: RADIUS, container: true } },
    },
    options,
  );
  // Vanes turn about the drum's axle, and lift the sand.
  const vanes = Array.from({ length: VANES }, (_, i) =>
    world.addCollider({
      shape: 'capsule',
      a: [RADIUS, 0],
      b: [0.8 * RADIUS, -0.12],
      radius: 0.03,
      pivot: [0, 0],
      angle: (2 * Math.PI * i) / VANES,
    }),
  );
  const { sand } = world.groups;
  const { drum } = world.colliders;
  const bed = Array.from({ length: 24 }, (_, i) => {
    const angle = Math.PI * (1 + i / 23);
    return [0.97 * RADIUS * Math.cos(angle), 0.97 * RADIUS * Math.sin(angle)] as const;
  });
  sand.fill({
    region: { shape: 'polygon', points: bed },
    packing: 'hex',
    radius: [(2 / 3) * radius, radius],
  });
  sand.color?.set(Array.from(sand.y, (y) => along(DUSK, 1 + y / RADIUS)));

  const speed = controls.slider('Speed', { min: -25, max: 25, value: 9, unit: 'rpm' });
  controls.slider('Friction', { min: 0, max: 1, step: 0.05, value: 0.25 }, (friction) =>
    sand.set({ friction }),
  );
  const renderer = await createRenderer(canvas, world, {
    view: { center: [0, -0.1], width: 4.9, height: 4.8 },
    colliders: { color: '#66759b', fill: '#11141f' },
  });

  let spin = 0;
  return {
    world,
    renderer,
    update() {
      const wanted = pointer.down ? -Math.tanh(pointer.x / 2) * 2.6 : (speed.value * Math.PI) / 30;
      spin += 0.05 * (wanted - spin);
      for (const part of [drum, ...vanes]) part.moveTo(0, 0, part.angle + spin * world.dt);
    },
    draw(alpha) {
      renderer.draw(alpha);
      paintAt(worldContext(canvas, renderer), drum, alpha, (context) => paintDrum(context, RADIUS));
    },
  };
}
