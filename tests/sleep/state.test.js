import { applyImpulse, createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { claimCores } from '../determinism/play.js';
import { createRandom } from '../random.js';
import { awakeIn, bed, fallAsleep, pour } from './beds.js';

const TICKS = 200;

/** The edits of a tick, which depend on nothing but its number and the world's state. */
function edit(world) {
  const random = createRandom(world.tick);
  const { discs } = world.groups;
  const x = 2 * random() + (world.tick % 100 ? 0 : 9);
  const edits = [
    () => discs.kill(Math.floor(10 * x)),
    () => discs.spawn(x, 1, 0, -3),
    () => applyImpulse(discs, x, 0.3, 0.1, 0, 1),
    () => world.colliders.peg.teleport(x, 0.75),
    () => {
      discs.vx[discs.slotOf(720)] = 0.02;
    },
  ];
  if (world.tick % 10 === 0) edits[(world.tick / 10) % edits.length]();
}

test.each(['f32', 'f64'])(
  'in %s, snapshots, rollback and threads give the same bits while regions sleep and wake',
  async (precision) => {
    const made = await bed(
      { precision },
      { friction: 0.2, drag: 3, links: 10, capacity: 800 },
      {
        colliders: {
          floor: { shape: 'plane', point: [0, 0], normal: [0, 1] },
          peg: { shape: 'circle', center: [0, 5], radius: 0.1 },
        },
      },
    );
    const { world, discs } = made;
    pour(made, 120, 6);
    const rope = discs.addRope({ from: [6, 1], to: [6, 2.2], segments: 10 });
    discs.pin(rope.particles[10]);
    fallAsleep(world);

    // Each snapshot is taken between an edit and the tick that answers it.
    const saved = [];
    const hashes = [];
    const awake = [];
    for (let tick = 0; tick < TICKS; tick++) {
      edit(world);
      saved.push(world.snapshot());
      world.step();
      hashes.push(world.hash());
      awake.push(awakeIn(discs));
    }
    expect(awake.filter((count) => count > 0 && count < 600).length).toBeGreaterThan(TICKS / 2);

    const replay = (target, from, count) => {
      target.restore(saved[from]);
      for (let tick = from; tick < Math.min(from + count, TICKS); tick++) {
        if (tick > from) edit(target);
        target.step();
        expect(target.hash()).toBe(hashes[tick]);
      }
    };
    for (let from = TICKS - 5; from >= 0; from -= 5) replay(world, from, 6);
    claimCores(3);
    const threaded = await createWorld(saved[0], { threads: 3 });
    threaded.engine.core.shareEveryStage();
    replay(threaded, 0, TICKS);
    threaded.dispose();
  },
);
