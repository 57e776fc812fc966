// Runs one example of the released manual, with real things for those that it only declares.
import { createWorld } from 'fourbeat';
import { createRecorder } from 'fourbeat/replay';
import * as game from '../replay/game.js';

const canvas = document.querySelector('canvas');
const counts = {};
const counter = (name) => () => {
  counts[name] = (counts[name] ?? 0) + 1;
};

async function someWorld() {
  const world = await createWorld({ groups: { dust: { capacity: 100, links: 4 } } });
  world.groups.dust.link(world.groups.dust.spawn(0, 0), world.groups.dust.spawn(1, 0));
  return world;
}

async function someReplay() {
  const recorder = await createRecorder(game, { seed: 5 });
  for (let tick = 0; tick < 40; tick++) recorder.step([game.inputAt(0, tick)]);
  return recorder.save();
}

/** Makers of what the examples declare, by name. */
const DECLARED = {
  alpha: () => 0.5,
  bytes: someReplay,
  canvas: () => canvas,
  context: () => canvas.getContext('2d'),
  draw: () => counter('draw'),
  game: () => game,
  geometry: () => ({ setDrawRange: (_, count) => Object.assign(counts, { drawn: count }) }),
  image: () => new ImageData(new Uint8ClampedArray(4 * 9).fill(255), 3),
  player: () => 0,
  playPop: () => counter('pop'),
  playSound: () => counter('sound'),
  plot: () => counter('plot'),
  position: () => ({ array: new Float32Array(300) }),
  scene: () => game.scene,
  scenery: () => createImageBitmap(new ImageData(4, 4)),
  seedThatWasDealt: () => 5,
  socket: () => ({ send: counter('send') }),
  sparks: async () => (await someWorld()).groups.dust,
  upload: someReplay,
  world: someWorld,
};

async function until(holds) {
  while (!holds()) await new Promise(requestAnimationFrame);
  return true;
}

function isPainted() {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  return pixels.some((pixel) => pixel !== pixels[0]);
}

const countOf = (world, name) => world.groups[name].count;

/** Each uses an example's top-level names, and says whether it did what its page tells. */
const OUTCOMES = {
  README: ({ world }) => until(() => countOf(world, 'sparks') > 10_000 && isPainted()),
  bodies: ({ crate }) => crate.y > 1 && crate.angle > 0,
  colliders: ({ world, paddle }) => !paddle.exists && world.colliderCount === 4,
  'colliders-2': ({ world }) => world.tick === 1,
  contacts: ({ world: { groups } }) =>
    groups.sand.count > 5000 &&
    groups.sand.y.every((y, i) => !groups.sand.alive[i] || (y > 0 && y < 3)),
  determinism({ world, update }) {
    update(true);
    return world.user[0] === 1 && countOf(world, 'shots') === 1;
  },
  emitters({ world }) {
    world.step(150);
    return countOf(world, 'stars') >= 200;
  },
  'emitters-2'() {
    globalThis.world.step();
    return countOf(globalThis.world, 'dust') === 2 + 9;
  },
  // The raft floats half under, in 18 m² of fluid in a tank 8 m wide. A slosh takes about 4 s.
  fluid({ world }) {
    let mean = 0;
    for (let sample = 0; sample < 24; sample++) {
      world.step(10);
      mean += world.contents.raft.y / 24;
    }
    return Math.abs(mean - 18 / 8) < 0.5;
  },
  forces: ({ world }) => world.forces.eddies.get().strength === 8,
  'forces-2': ({ world }) => until(() => world.tick > 2),
  integrations({ render }) {
    render(1);
    return counts.drawn === 2 && globalThis.position.array[3] === 1;
  },
  limits: ({ world }) => world.scene.limits.colliders === 5000,
  links: ({ cape, clasp }) => cape.count === 601 && Math.abs(cape.x[clasp] + 0.1) < 1e-6,
  async 'links-2'({ cutNear }) {
    const { dust } = (await someWorld()).groups;
    cutNear(dust, 0.5, 0, 1);
    return dust.links.count === 0;
  },
  lockstep: ({ session }) => until(() => session.tick > 2 && counts.send > 2),
  'lockstep-2': ({ test }) => test.tick === 600,
  loop: ({ world }) => until(() => world.tick > 2 && counts.draw > 2),
  particles: ({ sparks }) => counts.plot === 1 && sparks.count === 0,
  presets() {
    canvas.click();
    return until(isPainted);
  },
  queries: ({ hit }) => Math.abs(hit.x - 5) < 1e-6,
  rendering: ({ world }) => until(() => world.tick > 2 && isPainted()),
  'rendering-2'({ render }) {
    render(1);
    return isPainted();
  },
  async replays(rules) {
    const recorder = await createRecorder(rules);
    for (let tick = 0; tick < 90; tick++) recorder.step([[600, Number(tick === 0)]]);
    return recorder.world.user[0] === 1;
  },
  'replays-2': ({ recorder, bytes }) => bytes.length > 0 && until(() => recorder.tick > 2),
  'replays-3': ({ player }) => until(() => player.tick === 40 && !player.warning),
  'replays-4': ({ verdict }) => verdict.status === 'valid',
  scenes: ({ world }) => countOf(world, 'sand') > 1000,
  threads: ({ world }) => world.disposed,
  world: ({ world }) => world.disposed,
  'world-2'({ world, step, render }) {
    world.groups.bubbles.spawn(0, 0, 0, 0, { lifetime: 0.05 });
    for (let tick = 0; tick < 5; tick++) step();
    render();
    return world.user[0] === 1 && counts.pop === 1;
  },
};

export async function runExample(name, declared) {
  for (const one of declared) globalThis[one] = await DECLARED[one]();
  const url = `/${name}.js`;
  return OUTCOMES[name](await import(url));
}
