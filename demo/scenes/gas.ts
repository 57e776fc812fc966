import { createWorld, explode } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { SpeedPlot } from '../plots/speed-plot.ts';
import { screenContext, worldContext } from '../shell/canvas.ts';
import { splitView } from '../shell/framing.ts';
import { along, css, cssPalette, LAGOON } from '../shell/palette.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** The box's side, and the speed at which every disc starts. */
const SIDE = 5;
const SPEED = 0.5;
/** The speed at which the colours end. */
const HOT = 2.6 * SPEED;

export default async function ({ canvas, controls, pointer, options, say }: Stage): Promise<Run> {
  const stops = [100, 400, 900, 2500, 10_000];
  const count = controls.slider('Discs', { stops, value: 2500, restarts: true }).value;
  const packing = { stops: [2, 5, 10, 30, 50], value: 10, unit: '%', restarts: true };
  const share = controls.slider('Packing', packing).value / 100;
  const radius = SIDE * Math.sqrt(share / (Math.PI * count));

  const world = await createWorld(
    {
      groups: { gas: { capacity: count, contact: 'solid', radius } },
      colliders: {
        box: { shape: 'box', center: [0, 0], size: [SIDE, SIDE], container: true, restitution: 1 },
      },
    },
    options,
  );
  const { gas } = world.groups;
  const columns = Math.sqrt(count);
  const place = (index: number) => SIDE * ((index + 0.5) / columns - 0.5);
  for (let i = 0; i < count; i++) {
    const angle = 2 * Math.PI * world.random();
    const [x, y] = [place(i % columns), place(Math.floor(i / columns))];
    gas.spawn(x, y, SPEED * Math.cos(angle), SPEED * Math.sin(angle));
  }
  controls.slider('Restitution', { min: 0.8, max: 1, step: 0.01, value: 1 }, (restitution) =>
    gas.set({ restitution }),
  );
  const colorAt = (speed: number) => css(along(LAGOON, speed / HOT));
  const renderer = await createRenderer(canvas, world, {
    groups: { gas: { color: { speed: [0, HOT], values: cssPalette(LAGOON) }, pointSize: 2 } },
    colliders: false,
  });
  const plot = new SpeedPlot();
  plot.sample(gas.vx, gas.vy);

  function update(): void {
    const heated = pointer.down && explode(gas, pointer.x, pointer.y, 0.8, 0.3 * SPEED);
    if (pointer.pressed && !heated) say('There is no gas there. Press inside the box.');
    plot.sample(gas.vx, gas.vy);
  }

  function draw(alpha: number): void {
    const box = splitView(canvas, renderer, SIDE);
    renderer.draw(alpha);
    const context = worldContext(canvas, renderer);
    Object.assign(context, { strokeStyle: '#66759b', lineWidth: 0.016 });
    context.strokeRect(-SIDE / 2, -SIDE / 2, SIDE, SIDE);
    plot.paint(screenContext(canvas), box, colorAt);
    const energy = (100 * plot.meanSquare) / SPEED ** 2;
    controls.note(`The gas has ${energy.toFixed(1)} % of the energy that it started with.`);
  }
  return { world, renderer, update, draw };
}
