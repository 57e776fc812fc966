import { createRenderer } from 'fourbeat/render';
import { paintHourglass } from '../art/hourglass.ts';
import { createHourglass, GRAVITY, heightFor, outlineOf } from '../parts/hourglass.ts';
import { clearedContext } from '../shell/canvas.ts';
import { clearOf } from '../shell/framing.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** The ticks between two counts of the grains. */
const COUNT_EVERY = 15;

export default async function ({ canvas, controls, pointer, options, say }: Stage): Promise<Run> {
  const stops = [2500, 10_000, 25_000, 50_000, 100_000];
  const grains = controls.slider('Grains', { stops, value: 100_000, restarts: true }).value;
  const world = await createHourglass(grains, options);
  const { sand } = world.groups;
  const height = heightFor(grains);
  const outline = outlineOf(height);

  // The world is the glass's own frame. To turn it, gravity goes one way and the picture the other.
  const sheet = new OffscreenCanvas(1, 1);
  const renderer = await createRenderer(sheet, world, {
    view: { center: [0, 0], height: 2 * height },
    background: 'transparent',
    groups: { sand: { color: 'white', size: 1.15 } },
    colliders: false,
    pixelRatio: 1,
  });
  const turnTicks = Math.round((2 * Math.sqrt(height / GRAVITY)) / world.dt);
  let turns = 0;
  let progress = 0;
  const angleAt = (ticks: number) => {
    const share = (ticks % turnTicks) / turnTicks;
    return Math.PI * (Math.floor(ticks / turnTicks) + share * share * (3 - 2 * share));
  };
  const isTurning = () => progress < turns * turnTicks;
  function turnOver(): void {
    if (isTurning()) say('It is still turning');
    else turns++;
  }
  controls.button('Turn over', turnOver);

  function countGrains(): void {
    let [above, asleep] = [0, 0];
    const up = Math.cos(angleAt(progress));
    for (let slot = 0; slot < grains; slot++) {
      if (sand.y[slot] * up > 0) above++;
      if (sand.asleepAt(slot)) asleep++;
    }
    const [left, resting] = [above, asleep].map((count) => count.toLocaleString('en'));
    controls.note(`${left} grains are above the neck, and ${resting} are asleep.`);
    if (asleep < 0.9 * grains || pointer.active || isTurning()) return;
    say('The sand has come to rest, so the glass turns over');
    turnOver();
  }

  function update(): void {
    if (pointer.pressed) turnOver();
    if (world.tick % COUNT_EVERY === 0) countGrains();
    if (!isTurning()) return;
    const angle = angleAt(++progress);
    world.set({ gravity: [-GRAVITY * Math.sin(angle), -GRAVITY * Math.cos(angle)] });
  }

  function draw(alpha: number): void {
    const room = clearOf(canvas);
    const angle = angleAt(isTurning() ? Math.max(0, progress - 1 + alpha) : progress);
    // The frame is 1.2 by 2.12 bulbs, and must fit at any angle.
    const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
    const [across, tall] = [1.2 * cos + 2.12 * sin, Math.max(2.12, 1.2 * sin + 2.12 * cos)];
    const scale = Math.min(room.width / across, room.height / tall) / height;
    const pixels = Math.ceil((room.height / 2.12) * devicePixelRatio);
    if (sheet.width !== pixels) Object.assign(sheet, { width: pixels, height: 2 * pixels });
    renderer.draw(alpha);

    const context = clearedContext(canvas);
    context.translate(room.left + room.width / 2, room.top + room.height / 2);
    context.rotate(-angle);
    context.scale(scale, scale);
    context.drawImage(sheet, -height / 2, -height, height, 2 * height);
    paintHourglass(context, outline, height);
  }
  countGrains();
  const picture = { backend: renderer.backend, draw, dispose: () => renderer.dispose() };
  return { world, renderer: picture, update };
}
