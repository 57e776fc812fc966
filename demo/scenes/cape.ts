import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { paintKnight } from '../art/knight.ts';
import { paintLandscape, SUNSET } from '../art/landscape.ts';
import { worldContext } from '../shell/canvas.ts';
import type { Run, Stage } from '../shell/stage.ts';

const [COLUMNS, ROWS] = [64, 44];
/** How near to the pointer a particle must be to be pulled, in metres. A link is cut within half of that. */
const REACH = 0.07;

export default async function ({ canvas, controls, pointer, options, say }: Stage): Promise<Run> {
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        cape: { capacity: COLUMNS * ROWS, links: 2 * COLUMNS * ROWS },
        leaves: { capacity: 600, radius: 0.014, attributes: ['angle'] },
      },
      forces: {
        wind: { kind: 'wind', velocity: [0, 0], linear: 3 },
        gusts: { kind: 'turbulence', strength: 36, scale: 0.7, frequency: 0.5 },
      },
      emitters: {
        tree: {
          group: 'leaves',
          position: [-4, 4],
          region: { shape: 'box', size: [1, 7] },
          rate: 200,
          lifetime: 2,
          spin: [-9, 9],
          prewarm: 2,
        },
      },
    },
    options,
  );
  const { cape } = world.groups;
  const { wind, gusts } = world.forces;
  const { particles } = cape.addCloth({
    corner: [0, 1.82],
    size: [2.5, 1.7],
    columns: COLUMNS,
    rows: ROWS,
    pin: 'left',
    slack: true,
    tear: 2.2,
  });
  // The pinned edge is gathered at the shoulders, which gives the cape its folds.
  const collar = particles.filter((_, i) => i % COLUMNS === 0);
  const gather = (share: number) =>
    collar.forEach((id, row) => {
      cape.moveTo(id, 0, 1.82 - (row / ROWS) * (1.7 - 1.35 * share));
    });

  const speed = controls.slider('Wind', { min: 0, max: 25, value: 11, unit: 'm/s' });
  controls.slider('Gusts', { min: 0, max: 100, value: 36 }, (strength) => gusts.set({ strength }));
  const tool = controls.choice('The pointer', { of: { Cuts: 'cut', Pulls: 'pull' }, value: 'cut' });
  controls.button('Mend it', controls.restart);
  const renderer = await createRenderer(canvas, world, {
    view: { center: [0.9, 1.1], width: 4, height: 3.1 },
    background: 'transparent',
    groups: {
      cape: { color: '#e0223c' },
      leaves: { shape: 'confetti', color: { random: ['#ffb347', '#ff7a24', '#2a1230'] } },
    },
  });
  controls.toggle('Show the links', false, (shown) =>
    renderer.set({ groups: { cape: { links: { fill: !shown } } } }),
  );

  const isNear = (slot: number, x: number, y: number) =>
    Math.hypot(cape.x[slot] - x, cape.y[slot] - y) < REACH;
  let held: number[] = [];
  function update(): void {
    wind.set({ velocity: [speed.value * (1 + 0.2 * Math.sin(0.9 * world.time)), 1] });
    gusts.moveTo(3 * world.time, 0);
    // A force of our own, over the views: air under the cape lifts its top and spreads its hem.
    for (const [i, id] of particles.entries()) {
      cape.vy[cape.slotOf(id)] += 3 * speed.value * (0.4 - i / particles.length) * world.dt;
    }
    if (pointer.down && tool.value === 'cut') {
      const { count, a, id } = cape.links;
      const cut = id
        .slice(0, count)
        .filter((_, link) => pointer.passed(cape.x[a[link]], cape.y[a[link]], REACH / 2));
      for (const link of cut) cape.unlink(link);
      if (pointer.pressed && !cut.length) say('Drag across the cape to cut it');
    } else if (pointer.down && !held.length) {
      held = particles.filter(
        (id) => !collar.includes(id) && isNear(cape.slotOf(id), pointer.x, pointer.y),
      );
      for (const id of held) cape.pin(id);
      if (pointer.pressed && !held.length) say('Press on the cape to take hold of it');
    }
    for (const id of held) {
      if (pointer.down) cape.moveTo(id, pointer.x, pointer.y);
      else cape.unpin(id);
    }
    if (!pointer.down) held = [];
  }
  for (; world.time < 1; world.step()) {
    gather(world.time);
    update();
  }

  function draw(alpha: number): void {
    renderer.draw(alpha);
    const context = worldContext(canvas, renderer);
    paintKnight(context);
    paintLandscape(context, SUNSET);
  }
  return { world, renderer, update, draw };
}
