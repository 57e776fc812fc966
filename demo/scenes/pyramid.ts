import type { Body } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { DAWN, paintLandscape } from '../art/landscape.ts';
import { scatter } from '../art/scatter.ts';
import { HALF_WIDTH, HEIGHT, Yard } from '../games/pyramid.ts';
import { clamp } from '../shell/chase.ts';
import { standing } from '../shell/framing.ts';
import { Pad } from '../shell/pad.ts';
import { along, css, DUSK, LAGOON } from '../shell/palette.ts';
import { disc, worldPenOf } from '../shell/pen.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** How far from a body the hand can take it, in metres, and its speed by the keys, in m/s. */
const REACH = 0.4;
const PACE = 6;
const SKY = 8.5;

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const rows = controls.slider('Rows', { stops: [10, 20, 30, 40], value: 20, restarts: true });
  const yard = await Yard.create(rows.value, options);
  const { world, hand } = yard;
  yard.addRagdoll([-4.6, 1.2], [0.5, 0]);
  yard.addRagdoll([4.2, 3], [-1, 0]);
  hand.moveTo(0, HEIGHT - 0.1);

  function color(body: Body): string {
    const laid = yard.blocks.get(body);
    if (laid) return css(along(DUSK, 0.15 + (0.75 * laid[1]) / HEIGHT + 0.08 * scatter(body.id)));
    const cloth = yard.ragdolls.find((limbs) => limbs.has(body))?.get(body);
    if (cloth === 'shirt') return css(along(LAGOON, 0.3 + 0.4 * scatter(body.get().family ?? 0)));
    return cloth === 'skin' ? '#ffd2a8' : '#e4e9f7';
  }
  const renderer = await createRenderer(canvas, world, {
    background: 'transparent',
    colliders: { color: '#66759b', fill: '#0b0c18' },
    bodies: { color, width: 1 },
  });
  controls.toggle('Show shapes, joints and contacts', false, (debug) =>
    renderer.set({ debug, bodies: !debug }),
  );
  controls.button('Throw a ragdoll', () => yard.throwRagdoll());

  const pad = new Pad();
  let user: 'nobody' | 'pointer' | 'keys' = 'nobody';
  function followKeys(): void {
    const x = hand.x + PACE * world.dt * pad.axis('left', 'right');
    const y = hand.y + PACE * world.dt * pad.axis('down', 'up');
    hand.moveTo(clamp(x, -HALF_WIDTH, HALF_WIDTH), clamp(y, 0, SKY));
    if (!pad.wasPressed('action')) return;
    if (hand.isHolding) hand.release();
    else hand.grab(REACH);
  }
  function followPointer(): void {
    hand.moveTo(pointer.x, pointer.y);
    if (pointer.pressed) hand.grab(REACH);
    if (!pointer.down) hand.release();
  }
  function update(): void {
    pad.sample();
    if (pointer.pressed) user = 'pointer';
    else if (!pad.idle) user = 'keys';
    if (user === 'keys') followKeys();
    else if (user === 'pointer') followPointer();
    else if (world.tick % 240 === 180 && yard.thrown < 6) yard.throwRagdoll();
  }

  function draw(alpha: number): void {
    const view = standing(canvas, 2 * HALF_WIDTH, SKY);
    renderer.lookAt(...view.center, view.height);
    renderer.draw(alpha);
    const pen = worldPenOf(canvas, renderer);
    if (hand.isHolding || user === 'keys')
      disc(pen, hand.x, hand.y, 0.18, hand.isHolding ? '#6fe3b0cc' : '#ffffff99');
    pen.scale(3.4, 3.4);
    pen.translate(0, 0.4);
    paintLandscape(pen, DAWN);
    const held = hand.isHolding ? ' You have hold of something.' : '';
    controls.note(`${yard.standing} of ${yard.blocks.size} blocks are in place.${held}`);
  }

  function dispose(): void {
    pad.dispose();
    world.dispose();
  }
  return { world, renderer, update, draw, dispose };
}
