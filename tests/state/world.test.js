import { createLoop, createWorld } from 'fourbeat';
import { diffSnapshots, inspectSnapshot } from 'fourbeat/replay';
import { describe, expect, test } from 'vitest';
import { readSnapshot } from '../../src/replay/read-snapshot.ts';
import { scene } from '../replay/game.js';
import { rewriteBody, rewriteDescription } from './reseal.js';

describe('a snapshot', () => {
  test.each(['f32', 'f64'])('alone makes an %s world with the same future', async (precision) => {
    const world = await createWorld({ ...scene, precision, seed: 9 });
    world.step(40);
    world.emitters.dust.set({ rate: 5 });
    const copy = await createWorld(world.snapshot());
    for (const each of [world, copy]) each.step(40);
    expect([copy.tick, copy.hash(), copy.scene]).toEqual([80, world.hash(), world.scene]);
  });

  test('is read at once, so its buffer can be reused while the world is being made', async () => {
    const world = await createWorld(scene);
    const bytes = world.snapshot();
    const pending = createWorld(bytes);
    bytes.fill(0);
    expect((await pending).hash()).toBe(world.hash());
  });

  test('takes 24 bytes for each moving spark, and none for an empty slot', async () => {
    const world = await createWorld({ groups: { sparks: { capacity: 1_000_000 } } });
    const spawn = (i) => world.groups.sparks.spawn(i, i, i, i);
    for (let i = 0; i < 10; i++) spawn(i);
    const { length } = world.snapshot();
    for (let i = 0; i < 1000; i++) spawn(i);
    expect(length).toBeLessThan(8000);
    expect(world.snapshot().length - length).toBe(24_000);
  });

  test('holds a NaN that was written between ticks, and that particle is still lost', async () => {
    const world = await createWorld(scene);
    world.step(10);
    world.groups.dust.vx[1] = Number.NaN;
    const copy = await createWorld(world.snapshot());
    for (const each of [world, copy]) each.step();
    expect([copy.groups.dust.lost, copy.hash()]).toEqual([1, world.hash()]);
  });

  test('opens when its release wrote the same scene with fewer defaults', async () => {
    const world = await createWorld(scene);
    world.step(20);
    const older = rewriteDescription(world.snapshot(), ([, list]) => [JSON.stringify(scene), list]);
    const later = await createWorld(scene);
    later.restore(older);
    expect(later.hash()).toBe(world.hash());
    expect(diffSnapshots(older, world.snapshot())).toBeUndefined();
  });

  test.each(['tick', 'draws', 'nextId'])('with a fraction for its %s is refused', async (name) => {
    const world = await createWorld(scene);
    const bytes = world.snapshot();
    const { tables } = readSnapshot(bytes);
    tables.get('world').columns.set(name, Float64Array.of(100.5));
    expect(() => world.restore(rewriteBody(bytes, tables))).toThrow('a count is not whole');
  });

  test('describes itself', async () => {
    const world = await createWorld(scene);
    world.step(15);
    expect(inspectSnapshot(world.snapshot())).toMatchObject({
      tick: 15,
      hash: world.hash(),
      scene: world.scene,
      rows: { 'groups.balls': 0, 'groups.dust': 5, colliders: 1 },
    });
  });
});

describe('the first difference', () => {
  /** Twelve spawns into four slots, so that ids 8 to 11 are alive. */
  async function saved(change, definition = {}) {
    const groups = { a: { capacity: 2 }, b: { capacity: 4, ...definition } };
    const world = await createWorld({ user: 2, groups });
    for (let i = 0; i < 12; i++) world.groups.b.spawn(i, 1, 0, 0);
    change?.(world);
    return world.snapshot();
  }

  test('is nothing for equal worlds', async () => {
    expect(diffSnapshots(await saved(), await saved())).toBeUndefined();
  });

  test('names the group, the earliest particle, the field and both values', async () => {
    const moved = await saved(({ groups: { b } }) => {
      b.x[3] = 0;
      b.vy[2] = 2.5;
    });
    expect(diffSnapshots(await saved(), moved)).toEqual({
      table: 'groups.b',
      group: 'b',
      row: 2,
      particle: 10,
      field: 'vy',
      a: 0,
      b: 2.5,
      message: 'vy of particle 10 in group b is 0 against 2.5',
    });
  });

  test.each([
    [(world) => world.groups.b.kill(9), 'alive of particle 9 in group b is true against false'],
    [(world) => world.groups.b.kill(11), 'alive of particle 11 in group b is true against false'],
    [(world) => world.groups.b.clear(), 'alive of particle 8 in group b is true against false'],
    [(world) => world.groups.b.set({ drag: 2 }), 'drag of group b is 0 against 2'],
    [(world) => world.user.set([0, -0]), 'user[1] is 0 against -0'],
    [(world) => world.step(), 'world.tick is 0 against 1'],
  ])('of %s is: %s', async (change, message) => {
    expect(diffSnapshots(await saved(), await saved(change)).message).toBe(message);
  });

  test('in a table beside the group names the particle too', async () => {
    const solved = { links: 1, whenFull: 'overwrite' };
    const pinned = (y) =>
      saved(({ groups: { b } }) => {
        b.kill(8);
        b.pin(10);
        b.moveTo(10, 10, y);
      }, solved);
    const { message } = diffSnapshots(await pinned(2), await pinned(3));
    expect(message).toBe('pins.y of particle 10 in group b is 2 against 3');
  });

  test('between scenes is a path', async () => {
    const { message } = diffSnapshots(await saved(), await saved(undefined, { capacity: 5 }));
    expect(message).toBe('scene.groups.b.capacity is 4 against 5');
  });
});

test('ten seconds at any frame rate, or with jitter, give one hash at tick 590', async () => {
  const reference = await createWorld(scene);
  reference.step(590);
  for (const [rate, jitter] of [[30], [60], [120], [144], [240], [60, 0.9], [144, 0.5]]) {
    const world = await createWorld(scene);
    let hash;
    function step() {
      world.step();
      if (world.tick === 590) hash = world.hash();
    }
    const loop = createLoop({ dt: world.dt, step });
    const timeOf = (frame) => (frame + (jitter ?? 0) * (((frame * frame) % 10) / 10)) / rate;
    for (let frame = 0; frame < 10 * rate; frame++) loop.advance(timeOf(frame + 1) - timeOf(frame));
    expect([world.tick, hash]).toEqual([600, reference.hash()]);
  }
});

test('a tab hidden for ten minutes releases only 250 ms of particles', async () => {
  const world = await createWorld({
    groups: { sparks: { capacity: 10_000 } },
    emitters: { fountain: { group: 'sparks', position: [0, 0], rate: 1000 } },
  });
  createLoop({ dt: world.dt, step: world.step }).advance(600);
  expect(world.groups.sparks.count).toBe(250);
});
