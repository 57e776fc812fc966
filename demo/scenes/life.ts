import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { createMatrixEditor } from '../parts/matrix.ts';
import type { Run, Stage } from '../shell/stage.ts';

const COLORS = ['#ff4d6d', '#ff9d47', '#f3f07a', '#52e8a8', '#19c3e6', '#9a6bff'];
/** Each species likes its own kind, chases the next and shuns the rest. */
const chain = () => COLORS.map((_, own) => COLORS.map((_, other) => [0.8, 0.4, -0.3, -0.3, -0.3, 0][(other - own + 6) % 6]));

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const count = controls.slider('Particles', { stops: [3000, 6000, 12_000, 24_000], value: 12_000, restarts: true }).value;
  const editor = controls.custom('matrix', () => createMatrixEditor(COLORS, chain()));
  const aspect = canvas.clientWidth / canvas.clientHeight;
  const height = Math.sqrt(count / 12 / aspect);
  const size = [aspect * height, height] as const;
  const world = await createWorld(
    {
      groups: { cells: { capacity: count, drag: 17, attributes: ['tag', 'color'], bounds: { size, edge: 'wrap' } } },
      forces: {
        life: { kind: 'pair', range: 1, strength: 10, curve: [[0, -1], [0.3, 0]], tagCurve: [[0.3, 0], [0.65, 1], [1, 0]], matrix: editor.values },
        stir: { kind: 'vortex', position: [0, 0], strength: 0, softening: 1, region: { shape: 'circle', radius: 1, fade: 2 } },
      },
    },
    options,
  );
  const { life, stir } = world.forces;
  for (const [tag, color] of COLORS.entries()) {
    world.addEmitter({ group: 'cells', region: { shape: 'box', size }, tag, color }).burst(count / 6);
  }
  editor.onChange = (own, other, value) => life.exists && life.setPair(own, other, value);
  controls.button('Shuffle the table', editor.shuffle);

  const renderer = await createRenderer(canvas, world, {
    view: { height },
    groups: { cells: { radius: 0.035, blend: 'add', opacity: 0.8 } },
  });

  function update(): void {
    stir.set({ position: [pointer.x, pointer.y], strength: pointer.active ? 200 : 0 });
  }
  return { world, renderer, update };
}
