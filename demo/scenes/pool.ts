import { createRenderer } from 'fourbeat/render';
import { EXTENT, paintCue, paintTable } from '../art/pool.ts';
import { BREAK_SPEED, type Shot, Table } from '../games/pool.ts';
import { worldContext } from '../shell/canvas.ts';
import { fitView } from '../shell/framing.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** In metres on the table: a pull under the first is no shot, and the second is the hardest. */
const LEAST_PULL = 0.04;
const FULL_PULL = 0.7;
/** The seconds that the computer takes over a shot. */
const THINKING = 1.5;

export default async function ({ canvas, controls, pointer, options, say }: Stage): Promise<Run> {
  const table = await Table.create(options);
  const { world } = table;
  const cloth = { min: 0.01, max: 0.1, step: 0.01, value: table.rollingResistance, unit: 'g' };
  controls.slider('Rolling resistance', cloth, (value) => {
    table.rollingResistance = value;
  });
  const renderer = await createRenderer(canvas, world, {
    groups: { balls: { shape: 'none' } },
    colliders: false,
  });

  const aim: Shot = { angle: 0, speed: 0 };
  let isTakenOver = false;
  let grip: { x: number; y: number } | undefined;
  let plan: Shot | undefined;
  let waited = 0;
  function rack(): void {
    table.rack();
    plan = undefined;
    waited = aim.angle = 0;
  }
  controls.button('Rack', () => {
    isTakenOver = true;
    rack();
  });

  function followPointer(): void {
    if (pointer.pressed) grip = { x: pointer.x, y: pointer.y };
    if (!grip) return;
    const [dx, dy] = [grip.x - pointer.x, grip.y - pointer.y];
    const pull = Math.hypot(dx, dy);
    const isShot = pull > LEAST_PULL;
    if (isShot) aim.angle = Math.atan2(dy, dx);
    aim.speed = isShot ? 0.2 + (BREAK_SPEED - 0.2) * Math.min(1, pull / FULL_PULL) ** 2 : 0;
    if (pointer.down) return;
    if (!table.canShoot)
      say(table.isCleared ? 'Press Rack to play again' : 'Wait for the balls to stop');
    else if (isShot) table.shoot(aim);
    else say('To shoot, press, pull back and let go');
    grip = undefined;
    aim.speed = 0;
  }

  function playAlone(): void {
    if (!table.isStill) return;
    waited += world.dt / THINKING;
    if (table.isCleared && waited > 2) {
      say('The computer has cleared the table, and racks again');
      rack();
    }
    if (!table.canShoot) return;
    plan ??= table.suggest();
    Object.assign(aim, { angle: plan.angle, speed: plan.speed * Math.min(1, waited) ** 2 });
    if (waited < 1 || pointer.active) return;
    table.shoot(plan);
    plan = undefined;
    waited = 0;
  }

  function update(): void {
    table.update();
    if (pointer.pressed) isTakenOver = true;
    if (isTakenOver) followPointer();
    else playAlone();
  }

  function draw(alpha: number): void {
    fitView(canvas, renderer, EXTENT);
    renderer.draw(alpha);
    const context = worldContext(canvas, renderer);
    paintTable(context, table, alpha);
    // A cue that waits is feathered.
    const speed = aim.speed || 0.03 * (1 + Math.sin(5 * world.time));
    if (table.canShoot) paintCue(context, table, { angle: aim.angle, speed });
    const shots = `${table.shots} ${table.shots === 1 ? 'shot' : 'shots'}`;
    controls.note(
      table.isCleared
        ? `Cleared in ${shots}.`
        : `${table.potted.length} of 15 potted in ${shots}. A potted cue ball costs one more.`,
    );
  }

  // A pull may go past the edge of the picture.
  const capture = (event: PointerEvent) =>
    event.isTrusted && canvas.setPointerCapture(event.pointerId);
  canvas.addEventListener('pointerdown', capture);
  function dispose(): void {
    canvas.removeEventListener('pointerdown', capture);
    world.dispose();
  }
  return { world, renderer, update, draw, dispose };
}
