import type { Body } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { paintCourse } from '../art/car.ts';
import { Drive } from '../games/car.ts';
import { worldContext } from '../shell/canvas.ts';
import { Pad } from '../shell/pad.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** The ticks without a press after which the computer takes the wheel again. */
const IDLE_TICKS = 900;

export default async function ({ canvas, controls, options, say }: Stage): Promise<Run> {
  const drive = await Drive.create(options);
  const { world } = drive;
  const { car, rear, front } = world.bodies;
  function color(body: Body): string {
    if (body === car) return '#19c3e6';
    if (body === rear || body === front) return '#23202e';
    return drive.planks.includes(body) ? '#c98f56' : '#f0803c';
  }
  const renderer = await createRenderer(canvas, world, {
    view: { width: 11, height: 7 },
    background: 'transparent',
    colliders: { color: '#c76a7d', fill: '#150b22' },
    bodies: { color, spokes: false },
    groups: { rope: { shape: 'none', links: { color: '#d9a066', width: 2 } } },
  });

  const axles = Object.values(world.joints);
  controls.slider(
    'Torque',
    { min: 50, max: 500, step: 10, value: 230, unit: 'N m' },
    (maxTorque) => {
      for (const axle of axles) axle.set({ motor: { maxTorque } });
    },
  );
  controls.slider('Springs', { min: 3, max: 20, value: 7, unit: 'kN/m' }, (stiffness) => {
    for (const axle of axles) axle.set({ compliance: 1 / (1000 * stiffness) });
  });
  const debug = controls.toggle('Show shapes, joints and contacts', false, (debug) =>
    renderer.set({ debug, bodies: !debug }),
  );

  const pad = new Pad(canvas);
  // The view eases after the car, and is interpolated as the car is.
  const view = { x: 2, y: 1.4, prevX: 2, prevY: 1.4 };
  function update(): void {
    pad.sample();
    if (pad.idle === IDLE_TICKS) say('You have let go, so the computer takes the wheel');
    const { x, y } = car;
    drive.update(pad.idle > IDLE_TICKS ? drive.suggest() : pad.axis('left', 'right'));
    if (car.x !== x || car.y !== y) say('The car is set back on its wheels');
    [view.prevX, view.prevY] = [view.x, view.y];
    view.x += 0.05 * (car.x + 0.6 * car.vx - view.x);
    view.y += 0.03 * (car.y + 0.5 - view.y);
  }

  function draw(alpha: number): void {
    const x = view.prevX + (view.x - view.prevX) * alpha;
    renderer.lookAt(x, view.prevY + (view.y - view.prevY) * alpha);
    renderer.draw(alpha);
    paintCourse(worldContext(canvas, renderer), drive, x, alpha, !debug.value);
    const driver = pad.idle > IDLE_TICKS ? 'The computer drives' : 'You drive';
    controls.note(`${driver}: ${Math.round(3.6 * car.vx)} km/h.`);
  }

  function dispose(): void {
    pad.dispose();
    world.dispose();
  }
  return { world, renderer, update, draw, dispose };
}
