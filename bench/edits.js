// Adds and removes forces, colliders and emitters, 1,000 and then 10,000 at a time. If the cost is
// linear, the ratio is 10. Then times fills that must be refused.
// Usage: node bench/edits.js [--json]
import assert from 'node:assert/strict';
import { createWorld } from '../dist/index.js';
import { printRows, readArguments } from './command.js';

const { values: flags } = readArguments();

const [FEW, MANY] = [1000, 10_000];
const TRIALS = 5;

const adds = {
  springs: (world) => world.addForce({ kind: 'spring', anchor: [0, 0], stiffness: 0.01 }),
  emitters: (world) => world.addEmitter({ group: 'dots', rate: 1, color: ['#f00', '#0f0'] }),
  circles: (world, i) => world.addCollider({ shape: 'circle', center: [i, 0], radius: 1 }),
  chains: (world, i) =>
    world.addCollider({
      shape: 'chain',
      points: [
        [i, 0],
        [i, 1],
        [i + 1, 1],
      ],
    }),
};

/** Each gets a world that is at its limits. 7,919 is a prime, so its multiples visit every index. */
const edits = {
  'remove, oldest first': ({ handles }, i) => handles[i].remove(),
  'remove, scattered': ({ handles }, i) => handles[(i * 7919) % handles.length].remove(),
  'remove the oldest and add one'({ world, handles, add }, i) {
    handles[i].remove();
    add(world, i);
  },
};

function time(count, work) {
  const start = performance.now();
  for (let i = 0; i < count; i++) work(i);
  return performance.now() - start;
}

/** The hash at the end takes in any work that the calls have put off. */
async function measure(add, edit, count) {
  const world = await createWorld({
    groups: { dots: { capacity: 100, attributes: ['color'] } },
    limits: { forces: count, emitters: count, colliders: count, points: 3 * count },
  });
  const scene = { world, add, handles: [] };
  const adding = time(count, (i) => scene.handles.push(add(world, i)));
  const spent = edit ? time(count, (i) => edit(scene, i)) : adding;
  const settling = time(1, () => world.hash());
  world.dispose();
  return spent + settling;
}

const costs = [];
for (const [kind, add] of Object.entries(adds)) {
  for (const [name, edit] of [['add'], ...Object.entries(edits)]) {
    let [few, many] = [Infinity, Infinity];
    for (let trial = 0; trial < TRIALS; trial++) {
      few = Math.min(few, await measure(add, edit, FEW));
      many = Math.min(many, await measure(add, edit, MANY));
    }
    costs.push({ kind, edit: name, 'ms, 1,000': few, 'ms, 10,000': many, ratio: many / few });
  }
}

const hopeless = {
  'a thin box': { shape: 'box', size: [0.05, 50_000] },
  'a thin V': {
    shape: 'polygon',
    points: [
      [0, 0],
      [9, 50_000],
      [0, 0.05],
      [-9, 50_000],
    ],
  },
  'too large a box': { shape: 'box', size: [0.1, 50_000] },
};
const { dots } = (await createWorld({ groups: { dots: { capacity: 100_000, radius: 0.05 } } }))
  .groups;
const refusals = Object.entries(hopeless).map(([name, region]) => ({
  'fill of': name,
  ms: time(1, () => assert.throws(() => dots.fill({ region }), RangeError)),
}));

printRows({ costs, refusals }, flags);
