import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../random.js';
import { eventsOf, particlesOf } from './slots.js';

async function ring(group, scene) {
  const world = await createWorld({ groups: { p: group }, ...scene });
  return [world.groups.p, world];
}

test('a second kill, after the slot is reused, returns false and spares the newcomer', async () => {
  const [p] = await ring({ capacity: 1 });
  const old = p.spawn(0, 0);
  expect(p.kill(old)).toBe(true);
  const young = p.spawn(1, 1);
  expect([p.kill(old), p.slotOf(old), p.slotOf(young), p.count]).toEqual([false, -1, 0, 1]);
});

test('a reused slot has its spawn point as its previous position', async () => {
  const [p, world] = await ring({ capacity: 1 });
  p.spawn(100, 100, 60, 0);
  world.step();
  p.spawn(-3, 4, 60, 0);
  expect([p.prevX[0], p.prevY[0], p.x[0], p.y[0]]).toEqual([-3, 4, -3, 4]);
  world.addEmitter({ group: 'p', position: [7, 8], rate: 90, speed: 5 });
  world.step();
  expect([p.prevX[0], p.prevY[0]]).toEqual([7, 8]);
});

test('a written position is a teleport', async () => {
  const [p, world] = await ring({ capacity: 1 });
  p.spawn(0, 0, 60, 0);
  p.x[0] = 50;
  world.step();
  expect([p.prevX[0], p.x[0]]).toEqual([50, 51]);
});

test.each([
  ['overwrite', 7],
  ['overwrite', 300],
  ['drop', 7],
  ['drop', 700],
])(
  'a ring that does %s when its %i slots are full follows a plain model',
  async (whenFull, capacity) => {
    const [p, world] = await ring({ capacity, whenFull }, { dt: 1 });
    const random = createRandom(capacity);
    const pick = (n) => Math.floor(random() * n);
    const slots = Array(capacity).fill(null);
    let head = 0;
    function add(life) {
      if (slots.includes(null)) while (slots[head % capacity]) head++;
      else if (whenFull === 'drop') return -1;
      slots[head % capacity] = { id: head, death: world.tick + life };
      return head++;
    }
    const emitter = world.addEmitter({ group: 'p', lifetime: 9 });
    for (let round = 0; round < 200; round++) {
      for (let n = pick(capacity / 3); n > 0; n--) {
        const life = pick(8) ? 1 + pick(12) : Infinity;
        expect(p.spawn(0, 0, 0, 0, life < Infinity ? { lifetime: life } : {})).toBe(add(life));
      }
      const burst = pick(4) ? 0 : pick(capacity);
      emitter.burst(burst);
      for (let n = 0; n < burst; n++) add(9);
      for (let n = pick(capacity / 4 + 2); n > 0; n--) {
        const id = Math.max(0, head - pick(2 * capacity));
        const lives = slots[id % capacity]?.id === id;
        expect(p.kill(id)).toBe(lives);
        if (lives) slots[id % capacity] = null;
      }
      world.step();
      for (let i = 0; i < capacity; i++) if (slots[i]?.death <= world.tick) slots[i] = null;
      expect(slots.map((_, i) => p.idAt(i)).join()).toBe(slots.map((one) => one?.id ?? -1).join());
      expect(p.count).toBe(slots.filter(Boolean).length);
    }
    p.clear();
    expect([p.count, p.alive.includes(1)]).toEqual([0, false]);
  },
);

test('a burst that wraps round a ring with survivors in it leaves them untouched', async () => {
  const [p, world] = await ring({ capacity: 40 });
  const ids = Array.from({ length: 70 }, (_, i) => p.spawn(i, 0));
  const kept = ids.slice(30).filter((id) => id % 3 === 0);
  for (const id of ids) if (!kept.includes(id)) p.kill(id);
  const emitter = world.addEmitter({ group: 'p', position: [-1, 0] });
  emitter.burst(40 - kept.length);
  expect(particlesOf(p).map(({ x }) => x)).toEqual([...kept, ...Array(40 - kept.length).fill(-1)]);
});

describe('a lifetime', () => {
  test.each([1 / 60, 1 / 144, 0.01, 0.1])('of k ticks of %f s ends on tick k', async (dt) => {
    const [p, world] = await ring({ capacity: 500 }, { dt });
    for (let k = 1; k <= 500; k++) p.spawn(0, 0, 0, 0, { lifetime: k * dt });
    for (let k = 1; k <= 500; k++) {
      world.step();
      expect(p.count).toBe(500 - k);
    }
  });

  test('longer than 65,535 ticks is exact', async () => {
    const [p, world] = await ring({ capacity: 1 }, { dt: 1 });
    p.spawn(0, 0, 0, 0, { lifetime: 140_000 });
    world.step(139_999);
    expect([p.count, p.ageAt(0)]).toEqual([1, 139_999]);
    world.step();
    expect(p.count).toBe(0);
  });

  test('ends before the births of its tick, so a ring of one lifetime never overflows', async () => {
    const emitters = { e: { group: 'p', rate: 1000, lifetime: 0.5 } };
    const [p, world] = await ring({ capacity: 500, deathEvents: true }, { emitters });
    const causes = [];
    for (let tick = 0; tick < 120; tick++) {
      world.step();
      causes.push(...eventsOf(world, 'cause'));
    }
    expect(causes).toEqual(Array(1500).fill({ cause: 'expired' }));
    expect(p.count).toBe(500);
  });
});

describe.each(['semi-implicit', 'verlet', 'explicit'])('under %s', (integrator) => {
  test.each(['x', 'y', 'vx', 'vy'])(
    'a %s that is not finite kills and counts that particle alone',
    async (field) => {
      const colliders = { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } };
      const [p, world] = await ring({ capacity: 600, integrator }, { colliders });
      for (let i = 0; i < 600; i++) p.spawn(i, 5, 1, 0);
      [Number.NaN, Infinity, -Infinity].forEach((value, k) => {
        p[field][1 + 256 * k] = value;
      });
      world.step(2);
      expect([p.count, p.lost]).toEqual([597, 3]);
      expect(
        particlesOf(p).every(({ x, y, vx }) => Number.isFinite(x) && y === 5 && vx === 1),
      ).toBe(true);
    },
  );

  test.each([
    ['radius', [Number.NaN, Infinity, -1]],
    ['mass', [Number.NaN, Infinity, -1, 0]],
  ])('an impossible %s kills and counts that particle alone', async (field, values) => {
    const colliders = { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } };
    const [p, world] = await ring(
      { capacity: 900, integrator, attributes: [field] },
      { colliders },
    );
    for (let i = 0; i < 900; i++) p.spawn(i, 5, 1, 0);
    values.forEach((value, k) => {
      p[field][1 + 256 * k] = value;
    });
    world.step();
    expect([p.count, p.lost]).toEqual([900 - values.length, values.length]);
    expect(values.map((_, k) => p.alive[1 + 256 * k])).toEqual(values.map(() => 0));
  });

  test('drag brings a speed to exactly zero', async () => {
    const [p, world] = await ring({ capacity: 1, drag: 6, integrator });
    p.spawn(0, 0, 1, -1);
    world.step(500);
    expect([Math.abs(p.vx[0]), Math.abs(p.vy[0])]).toEqual([0, 0]);
  });
});

test('an f32 spark takes at most 40 bytes', async () => {
  const [, one] = await ring({ capacity: 1 });
  const [, million] = await ring({ capacity: 1_000_001 });
  expect(million.byteLength - one.byteLength).toBeLessThanOrEqual(40_000_000);
});
