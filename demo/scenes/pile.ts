import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { chase } from '../shell/chase.ts';
import { clamp } from '../shell/clamp.ts';
import { standView } from '../shell/framing.ts';
import { along, LAGOON } from '../shell/palette.ts';
import type { Run, Stage } from '../shell/stage.ts';

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const stops = [300, 1000, 2500, 5000, 10_000, 20_000, 40_000];
  const count = controls.slider('Discs', { stops, value: 10_000, restarts: true }).value;
  const radius = Math.sqrt(9.8 / count);

  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        discs: { capacity: count, contact: 'solid', radius, attributes: ['radius', 'color'] },
      },
      colliders: {
        tub: { shape: 'box', center: [0, 6], size: [9, 12], container: true },
        spoon: { shape: 'circle', center: [0, 5.2], radius: 0.5 },
      },
      contents: {
        pile: {
          kind: 'fill',
          group: 'discs',
          region: { shape: 'box', center: [0, 1.9], size: [9, 3.77] },
          packing: 'hex',
          radius: [0.7 * radius, radius],
        },
      },
    },
    options,
  );
  const { discs } = world.groups;
  const { spoon } = world.colliders;
  discs.color?.set(Array.from(discs.y, (y) => along(LAGOON, y / 3.77)));

  controls.slider('Friction', { min: 0, max: 1, step: 0.05, value: 0.1 }, (friction) =>
    discs.set({ friction }),
  );
  controls.slider('Restitution', { min: 0, max: 0.9, step: 0.05, value: 0.2 }, (restitution) =>
    discs.set({ restitution }),
  );
  controls.slider('Gravity', { min: 0, max: 20, value: 10, unit: 'm/s²' }, (g) =>
    world.set({ gravity: [0, -g] }),
  );
  const renderer = await createRenderer(canvas, world, {
    colliders: { color: '#c9d2ee' },
  });

  let isTakenOver = false;
  controls.button('Stir for me', () => {
    isTakenOver = false;
  });
  /** Where the spoon should go. Once the visitor has had it, it is lifted out whenever they let go. */
  function goal(): [number, number] {
    if (pointer.active) return [pointer.x, pointer.y];
    if (isTakenOver) return [spoon.x, Math.max(spoon.y, 4.6)];
    return [2.8 * Math.sin(1.1 * world.time), 2.1 + 1.2 * Math.cos(2.2 * world.time)];
  }
  function update(): void {
    isTakenOver ||= pointer.active;
    const [x, y] = goal();
    chase(spoon, clamp(x, -3.8, 3.8), clamp(y, 0.7, 9), 0.12);
  }
  function draw(alpha: number): void {
    standView(canvas, renderer, [9.2, 5.6]);
    renderer.draw(alpha);
  }
  return { world, renderer, update, draw };
}
