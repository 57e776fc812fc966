import { setTimeout as sleep } from 'node:timers/promises';
import { createWorld } from 'fourbeat';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { claimCores } from '../determinism/play.js';
import { collectGarbage, garbageOf } from '../garbage.js';
import { fountain } from './fountain.js';
import { readBuild, trapping, watchWorkers } from './workers.js';

const BUSY = fountain(150_000);

async function create(scene, options) {
  const world = await createWorld(scene, options);
  onTestFinished(() => world.dispose());
  return world;
}

beforeEach(() => claimCores(4));
afterEach(() => vi.restoreAllMocks());

describe('the size of a pool', () => {
  test.each([
    [undefined, 4, 1],
    [1, 4, 1],
    [3, 2, 3],
    ['auto', 1, 1],
    ['auto', 4, 4],
    ['auto', 96, 8],
  ])('with threads %s on %i cores is %i, the caller included', async (threads, cores, size) => {
    claimCores(cores);
    const workers = watchWorkers();
    expect((await create({}, { threads })).threads).toBe(size);
    expect(workers).toHaveLength(size - 1);
  });

  test.each([0, -1, 1.5, 65, Number.NaN, '2', null])('cannot be %s', async (threads) => {
    await expect(createWorld({}, { threads })).rejects.toThrow(/options\.threads .*1 to 64/);
  });

  test('follows the module that options.wasm gives', async () => {
    const [plain, shared] = [readBuild('f32'), readBuild('f32-threads')];
    expect((await create({}, { threads: 2, wasm: shared })).threads).toBe(2);
    expect((await create({}, { threads: 'auto', wasm: plain })).threads).toBe(1);
    await expect(createWorld({}, { threads: 2, wasm: plain })).rejects.toThrow('f32-threads.wasm');
    await expect(createWorld({}, { wasm: shared })).rejects.toThrow('f32.wasm');
    const precise = createWorld({ precision: 'f64' }, { threads: 2, wasm: shared });
    await expect(precise).rejects.toThrow('f64-threads.wasm');
  });
});

describe('a world with threads', () => {
  test('has views that show its particles and take writes', async () => {
    const world = await create({ groups: { dust: { capacity: 200_000 } } }, { threads: 3 });
    const { dust } = world.groups;
    const { x, vx } = dust;
    for (let i = 0; i < dust.capacity; i++) dust.spawn(0, 0, 0, 0);
    vx.fill(60);
    world.step(2);
    expect(x.every((value) => Math.abs(value - 2) < 1e-6)).toBe(true);
  });

  test('trades snapshots with worlds of other thread counts', async () => {
    const alone = await create(BUSY);
    let moving = alone.snapshot();
    for (const threads of [3, 1, 2]) {
      const world = await create(moving, { threads });
      world.step(5);
      alone.step(5);
      expect(world.hash()).toBe(alone.hash());
      moving = world.snapshot();
    }
  });

  test('allocates nothing in a tick', async () => {
    claimCores(2);
    const world = await create(fountain(70_000), { threads: 2 });
    world.step(200);
    expect(garbageOf(() => world.step(2000))).toBeLessThan(8000);
  });

  test('uses no processor time while it is idle', async () => {
    const world = await create(BUSY, { threads: 4 });
    world.step(10);
    async function millisecondsUsed() {
      const before = process.cpuUsage();
      await sleep(500);
      return process.cpuUsage(before).user / 1000;
    }
    // One spinning worker would take 500 ms every time. Compiling in the background comes to an end.
    await expect.poll(millisecondsUsed, { timeout: 10_000 }).toBeLessThan(100);
  });

  test.each([
    ['little work', fountain(5000, 500_000), 4],
    ['one core', BUSY, 1],
  ])('leaves its workers out with %s', async (_, scene, cores) => {
    claimCores(cores);
    watchWorkers(trapping());
    const world = await create(scene, { threads: 4 });
    world.step(100);
    expect(world.tick).toBe(100);
  });
});

describe('a worker', () => {
  test('gets chunks of the smallest scene when every stage must be shared', async () => {
    watchWorkers(trapping());
    const world = await create(fountain(10), { threads: 2 });
    world.engine.core.shareEveryStage();
    expect(() => world.step(2)).toThrow('a worker thread failed');
  });

  test('that traps makes this step and every later one throw', async () => {
    watchWorkers(trapping());
    const world = await create(BUSY, { threads: 2 });
    expect(() => world.step(10_000)).toThrow('a worker thread failed');
    expect(world.step).toThrow('a worker thread failed');
  });

  test('that never finishes its chunk gives an error at the deadline', async () => {
    watchWorkers(trapping({ silent: true }));
    const world = await create(BUSY, { threads: 2 });
    let clock = performance.now();
    vi.spyOn(performance, 'now').mockImplementation(() => (clock += 250));
    expect(() => world.step(10_000)).toThrow('no answer for 10 s');
  });

  test('that is ended from outside makes the next step throw', async () => {
    const workers = watchWorkers();
    const world = await create(BUSY, { threads: 3 });
    await workers[0].terminate();
    expect(world.step).toThrow(/a worker thread failed \(exit code/);
  });

  test('that cannot start fails the creation, and the others end', async () => {
    const workers = watchWorkers(
      `if (require('node:worker_threads').threadId % 3 === 0) throw new Error('no room')`,
    );
    await expect(createWorld({}, { threads: 4 })).rejects.toThrow(/start a worker.*no room/);
    expect(await Promise.all(workers.map(({ exited }) => exited))).toHaveLength(3);
  });

  test('ends on dispose', async () => {
    const workers = watchWorkers();
    const world = await createWorld(BUSY, { threads: 3 });
    world.step(10);
    world.dispose();
    world.dispose();
    expect(await Promise.all(workers.map(({ exited }) => exited))).toHaveLength(2);
    expect(world.step).toThrow('disposed');
  });

  test('ends when the creation is aborted', async () => {
    const workers = watchWorkers('for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)))');
    const controller = new AbortController();
    const pending = createWorld({}, { threads: 2, signal: controller.signal });
    await vi.waitUntil(() => workers.length === 1, { timeout: 30_000 });
    controller.abort();
    await expect(pending).rejects.toHaveProperty('name', 'AbortError');
    await workers[0].exited;
  });

  test('ends when its world is collected without a dispose', async () => {
    const workers = watchWorkers();
    await createWorld({}, { threads: 2 }).then(() => {});
    await vi.waitUntil(() => collectGarbage() ?? workers[0].threadId === -1, { timeout: 30_000 });
  });
});

test('a device that refuses 4 GiB of shared memory gets threads with less', async () => {
  const { Memory } = WebAssembly;
  const stingy = new Proxy(Memory, {
    construct(_, [pages]) {
      if (pages.maximum > 4096) throw new RangeError('Out of memory');
      return new Memory(pages);
    },
  });
  WebAssembly.Memory = stingy;
  onTestFinished(() => {
    WebAssembly.Memory = Memory;
  });
  const world = await createWorld({ groups: { p: { capacity: 1 } } }, { threads: 2 });
  world.groups.p.spawn(0, 0, 60, 0);
  world.step();
  expect([world.threads, world.groups.p.x[0]]).toEqual([2, expect.closeTo(1, 6)]);
  world.dispose();
});
