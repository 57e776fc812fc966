import { type Body, createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { type Outline, paintBoulder, paintHillside } from '../art/hillside.ts';
import { worldPenOf } from '../shell/pen.ts';
import type { Run, Stage } from '../shell/stage.ts';

const MOST = 24;
const SOLID = { contact: 'solid', radius: 0.045, friction: 0.5 } as const;

/** A hillside with bumps, a shelf for the wall, and then a drop. */
function ground(x: number): number {
  if (x > 2) return -3 * Math.max(0, x - 4.6);
  return 0.56 * (2 - x) + 0.17 * Math.sin(1.9 * (x - 2)) + 0.03 * Math.sin(5 * (x - 2));
}
const HILL = Array.from({ length: 111 }, (_, i) => [0.2 * i - 11, ground(0.2 * i - 11)] as const);

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        rocks: { ...SOLID, capacity: 250 * MOST, bodies: MOST, mass: 3, contactEvents: true },
        bricks: { ...SOLID, capacity: 600, bodies: 24, mass: 0.3 },
        dust: { capacity: 2000, drag: 4 },
      },
      colliders: {
        hill: { shape: 'polygon', points: [...HILL, [-11, -30]] },
        abyss: { shape: 'plane', point: [0, -7], normal: [0, 1], response: 'kill' },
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
    if (boulders.size === MOST) return;
    const size = 0.3 + 0.38 * world.random();
    const points = Array.from({ length: 9 }, (_, i) => {
      const [reach, angle] = [size * (0.8 + 0.25 * world.random()), (2 * Math.PI * i) / 9];
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)] as const;
    });
    const body = rocks.addBody({
      region: { shape: 'polygon', points },
      velocity: [4, -1],
      spin: -7,
    });
    boulders.set(
      body,
      points.map((point) => [point[0] - body.x, point[1] - body.y]),
    );
  }
  function buildWall(): void {
    bricks.clear();
    // Those that have jammed on the slope go too, or the rest would never reach the wall.
    for (const boulder of boulders.keys())
      if (boulder.exists && (boulder.x > 2 || boulder.vx < 2)) boulder.remove();
    for (let i = 0; i < 24; i++) {
      const position = [3.3 + 0.47 * (i % 3), 0.18 + 0.36 * Math.floor(i / 3)] as const;
      bricks.addBody({ region: { shape: 'box', size: [0.45, 0.36] }, position });
    }
  }

  let due = 1;
  function update(): void {
    if (world.tick % 600 === 0) buildWall();
    for (const boulder of boulders.keys()) if (!boulder.exists) boulders.delete(boulder);
    if (pointer.pressed) drop(pointer.x, Math.max(pointer.y, ground(pointer.x) + 1.2));
    for (due += pace.value * world.dt; due >= 1; due--) drop(-8, ground(-8) + 1.2);
    for (let i = 0; i < world.events.count; i++) {
      const { speed, x, y } = world.events.at(i);
      if (speed > 2) world.emitters.puff.burst(Math.round(speed), x, y);
    }
  }
  for (; world.time < 2; world.step()) update();

  const renderer = await createRenderer(canvas, world, {
    view: { center: [0.4, 2.6], width: 12, height: 7.6 },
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
    const pen = worldPenOf(canvas, renderer);
    for (const [body, outline] of bare.value ? [] : boulders) {
      if (body.exists) paintBoulder(pen, body, outline, alpha);
    }
    paintHillside(pen, ground);
  }
  return { world, renderer, update, draw };
}
