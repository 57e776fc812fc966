import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { paintBattens } from '../art/crate.ts';
import { DAWN, paintLandscape } from '../art/landscape.ts';
import { paintAt, worldContext } from '../shell/canvas.ts';
import { chase } from '../shell/chase.ts';
import { clamp } from '../shell/clamp.ts';
import { standView } from '../shell/framing.ts';
import type { Run, Stage } from '../shell/stage.ts';

const WATER_RADIUS = 0.019;
const WOOD_RADIUS = 0.036;
const CRATE_SIDE = 14 * WOOD_RADIUS;
/** Seconds after which the dam is filled again, until the visitor first takes a hand. */
const REFILL_SECONDS = 12;

export default async function ({ canvas, controls, pointer, options, say }: Stage): Promise<Run> {
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        water: { capacity: 7000, contact: 'fluid', radius: WATER_RADIUS },
        wood: { capacity: 300, bodies: 5, contact: 'solid', radius: WOOD_RADIUS, friction: 0.3 },
      },
      colliders: {
        tank: { shape: 'box', center: [0, 6], size: [8, 12], container: true },
        paddle: { shape: 'circle', center: [0, 11], radius: 0.3 },
      },
      contents: {
        reservoir: {
          kind: 'fill',
          group: 'water',
          region: { shape: 'box', center: [-2.5, 1.6], size: [3, 3.2] },
        },
      },
    },
    options,
  );
  const { water, wood } = world.groups;
  const { paddle } = world.colliders;
  const places = [
    [-3.3, 3.2],
    [-2, 3.2],
    [0.6, 0],
    [0.7, CRATE_SIDE],
    [2.2, 0],
  ];
  const crates = places.map(([x, y]) =>
    wood.addBody({
      region: { shape: 'box', size: [CRATE_SIDE, CRATE_SIDE] },
      position: [x, y + CRATE_SIDE / 2],
    }),
  );
  const full = world.snapshot();

  const density = controls.slider('Density of a crate', {
    min: 0.2,
    max: 2,
    step: 0.1,
    value: 0.4,
    unit: '× water',
  });
  const viscosity = controls.slider('Viscosity', {
    min: 0,
    max: 0.05,
    step: 0.005,
    value: 0,
    unit: 'm²/s',
  });
  let isTakenOver = false;
  controls.button('Fill it again', () => {
    isTakenOver = true;
    world.restore(full);
  });
  const renderer = await createRenderer(canvas, world, {
    background: 'transparent',
    colliders: { color: '#8fa6cf', fill: '#0b1020' },
    groups: {
      water: { color: { speed: [0, 8], values: ['#0f4fd6', '#1a9cf2', '#7fe0ff', '#ffffff'] } },
      wood: { shape: 'square', color: '#e09a48', order: 2 },
    },
  });

  function update(): void {
    isTakenOver ||= pointer.active || controls.touched;
    if (!isTakenOver && world.time > REFILL_SECONDS) {
      say('Left alone, the dam fills again');
      world.restore(full);
    }
    water.set({ viscosity: viscosity.value });
    wood.set({ mass: density.value * (WOOD_RADIUS / WATER_RADIUS) ** 2 });
    const [x, y] = pointer.active ? [pointer.x, pointer.y] : [paddle.x, 11];
    chase(paddle, clamp(x, -3.6, 3.6), clamp(y, 0.4, 11), paddle.y > 3 ? 0.6 : 0.12);
  }
  function draw(alpha: number): void {
    standView(canvas, renderer, [8, 4.6]);
    renderer.draw(alpha);
    const context = worldContext(canvas, renderer);
    for (const crate of crates)
      paintAt(context, crate, alpha, () => paintBattens(context, CRATE_SIDE));
    context.transform(2, 0, 0, 2, 0, 1.5);
    paintLandscape(context, DAWN);
  }
  return { world, renderer, update, draw };
}
