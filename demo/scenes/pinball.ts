import { createRenderer } from 'fourbeat/render';
import { paintPinball } from '../art/pinball.ts';
import { BALLS, Pinball } from '../games/pinball.ts';
import { worldContext } from '../shell/canvas.ts';
import { standView } from '../shell/framing.ts';
import { Pad } from '../shell/pad.ts';
import type { Run, Stage } from '../shell/stage.ts';

export default async function ({ canvas, controls, options, say }: Stage): Promise<Run> {
  const game = await Pinball.create(options);
  const { world } = game;
  const renderer = await createRenderer(canvas, world, {
    background: 'transparent',
    colliders: { color: '#19c3e6', fill: '#090a14', width: 3 },
    bodies: { color: (body) => (body === game.ball ? '#c3cce6' : '#ffc247'), spokes: false },
    groups: { sparks: { color: ['#fff', '#ffc247', '#f0368d'], pointSize: 2, streak: 0.03 } },
  });
  controls.toggle('Show shapes, joints and contacts', false, (debug) =>
    renderer.set({ debug, bodies: !debug }),
  );

  const pad = new Pad(canvas);
  let isTakenOver = false;
  function update(): void {
    pad.sample();
    if (!isTakenOver && !pad.idle) {
      isTakenOver = true;
      game.restart();
      say('Your game: the score starts again');
    }
    const [left, right] = [pad.isDown('left'), pad.isDown('right')];
    const plunger = game.isServing && !pad.idle;
    const { ballsLeft } = game;
    game.update(isTakenOver ? { left, right, plunger } : game.suggest());
    if (game.ballsLeft > ballsLeft) say(`Game over, with ${game.lastScore}. A new one starts.`);
  }

  function draw(alpha: number): void {
    standView(canvas, renderer, [6.2, 9.3]);
    renderer.draw(alpha);
    paintPinball(worldContext(canvas, renderer), game, alpha);
    const player = isTakenOver ? 'You play' : 'The computer plays';
    const ball = game.isServing ? 'is ready to serve' : 'is in play';
    const last = game.lastScore === undefined ? '' : ` The last game made ${game.lastScore}.`;
    controls.note(`${player}. Ball ${BALLS + 1 - game.ballsLeft} of ${BALLS} ${ball}.${last}`);
  }

  function dispose(): void {
    pad.dispose();
    world.dispose();
  }
  return { world, renderer, update, draw, dispose };
}
