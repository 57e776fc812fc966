import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { paintSword, paintWheel } from '../art/forge.ts';
import { BLADE, Sword, WHEEL } from '../parts/sword.ts';
import { glow, paintAt, worldContext } from '../shell/canvas.ts';
import { standView } from '../shell/framing.ts';
import type { Run, Stage } from '../shell/stage.ts';

const SPARK = { group: 'sparks', lifetime: [0.5, 2] } as const;
const HEAT = {
  color: ['#fff3c4', '#ffb347', '#ff7a24', '#e8401c', '#701010'],
  opacity: [0.7, 0.9, 0.8, 0],
};

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const sword = new Sword();
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        sparks: { capacity: 30_000, drag: 0.9, friction: 0.15 },
        chips: { capacity: 30_000, drag: 3 },
      },
      colliders: {
        floor: { shape: 'plane', point: [0, 0], normal: [0, 1] },
        wheel: { shape: 'circle', center: [WHEEL.x, WHEEL.y], radius: WHEEL.radius, spin: -9 },
      },
      emitters: {
        grind: { ...SPARK, angle: [-0.25, 0.2], speed: [2, 9.5] },
        edge: {
          ...SPARK,
          region: { shape: 'line', a: [0.75 * BLADE, 0], b: [BLADE, 0] },
          speed: [0, 0.8],
          inherit: 0.2,
        },
        burst: {
          group: 'chips',
          trigger: { on: 'death', group: 'sparks', count: [0, 6], minSpeed: 3 },
          speed: [1, 3],
          inherit: 0.3,
          lifetime: [0.1, 0.3],
        },
      },
    },
    options,
  );
  const { grind, edge } = world.emitters;
  edge.teleport(sword.x, sword.y, sword.angle);
  const rate = controls.slider('Sparks a second', { min: 200, max: 8000, step: 200, value: 1600 });
  controls.slider('Sparks a metre', { min: 0, max: 800, step: 20, value: 300 }, (distanceRate) =>
    edge.set({ distanceRate }),
  );
  controls.slider('Bounce', { min: 0, max: 0.9, step: 0.05, value: 0.55 }, (restitution) =>
    world.groups.sparks.set({ restitution }),
  );
  const renderer = await createRenderer(canvas, world, {
    colliders: false,
    groups: {
      sparks: { ...HEAT, pointSize: 1.5, streak: 0.035 },
      chips: { ...HEAT, pointSize: 1.2, streak: 0.05 },
    },
  });

  function update(): void {
    sword.swing(pointer, world.time);
    edge.moveTo(sword.x, sword.y, sword.angle);
    grind.set({ rate: sword.touch ? rate.value : 0 });
    if (sword.touch) grind.teleport(...sword.touch);
  }
  for (; world.time < 0.5; world.step()) update();

  function draw(alpha: number): void {
    standView(canvas, renderer, [7.4, 4.7]);
    renderer.draw(alpha);
    const context = worldContext(canvas, renderer);
    paintWheel(context, world.colliders.wheel, WHEEL.radius, alpha);
    paintAt(context, sword, alpha, () => paintSword(context, BLADE));
    const flicker = 2.4 + 0.2 * Math.sin(50 * world.time);
    if (sword.touch) glow(context, sword.touch[0], sword.touch[1], flicker, '#ff9a3c');
  }
  return { world, renderer, update, draw };
}
