// Reaches every entry point, and every part that the package loads on demand.
import { createWorld } from 'fourbeat';
import { createSyncTest } from 'fourbeat/lockstep';
import { sparks } from 'fourbeat/presets';
import { createRenderer } from 'fourbeat/render';
import { createRecorder, verifyReplay } from 'fourbeat/replay';

const scene = {
  gravity: [0, -9.81],
  groups: { balls: { capacity: 1, radius: 1, contact: 'solid' }, dots: { capacity: 1 } },
};
const game = { scene, setup: (world) => world.groups.dots.spawn(0, 0), update() {} };

async function heightAfterTwoTicks(precision, threads) {
  const world = await createWorld({ ...scene, precision }, { threads });
  game.setup(world);
  world.step(2);
  const height = world.groups.dots.y[0];
  world.dispose();
  return height;
}

async function centerPixel() {
  const world = await createWorld(scene);
  world.groups.balls.spawn(0, 0);
  const canvas = new OffscreenCanvas(20, 20);
  const look = { view: { height: 4 }, groups: { balls: { color: '#ff0000' } } };
  (await createRenderer(canvas, world, look)).draw();
  return [...canvas.getContext('2d').getImageData(10, 10, 1, 1).data];
}

export async function runEveryPart() {
  const heights = [];
  for (const precision of ['f32', 'f64']) {
    for (const threads of [1, 2]) heights.push(await heightAfterTwoTicks(precision, threads));
  }
  const recorder = await createRecorder(game);
  for (const played of [recorder, await createSyncTest(game)]) played.step([[]]);
  const { status } = await verifyReplay(game, await recorder.save());
  (await sparks(document.body.appendChild(document.createElement('canvas')))).dispose();
  return { heights, status, pixel: await centerPixel() };
}
