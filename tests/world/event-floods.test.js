import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';

const LINE = { shape: 'plane', point: [0, 0], normal: [0, 1] };

function drain(reader) {
  const events = [];
  for (let event = reader.next(); event; event = reader.next()) events.push({ ...event });
  return events;
}

const ofType = (events, type) => events.filter((event) => event.type === type);

describe.each([2000, 30_000])('%i particles at once', (count) => {
  /** Each crosses y = 0 in the next tick. */
  async function volley(options) {
    const groups = { dots: { capacity: count, restitution: 1 }, children: { capacity: count } };
    const world = await createWorld({ groups });
    for (let i = 0; i < count; i++) world.groups.dots.spawn(i, 0.1, 0, -60, options);
    return { world, ...world.groups, reader: world.events.reader() };
  }

  function expectAll({ world, reader }, type) {
    world.step();
    const ids = new Set(ofType(drain(reader), type).map(({ particle }) => particle));
    const { events } = world;
    expect([ids.size, events.count, events.overflow, reader.missed]).toEqual([count, count, 0, 0]);
  }

  test('all enter a sensor that was added live', async () => {
    const scene = await volley();
    scene.world.addCollider({ ...LINE, response: 'sense' });
    expectAll(scene, 'sense');
  });

  test('all report their deaths, when that was turned on live', async () => {
    const scene = await volley({ lifetime: 0 });
    scene.dots.set({ deathEvents: true });
    expectAll(scene, 'death');
  });

  test('all report their impacts, when that was turned on live', async () => {
    const scene = await volley();
    scene.world.addCollider(LINE);
    scene.dots.set({ contactEvents: true });
    expectAll(scene, 'contact');
  });

  test('all set off a sub-emitter that was added live', async () => {
    const { world, children } = await volley({ lifetime: 0 });
    world.addEmitter({ group: 'children', trigger: { on: 'death', group: 'dots' } });
    world.step();
    expect([children.count, world.events.overflow]).toEqual([count, 0]);
  });
});

/** Each of `emitters` makes 2,000 particles that die together on tick 3. */
async function bursts(limits, emitters = 1) {
  const groups = { dots: { capacity: 2000 * emitters } };
  const world = await createWorld({ dt: 1, groups, limits });
  world.groups.dots.set({ deathEvents: true });
  const burst = { group: 'dots', bursts: [{ count: 2000 }], duration: 0, lifetime: 3 };
  const ids = Array.from({ length: emitters }, () => world.addEmitter(burst).id);
  return { world, ids, reader: world.events.reader() };
}

test.each([
  [undefined, 1, 2000],
  [100, 1, 100],
  [100, 5, 100],
  [0, 5, 0],
])('with limits.events %s, %i emitters are heard to be done', async (events, emitters, deaths) => {
  const { world, ids, reader } = await bursts({ events }, emitters);
  world.step(3);
  const listed = Array.from({ length: world.events.count }, (_, i) => ({ ...world.events.at(i) }));
  expect(ofType(listed, 'done').map(({ source }) => source)).toEqual(ids);
  expect(ofType(listed, 'death')).toHaveLength(deaths);
  expect(drain(reader)).toEqual(listed);
  const lost = 2000 * emitters - deaths;
  expect([world.events.overflow, reader.missed]).toEqual([lost, lost]);
  expect((await createWorld(world.snapshot())).hash()).toBe(world.hash());
});

test('a reader that falls far behind still gets each done, once and in order', async () => {
  const { world, ids, reader } = await bursts({ events: 10 }, 2);
  world.step(3);
  const rain = world.addEmitter({ group: 'dots', rate: 7, lifetime: 0.01, duration: 50 });
  world.step(49);
  const early = [{ ...reader.next() }];
  world.step(10);
  const events = [...early, ...drain(reader)];
  expect(ofType(events, 'done').map(({ source }) => source)).toEqual([...ids, rain.id]);
  const ticks = events.map(({ tick }) => tick);
  expect(ticks).toEqual(ticks.toSorted((a, b) => a - b));
  expect(ofType(events, 'death').length + reader.missed).toBe(4000 + 7 * 50);
});

test('a reader counts only what was lost after it was made, and no trigger', async () => {
  const { world, reader } = await bursts({ events: 100 });
  world.addEmitter({ group: 'dots', trigger: { on: 'death', group: 'dots' } });
  world.step(3);
  const late = world.events.reader();
  world.step();
  for (const one of [reader, late, reader]) drain(one);
  expect([reader.missed, late.missed]).toEqual([1900, 0]);
});

test('the impacts of a prewarm are not counted as lost', async () => {
  const world = await createWorld({
    groups: { dots: { capacity: 100, contactEvents: true } },
    colliders: { floor: LINE },
    limits: { events: 1 },
  });
  const reader = world.events.reader();
  const down = { position: [0, 1], angle: -Math.PI / 2, speed: 10 };
  world.addEmitter({ group: 'dots', ...down, bursts: [{ count: 50 }], prewarm: 1 });
  world.step();
  expect([drain(reader), reader.missed, world.groups.dots.count]).toEqual([[], 0, 50]);
});
