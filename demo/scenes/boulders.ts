import { type Body, createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import type { Run, Stage } from '../shell/stage.ts';

const GRAIN = 0.045;
const MOST = 40;

/** A hillside with ledges, which runs out into a flat. */
const ground = (x: number): number =>
  x > 2 ? 0 : 0.52 * (2 - x) + 0.2 * Math.sin(1.9 * (x - 2)) + 0.05 * Math.sin(5 * (x - 2));
const HILL = Array.from({ length: 111 }, (_, i) => [0.2 * i - 11, ground(0.2 * i - 11)] as const);

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const solid = { contact: 'solid', radius: GRAIN, friction: 0.6 } as const;
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        rocks: { ...solid, capacity: 140 * MOST, bodies: MOST, mass: 3, contactEvents: true },
        blocks: { ...solid, capacity: 1000, bodies: 30 },
        dust: { capacity: 4000, drag: 4 },
      },
      colliders: { hill: { shape: 'polygon', points: [...HILL, [11, -20], [-11, -20]] } },
      emitters: {
        puff: { group: 'dust', speed: [0.5, 4], angle: [0.3, 2.8], lifetime: [0.4, 1.2] },
      },
    },
    options,
  );
  const { rocks, blocks } = world.groups;
  const pace = controls.slider('Boulders a second', { min: 0, max: 3, step: 0.2, value: 1.6 });
  controls.slider('Friction', { min: 0, max: 1, step: 0.05, value: 0.6 }, (friction) =>
    rocks.set({ friction }),
  );
  controls.slider('Bounce', { min: 0, max: 0.8, step: 0.05, value: 0.25 }, (restitution) =>
    rocks.set({ restitution }),
  );

  let wall: Body[] = [];
  function buildWall(): void {
    for (const block of wall) block.remove();
    wall = Array.from({ length: 21 }, (_, i) =>
      blocks.addBody({
        region: { shape: 'box', size: [0.45, 0.36] },
        position: [3.6 + 0.47 * (i % 3), 0.18 + 0.36 * Math.floor(i / 3)],
      }),
    );
  }
  controls.button('Rebuild the wall', buildWall);
  buildWall();

  const boulders: Body[] = [];
  function drop(x: number, y: number): void {
    if (boulders.length === MOST) boulders.shift()?.remove();
    const size = 0.22 + 0.33 * world.random() ** 2;
    const points = Array.from({ length: 8 }, (_, i) => {
      const reach = size * (0.8 + 0.3 * world.random());
      return [reach * Math.cos((i * Math.PI) / 4), reach * Math.sin((i * Math.PI) / 4)] as const;
    });
    const position = [x, Math.max(y, ground(x) + 1)] as const;
    boulders.push(
      rocks.addBody({
        region: { shape: 'polygon', points },
        position,
        velocity: [3, -1],
        spin: -6,
      }),
    );
  }

  let due = 1;
  function update(): void {
    if (pointer.pressed) drop(pointer.x, pointer.y);
    for (due += pace.value * world.dt; due >= 1; due--) drop(-7.5, 0);
    for (let i = 0; i < world.events.count; i++) {
      const { speed, x, y } = world.events.at(i);
      if (speed > 2) world.emitters.puff.burst(Math.round(2 * speed), x, y);
    }
  }
  for (; world.time < 2.5; world.step()) update();

  const renderer = await createRenderer(canvas, world, {
    view: { center: [0, 2.6], width: 13, height: 8 },
    groups: {
      rocks: { color: { random: ['#8d93a8', '#a9a39b', '#6f768e', '#c2b8a8'] } },
      blocks: { color: { random: ['#e0763c', '#c95a30', '#f09a50'] } },
      dust: { radius: 0.09, softness: 1, color: '#d8c4a8', size: [0.4, 2], opacity: [0.35, 0] },
    },
  });
  return { world, renderer, update };
}
