import type { Body } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { DAWN, paintLandscape } from '../art/landscape.ts';
import { scatter } from '../art/scatter.ts';
import { HALF_WIDTH, HEIGHT, MOST_RAGDOLLS, Yard } from '../games/pyramid.ts';
import { disc, worldContext } from '../shell/canvas.ts';
import { standView } from '../shell/framing.ts';
import { along, css, DUSK, LAGOON } from '../shell/palette.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** How far from a body the hand can take it, in metres. */
const REACH = 0.4;
const SKY = 8.5;

export default async function ({ canvas, controls, pointer, options, say }: Stage): Promise<Run> {
  const rows = controls.slider('Rows', { stops: [10, 20, 30, 40], value: 20, restarts: true });
  const yard = await Yard.create(rows.value, options);
  const { world, hand } = yard;
  yard.addRagdoll([-4.6, 1.2], [0.5, 0]);
  yard.addRagdoll([4.2, 3], [-1, 0]);

  function color(body: Body): string {
    const laid = yard.blocks.get(body);
    if (laid) return css(along(DUSK, 0.15 + (0.75 * laid[1]) / HEIGHT + 0.08 * scatter(body.id)));
    const material = yard.ragdolls.find((limbs) => limbs.has(body))?.get(body);
    if (material === 'shirt')
      return css(along(LAGOON, 0.3 + 0.4 * scatter(body.get().family ?? 0)));
    return material === 'skin' ? '#ffd2a8' : '#e4e9f7';
  }
  const renderer = await createRenderer(canvas, world, {
    background: 'transparent',
    colliders: { color: '#66759b', fill: '#0b0c18' },
    bodies: { color, width: 1 },
  });
  controls.toggle('Show shapes, joints and contacts', false, (debug) =>
    renderer.set({ debug, bodies: !debug }),
  );
  controls.button('Throw a ragdoll', () => {
    if (yard.ragdolls.length === MOST_RAGDOLLS) say('The oldest ragdoll makes room');
    yard.throwRagdoll();
  });

  let isTakenOver = false;
  function update(): void {
    isTakenOver ||= pointer.pressed;
    if (!isTakenOver && world.tick % 240 === 180 && yard.thrown < 6) yard.throwRagdoll();
    hand.moveTo(pointer.x, pointer.y);
    if (pointer.pressed) {
      hand.grab(REACH);
      if (!hand.isHolding) say('There is nothing there to take hold of');
    }
    if (!pointer.down) hand.release();
  }

  function draw(alpha: number): void {
    standView(canvas, renderer, [2 * HALF_WIDTH, SKY]);
    renderer.draw(alpha);
    const context = worldContext(canvas, renderer);
    if (hand.isHolding) disc(context, hand.x, hand.y, 0.18, '#6fe3b0cc');
    context.scale(3.4, 3.4);
    context.translate(0, 0.4);
    paintLandscape(context, DAWN);
    const held = hand.isHolding ? ' You have hold of something.' : '';
    controls.note(`${yard.standing} of ${yard.blocks.size} blocks are in place.${held}`);
  }
  return { world, renderer, update, draw };
}
