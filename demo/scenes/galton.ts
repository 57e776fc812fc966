import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { paintBell } from '../art/bell.ts';
import { worldContext } from '../shell/canvas.ts';
import { clamp } from '../shell/clamp.ts';
import { standView } from '../shell/framing.ts';
import { along, LAGOON } from '../shell/palette.ts';
import type { Run, Stage } from '../shell/stage.ts';

const BALLS = 2400;
const RADIUS = 0.02;
const ROWS = 14;
/** From one peg to the next, which is also a bin's width. */
const PITCH = 0.2;
const BINS = 23;
const BIN_HEIGHT = 2.1;
const HALF = (BINS * PITCH) / 2;
/** The height of the side walls, which is past any bounce from the spout's height. */
const WALL = 12;
/** The seconds after the last ball at which the floor slides away, and at which it is back. */
const [OPENS, CLOSES] = [8, 12];

export default async function ({ canvas, controls, pointer, options, say }: Stage): Promise<Run> {
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      limits: { colliders: 400 },
      groups: {
        balls: {
          capacity: BALLS,
          contact: 'solid',
          radius: RADIUS,
          drag: 1.5,
          attributes: ['color'],
        },
      },
      colliders: {
        floor: { shape: 'segment', a: [-HALF, 0], b: [HALF, 0] },
        drain: { shape: 'plane', point: [0, -3], normal: [0, 1], response: 'kill' },
      },
      emitters: {
        spout: {
          group: 'balls',
          position: [0, 4.9],
          region: { shape: 'box', size: [0.12, 0.2] },
          speed: 1,
          angle: -Math.PI / 2,
        },
      },
    },
    options,
  );
  for (let bin = 0; bin <= BINS; bin++) {
    const x = bin * PITCH - HALF;
    world.addCollider({ shape: 'segment', a: [x, 0], b: [x, bin % BINS ? BIN_HEIGHT : WALL] });
    for (let row = 0; row < ROWS && bin > 0; row++) {
      const center = [x - (row % 2) * PITCH * 0.5, BIN_HEIGHT + 0.15 + row * 0.165] as const;
      if (center[0] < HALF - 0.01) world.addCollider({ shape: 'circle', center, radius: 0.036 });
    }
  }
  const { balls } = world.groups;
  const { spout } = world.emitters;
  const rate = controls.slider('Balls a second', { min: 10, max: 200, step: 10, value: 120 });
  controls.slider('Restitution', { min: 0, max: 0.9, step: 0.05, value: 0.4 }, (restitution) =>
    balls.set({ restitution }),
  );
  const renderer = await createRenderer(canvas, world, {
    colliders: { color: '#4a5578', fill: '#4a5578', width: 1 },
  });

  /** Seconds since the last ball left the spout, or 0 while it pours. */
  let fullFor = 0;
  function update(): void {
    if (pointer.pressed && fullFor) say('The spout is empty until the bins have drained');
    const wasOpen = fullFor > OPENS;
    const hasEmptied = fullFor > 0 || balls.count === BALLS;
    fullFor = hasEmptied && fullFor < CLOSES ? fullFor + world.dt : 0;
    const isOpen = fullFor > OPENS;
    if (isOpen !== wasOpen) world.colliders.floor.teleport(isOpen ? 100 : 0, 0);
    if (isOpen && !wasOpen)
      say(`All ${BALLS.toLocaleString('en')} have fallen. The bins drain for a new run.`);
    spout.set({ rate: fullFor ? 0 : rate.value, color: along(LAGOON, balls.count / BALLS) });
    if (pointer.down) spout.teleport(clamp(pointer.x, -2, 2), 4.9);
  }
  for (; world.time < 4; world.step()) update();

  function draw(alpha: number): void {
    standView(canvas, renderer, [4.8, 5.1]);
    renderer.draw(alpha);
    const binned = balls.x.filter((_, slot) => balls.alive[slot] && balls.y[slot] < BIN_HEIGHT);
    paintBell(worldContext(canvas, renderer), binned, 3.9 * RADIUS * RADIUS, HALF);
  }
  return { world, renderer, update, draw };
}
