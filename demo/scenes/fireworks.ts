import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { paintSkyline } from '../art/skyline.ts';
import { worldContext } from '../shell/canvas.ts';
import type { Run, Stage } from '../shell/stage.ts';

const G = 9.81;
const COLORS = [0xff4d6dff, 0x4db8ffff, 0x6dff9eff, 0xc77dffff, 0xffb13dff, 0xff6ad5ff];

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  // A shell's death sets off stars of its colour, and each star's death sets off glitter.
  const burst = { on: 'death', group: 'shells' } as const;
  const world = await createWorld(
    {
      gravity: [0, -G],
      groups: {
        shells: { capacity: 64, attributes: ['color'] },
        flashes: { capacity: 64, drag: 50, attributes: ['color'] },
        stars: { capacity: 20_000, drag: 1.7, attributes: ['color'] },
        willow: { capacity: 20_000, drag: 2.2 },
        glitter: { capacity: 60_000, drag: 4 },
      },
      emitters: {
        flash: { group: 'flashes', trigger: burst, lifetime: 0.9 },
        petals: { group: 'stars', trigger: burst, speed: [34, 40], lifetime: [1.3, 1.9] },
        heart: { group: 'stars', trigger: burst, speed: [8, 34], lifetime: [1.1, 1.8] },
        pistil: {
          group: 'willow',
          trigger: { ...burst, count: 120 },
          speed: [2, 24],
          lifetime: [1.2, 2.8],
        },
        crackle: {
          group: 'glitter',
          trigger: { on: 'death', group: 'stars' },
          speed: [2, 14],
          lifetime: [0.3, 0.9],
        },
      },
    },
    options,
  );
  const { petals, heart, crackle } = world.emitters;
  const pace = controls.slider('Shells a second', { min: 0, max: 10, step: 0.5, value: 2.5 });
  controls.slider('Stars in a shell', { min: 50, max: 1000, step: 50, value: 300 }, (stars) => {
    for (const half of [petals, heart]) half.set({ trigger: { ...burst, count: stars / 2 } });
  });
  controls.slider('Glitter from a star', { min: 0, max: 12, value: 4 }, (count) =>
    crackle.set({ trigger: { on: 'death', group: 'stars', count } }),
  );
  const renderer = await createRenderer(canvas, world, {
    view: { center: [0, 34], width: 100, height: 100 },
    background: '#070818',
    groups: {
      flashes: { radius: 26, softness: 1, blend: 'add', opacity: [0.1, 0.3, 0.15, 0.06, 0] },
      shells: { pointSize: 2.5, opacity: 1, trail: 0.4 },
      stars: { pointSize: 2.4, opacity: [0.7, 1, 1, 0.8], trail: 0.9 },
      willow: {
        pointSize: 1.6,
        color: ['#fff', '#ffd27a', '#ff8a2b'],
        opacity: [1, 0.8, 0],
        trail: 0.7,
      },
      glitter: { pointSize: 1.8, color: '#ffeccc', opacity: [1, 0.2, 1, 0.1, 0.7, 0] },
    },
  });

  /** Fires a shell whose life ends at the top of its arc, which is the point given. */
  function launch(x: number, y: number): void {
    const lifetime = Math.sqrt((2 * Math.max(y, 5)) / G);
    const color = COLORS[Math.floor(world.random() * COLORS.length)];
    world.groups.shells.spawn(x / 3, 0, ((2 / 3) * x) / lifetime, G * lifetime, {
      lifetime,
      color,
    });
  }
  let due = pace.value ? 1 : 0;
  function update(): void {
    if (pointer.pressed) launch(pointer.x, pointer.y);
    for (due += pace.value * world.dt; due >= 1; due--) {
      launch(0.7 * renderer.toWorld(0, 0)[0] * (2 * world.random() - 1), 32 + 34 * world.random());
    }
  }
  for (; world.time < 4; world.step()) update();

  function draw(alpha: number): void {
    renderer.draw(alpha);
    paintSkyline(worldContext(canvas, renderer), world.time);
  }
  return { world, renderer, update, draw };
}
