import { type Body, createWorld, queryBox } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { type Outline, paintBoulder, paintHillside } from '../art/hillside.ts';
import { worldContext } from '../shell/canvas.ts';
import { clamp } from '../shell/clamp.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** Room for boulders, and how much of it the hill may take. The rest is for presses. */
const [MOST_BOULDERS, MOST_AUTOMATIC] = [64, 44];
const BRICKS = 24;
const BRICK = [0.45, 0.36] as const;
const SOLID = { contact: 'solid', radius: 0.045, friction: 0.5 } as const;
/** The hill ends at this x, where the ledge is hinged. */
const BRINK = 2;
/** In ticks: from one wall to the next, and the last part of that, in which the ledge swings down and up. */
const [CYCLE, SWING] = [720, 210];

/** A hillside with bumps. It is everywhere too steep for a boulder to rest on. */
const ground = (x: number): number => 0.62 * (BRINK - x) + 0.07 * Math.sin(1.9 * (x - BRINK));
const HILL = Array.from({ length: 61 }, (_, i) => [0.3 * i - 16, ground(0.3 * i - 16)] as const);

export default async function ({ canvas, controls, pointer, options, say }: Stage): Promise<Run> {
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        rocks: {
          ...SOLID,
          capacity: 200 * MOST_BOULDERS,
          bodies: MOST_BOULDERS,
          mass: 3,
          contactEvents: true,
        },
        bricks: { ...SOLID, capacity: 50 * BRICKS, bodies: 2 * BRICKS, mass: 0.3 },
        dust: { capacity: 2000, drag: 4 },
      },
      colliders: {
        hill: { shape: 'polygon', points: [...HILL, [1.7, -0.3], [0.5, -30], [-16, -30]] },
        ledge: { shape: 'box', center: [3.4, -0.1], size: [2.8, 0.2], pivot: [BRINK, 0] },
        abyss: { shape: 'plane', point: [0, -16], normal: [0, 1], response: 'kill' },
      },
      emitters: { puff: { group: 'dust', speed: [1, 6], angle: [0.3, 2.8], lifetime: [0.4, 1.2] } },
    },
    options,
  );
  const { rocks, bricks } = world.groups;
  const pace = controls.slider('Boulders a second', { min: 0, max: 3, step: 0.2, value: 1.6 });
  controls.slider('Friction', { min: 0, max: 1, step: 0.05, value: 0.5 }, (friction) =>
    rocks.set({ friction }),
  );
  controls.slider('Bounce', { min: 0, max: 0.8, step: 0.05, value: 0.3 }, (restitution) =>
    rocks.set({ restitution }),
  );
  const bare = controls.toggle('Show their particles', false);

  /** Each boulder with its outline. */
  const boulders = new Map<Body, Outline>();
  function drop(x: number, y: number): void {
    const size = 0.3 + 0.38 * world.random();
    const points = Array.from({ length: 9 }, (_, i) => {
      const [reach, angle] = [size * (0.8 + 0.25 * world.random()), (2 * Math.PI * i) / 9];
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)] as const;
    });
    const region = { shape: 'polygon', points } as const;
    const body = rocks.addBody({ region, velocity: [3, -1], spin: -6 });
    boulders.set(
      body,
      points.map((point) => [point[0] - body.x, point[1] - body.y]),
    );
  }
  function dropAtPointer(): void {
    const x = Math.max(pointer.x, -15);
    if (boulders.size === MOST_BOULDERS)
      say(`There is room for ${MOST_BOULDERS} boulders. Wait for one to fall.`);
    else drop(x, x < BRINK + 0.7 ? Math.max(pointer.y, ground(x) + 1.2) : pointer.y);
  }

  const found = new Float64Array(1);
  /** Lays each brick whose place is free. */
  function buildWall(): void {
    for (let i = 0; i < BRICKS && bricks.bodyCount < 2 * BRICKS; i++) {
      const [x, y] = [3.3 + 0.47 * (i % 3), BRICK[1] * (Math.floor(i / 3) + 0.5)];
      if (queryBox(world, x - 0.2, y - 0.15, x + 0.2, y + 0.15, found)) continue;
      bricks.addBody({ region: { shape: 'box', size: BRICK }, position: [x, y] });
    }
  }

  let due = pace.value ? 1 : 0;
  function update(): void {
    const left = CYCLE - (world.tick % CYCLE);
    if (left === CYCLE) buildWall();
    if (left === SWING) say('The ledge tips its load, and a new wall will be built');
    const tilt = left < SWING ? Math.sin((Math.PI * (left - 1)) / SWING) ** 2 : 0;
    world.colliders.ledge.moveTo(BRINK, 0, -1.15 * clamp(1.5 * tilt, 0, 1));

    for (const boulder of boulders.keys()) if (!boulder.exists) boulders.delete(boulder);
    if (pointer.pressed) dropAtPointer();
    for (due += pace.value * world.dt; due >= 1; due--) {
      if (boulders.size < MOST_AUTOMATIC) drop(-9.5, ground(-9.5) + 1.2);
    }
    for (let i = 0; i < world.events.count; i++) {
      const { speed, x, y } = world.events.at(i);
      if (speed > 2) world.emitters.puff.burst(Math.round(speed), x, y);
    }
  }
  for (; world.time < 1; world.step()) update();

  const renderer = await createRenderer(canvas, world, {
    view: { center: [0.4, 2.2], width: 12, height: 8 },
    background: 'transparent',
    colliders: { color: '#5c86ad', fill: '#080d1a' },
    groups: {
      rocks: { color: { random: ['#aab2c8', '#c4bcb0', '#8b94b0', '#ddd2c0'] } },
      bricks: { shape: 'square', color: { random: ['#f0803c', '#d65a30', '#ffa850', '#b8452a'] } },
      dust: { radius: 0.1, softness: 1, color: '#d8d4d0', size: [0.4, 2], opacity: [0.3, 0] },
    },
  });
  function draw(alpha: number): void {
    renderer.draw(alpha);
    const context = worldContext(canvas, renderer);
    for (const [body, outline] of bare.value ? [] : boulders) {
      if (body.exists) paintBoulder(context, body, outline, alpha);
    }
    paintHillside(context, ground);
  }
  return { world, renderer, update, draw };
}
