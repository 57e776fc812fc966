import { createLoop } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { createRecorder } from 'fourbeat/replay';
import * as game from './game.js';

const canvas = document.querySelector('canvas');
const output = document.querySelector('output');
const post = async (path, body) => (await fetch(path, { method: 'POST', body })).json();

const { seed } = await post('/games');
const recorder = await createRecorder(game, { seed });
const { world } = recorder;
const renderer = await createRenderer(canvas, world, {
  view: { center: [5, 2.5], width: 12, height: 7 },
  groups: { drops: { color: '#4cc9f0' } },
  colliders: { color: '#ffd166' },
});

const inputs = [[750]];
canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  const [x, y] = renderer.toWorld(offsetX, offsetY);
  inputs[0][0] = Math.round(1000 * Math.atan2(y - 0.5, x));
});

async function upload() {
  const { score, error } = await post(`/games/${seed}`, await recorder.save());
  output.textContent =
    error ?? `You scored ${world.user[game.SCORE]}, and the server confirms ${score}.`;
}

function step() {
  recorder.step(inputs);
  output.textContent = `Score ${world.user[game.SCORE]}`;
  if (recorder.tick < game.TICKS) return;
  loop.stop();
  upload();
}

const loop = createLoop({ dt: world.dt, step, render: renderer.draw });
loop.start();
