import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { chase, clamp } from '../shell/chase.ts';
import { standing } from '../shell/framing.ts';
import type { Run, Stage } from '../shell/stage.ts';

const RADIUS = 0.018;
/** Seconds of being left alone after which the dam is filled again. */
const PATIENCE = 14;

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const density = controls.slider('Density of a crate', {
    min: 0.2,
    max: 2,
    step: 0.1,
    value: 0.4,
    unit: '× water',
    restarts: true,
  });
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        water: { capacity: 8000, contact: 'fluid', radius: RADIUS },
        crates: {
          capacity: 1500,
          bodies: 6,
          contact: 'solid',
          radius: RADIUS,
          mass: density.value,
          friction: 0.4,
        },
      },
      colliders: {
        tank: { shape: 'box', center: [0, 6], size: [8, 12], container: true },
        paddle: { shape: 'circle', center: [0, 9], radius: 0.3 },
      },
      contents: {
        reservoir: {
          kind: 'fill',
          group: 'water',
          region: { shape: 'box', center: [-2.6, 1.7], size: [2.8, 3.4] },
        },
      },
    },
    options,
  );
  const { crates } = world.groups;
  const side = 26 * RADIUS;
  for (const [column, row] of [
    [0, 0],
    [1, 0],
    [2, 0],
    [0.5, 1],
    [1.5, 1],
    [1, 2],
  ]) {
    const position = [0.8 + 1.1 * side * column, side * (row + 0.5)] as const;
    crates.addBody({ region: { shape: 'box', size: [side, side] }, position });
  }
  const full = world.snapshot();
  controls.button('Fill it again', () => world.restore(full));

  const renderer = await createRenderer(canvas, world, {
    view: standing(canvas, 8.2, 4.6),
    groups: {
      water: { color: { speed: [0, 7], values: ['#1456d9', '#1fa2f2', '#7fe0ff', '#ffffff'] } },
      crates: { color: { random: ['#e0a050', '#c98438', '#f0b868'] } },
    },
  });

  let idle = 0;
  function update(): void {
    const [x, y] = pointer.active ? [pointer.x, pointer.y] : [world.colliders.paddle.x, 11];
    chase(world.colliders.paddle, clamp(x, -3.6, 3.6), clamp(y, 0.4, 11), y > 4 ? 0.5 : 0.15);
    idle = pointer.active || world.tick === 0 ? 0 : idle + world.dt;
    if (idle > PATIENCE) world.restore(full);
  }
  return { world, renderer, update };
}
