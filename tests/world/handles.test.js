import { createWorld } from 'fourbeat';
import { describe, expect, test } from 'vitest';

const groups = { sparks: { capacity: 100 } };
const GONE = /has been removed, or undone by a restore/;

describe.each([
  ['forces', 'addForce', { kind: 'attractor', position: [1, 2], strength: 3 }, 'softening'],
  [
    'colliders',
    'addCollider',
    {
      shape: 'chain',
      points: [
        [0, 0],
        [1, 2],
      ],
    },
    'angle',
  ],
  ['emitters', 'addEmitter', { group: 'sparks', position: [1, 2] }, 'rate'],
])('a handle to one of the %s', (family, add, definition, key) => {
  const create = () => createWorld({ groups, [family]: { own: definition } });

  test('is found again by its id, as the same object', async () => {
    const world = await create();
    for (const handle of [world[family].own, world[add](definition)]) {
      expect(world.find(handle.id)).toBe(handle);
    }
    for (const id of [0, 3, -1, 0.5, Number.NaN]) expect(world.find(id)).toBeUndefined();
  });

  test('changes only the keys that it is given, and undefined is the default', async () => {
    const handle = (await create())[family].own;
    handle.set({ [key]: 0.25 });
    expect(handle.get()).toMatchObject({ ...definition, [key]: 0.25 });
    handle.set({ [key]: undefined });
    expect(handle.get()).toMatchObject({ ...definition, [key]: 0 });
  });

  test('refuses an assignment, which would change nothing', async () => {
    const handle = (await create())[family].own;
    expect(() => Object.assign(handle, { [key]: 2 })).toThrow(TypeError);
  });

  test('refuses a bad change whole', async () => {
    const world = await create();
    const hash = world.hash();
    expect(() => world[family].own.set({ [key]: 1, group: 'sprks' })).toThrow(
      `${family}.own.group is "sprks"`,
    );
    expect(world.hash()).toBe(hash);
  });

  test('follows its own entry when an earlier one is removed', async () => {
    const world = await create();
    const later = world[add]({ ...definition, [key]: 0.5 });
    world[family].own.remove();
    expect(later.get()).toMatchObject({ ...definition, [key]: 0.5 });
  });

  test('says that it is removed, and never touches what takes its place', async () => {
    const world = await create();
    const removed = world[add](definition);
    removed.remove();
    const successor = world[add](definition);
    const hash = world.hash();
    expect([removed.exists, world.find(removed.id)]).toEqual([false, undefined]);
    expect(successor.id).not.toBe(removed.id);
    expect(() => removed.set({ [key]: 1 })).toThrow(GONE);
    expect(() => removed.moveTo(1, 1)).toThrow(GONE);
    expect(() => removed.remove()).toThrow(GONE);
    expect(world.hash()).toBe(hash);
  });

  test('is undone by a restore, even if the same call then gives the same id', async () => {
    const world = await create();
    const saved = world.snapshot();
    const undone = world[add](definition);
    world.restore(saved);
    const again = world[add](definition);
    expect(again.id).toBe(undone.id);
    expect([undone.exists, again.exists]).toEqual([false, true]);
    expect(() => undone.remove()).toThrow(GONE);
  });

  test('is not fooled by another thing with its id in a snapshot from elsewhere', async () => {
    const [world, other] = [await create(), await create()];
    const mine = world[add](definition);
    other[add]({ ...definition, [key]: 0.5 });
    world.restore(other.snapshot());
    expect(mine.exists).toBe(false);
    expect(world.find(mine.id).get()[key]).toBe(0.5);
  });

  test('lives again when a restore undoes its removal', async () => {
    const world = await create();
    const handles = [world[family].own, world[add](definition)];
    const saved = world.snapshot();
    for (const handle of handles) handle.remove();
    world.restore(saved);
    expect(handles.map((handle) => handle.get())).toMatchObject([definition, definition]);
  });
});

test('a group takes back its own definition, and refuses only a change to what is fixed', async () => {
  const { sparks } = (await createWorld({ groups })).groups;
  sparks.set({ ...sparks.get(), drag: 2 });
  expect(sparks.get().drag).toBe(2);
  expect(() => sparks.set({ capacity: 101 })).toThrow("fixed for the world's life");
});

const ONE_OF_EACH = {
  user: 1,
  gravity: [0, -1],
  groups: { g: { capacity: 1, bodies: 1 } },
  forces: { sun: { kind: 'attractor', position: [0, 0], strength: 1 } },
  colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
  emitters: { jet: { group: 'g' } },
  contents: { rock: { kind: 'body', group: 'g', points: [[3, 4]] } },
};

test('an unused number of world.user is the id of nothing, and each handle says its type', async () => {
  const world = await createWorld(ONE_OF_EACH);
  expect(world.find(world.user[0])).toBeUndefined();
  const handles = [
    world.forces.sun,
    world.colliders.floor,
    world.emitters.jet,
    world.contents.rock,
  ];
  const types = handles.map(({ id }) => world.find(id).type);
  expect(types).toEqual(['force', 'collider', 'emitter', 'body']);
});

test('assigning to a field throws, where it would change no physics', async () => {
  const world = await createWorld(ONE_OF_EACH);
  for (const [object, key] of [
    [world, 'dt'],
    [world.groups.g, 'radius'],
    [world.groups.g, 'x'],
    [world.forces.sun, 'id'],
  ]) {
    expect(() => Object.assign(object, { [key]: 3 })).toThrow(TypeError);
  }
});

test('undefined returns gravity to its default, and is refused as a body’s position', async () => {
  const world = await createWorld(ONE_OF_EACH);
  expect(() => world.contents.rock.set({ position: undefined })).toThrow('position is missing');
  expect(world.contents.rock.get().position).toEqual([3, 4]);
  world.set({});
  expect(world.gravity).toEqual([0, -1]);
  world.set({ gravity: undefined });
  expect(world.gravity).toEqual([0, 0]);
});
