// The room that a world has, unasked, for the swarms and pictures of live edits.

import { createWorld } from 'fourbeat';
import { expect, onTestFinished, test, vi } from 'vitest';
import { growWithSpareRoom } from '../../src/store/spare-room.ts';

const MB = 1e6;
const groups = { dots: { capacity: 1_100_000 } };
const blockOf = (world) => world.groups.dots.x.buffer.byteLength;
const zigzag = (count) => Array.from({ length: count }, (_, i) => [i, i % 2]);

/** A device that gives a module no more than this. */
function limitMemory(bytes) {
  const { grow } = WebAssembly.Memory.prototype;
  const spy = vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(function (pages) {
    if (this.buffer.byteLength + 65536 * pages > bytes) throw new RangeError('out of memory');
    return grow.call(this, pages);
  });
  onTestFinished(() => spy.mockRestore());
}

test.each([
  ['f32', 195],
  ['f64', 290],
])('in %s it is about %i MB at most, and limits do without it', async (precision, most) => {
  const scene = { precision, groups };
  const world = await createWorld(scene);
  const bare = await createWorld({ ...scene, limits: { points: 1024, swarmSlots: 0 } });
  expect((blockOf(world) - blockOf(bare)) / MB / most).toBeCloseTo(1, 1);
  expect(Math.abs(world.byteLength - bare.byteLength)).toBeLessThan((most * MB) / 100);
});

test.each([1, 2])('a device that refuses it gives the same run, on %i threads', async (threads) => {
  const scene = {
    groups: { ...groups, stars: { capacity: 1000 } },
    forces: { pull: { kind: 'gravitation', group: 'stars', strength: 1, softening: 0.1 } },
    emitters: { jet: { group: 'stars', rate: 30_000, speed: [1, 9] } },
    colliders: { land: { shape: 'chain', points: zigzag(9) } },
  };
  const roomy = await createWorld(scene);
  limitMemory(64 * MB);
  const tight = await createWorld(scene, { threads });
  onTestFinished(() => tight.dispose());
  for (const world of [roomy, tight]) world.step(5);
  expect(tight.hash()).toBe(roomy.hash());
  tight.restore(roomy.snapshot());
  expect(() => tight.addForce({ kind: 'flock', range: 1 })).toThrow('limits.swarmSlots is 5096');
});

test('it never takes a world past 4 GiB', async () => {
  const limits = { colliders: 500_000 };
  const world = await createWorld({ groups: { dots: { capacity: 80_000_000 } }, limits });
  expect(blockOf(world)).toBeGreaterThan(2 ** 32 - 195 * MB);
});

test("edits of a collider do not creep through the emitters' room", async () => {
  const colliders = { land: { shape: 'chain', points: zigzag(100) } };
  const world = await createWorld({ groups, colliders });
  const words = new Int32Array(world.groups.dots.x.buffer);
  const pagesInUse = () => {
    const pages = new Set();
    for (let i = 1; i < words.length; i += 1024) if (words[i] | words[i + 2]) pages.add(i);
    return pages.size;
  };
  const before = pagesInUse();
  for (let i = 0; i < 1000; i++) world.colliders.land.set({ points: zigzag(200 + (i % 2)) });
  // End to end, those points would fill 780 pages of 4 kB.
  expect(pagesInUse() - before).toBeLessThan(40);
});

test('a fault in laying it out is not taken for a refusal of its size', async () => {
  const { engine } = await createWorld({ groups: { dust: { capacity: 1 } } });
  const layOutSpareRoom = vi.fn().mockImplementationOnce(() => {
    throw new WebAssembly.RuntimeError('unreachable');
  });
  vi.spyOn(engine, 'core', 'get').mockReturnValue({ ...engine.core, layOutSpareRoom });
  expect(() => growWithSpareRoom(engine)).toThrow('unreachable');
});
