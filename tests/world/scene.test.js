import { createWorld } from 'fourbeat';
import { describe, expect, test, vi } from 'vitest';

const withGroup = (fields, rest) => ({ groups: { sparks: { capacity: 4, ...fields } }, ...rest });
const withFloor = (fields) => ({
  colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1], ...fields } },
});
const withEmitter = (fields) =>
  withGroup({}, { emitters: { jet: { group: 'sparks', ...fields } } });

const refusal = (scene, options) =>
  createWorld(scene, options).then(
    () => expect.fail('the scene was accepted'),
    (error) => error,
  );

describe('a slip of the keyboard gets the name that was meant', () => {
  test.each([
    ['gravty', 'gravity', { gravty: [0, -1] }],
    ['groups.sparks.Capacity', 'capacity', withGroup({ Capacity: 1 })],
    ['groups.sparks.restitutoin', 'restitution', withGroup({ restitutoin: 1 })],
    ['groups.sparks.contact', 'solid', withGroup({ contact: 'Solids' })],
    ['groups.sparks.attributes[0]', 'color', withGroup({ attributes: ['colour'] })],
    ['colliders.floor.shape', 'plane', withFloor({ shape: 'plain' })],
    ['colliders.ball.shpae', 'shape', { colliders: { ball: { shpae: 'circle', radius: 1 } } }],
    ['colliders.floor.normals', 'normal', withFloor({ normals: [0, 1] })],
    ['emitters.jet.group', 'sparks', withEmitter({ group: 'spark' })],
    ['emitters.jet.lifeTime', 'lifetime', withEmitter({ lifeTime: 1 })],
    ['limits.event', 'events', { limits: { event: 1 } }],
  ])('%s: %s', async (path, meant, scene) => {
    const { message } = await refusal(scene);
    expect(message.startsWith(`${path} is `), message).toBe(true);
    expect(message).toContain(`did you mean "${meant}"?`);
  });

  test('and so does an option', async () => {
    expect((await refusal({}, { thread: 2 })).message).toMatch(/^options\.thread .*"threads"\?/);
  });

  test('but a key that is like none gets only the list', async () => {
    const { message } = await refusal({ wallpaper: 1 });
    expect(message).toMatch(/^wallpaper is an unknown key; use one of .*gravity/);
    expect(message).not.toContain('did you mean');
  });
});

test.each([
  ['the scene is missing; it must be a plain object', undefined],
  ['the scene is null; it must be a plain object', null],
  ['the scene is "{}"; it must be a plain object', '{}'],
  ['the scene is []; it must be a plain object', []],
  ['the scene is of type Promise; it must be a plain object', Promise.resolve({})],
  ['groups is [an object]; it must be a plain object', { groups: [{ capacity: 1 }] }],
  ['groups is null; it must be a plain object', { groups: null }],
  ['dt is "0.01"; it must be a finite number', { dt: '0.01' }],
  [
    'seed is 1n; it must be a whole number from -9007199254740991 to 9007199254740991',
    { seed: 1n },
  ],
  ['gravity is an object; it must be a list of 2', { gravity: { x: 0, y: -1 } }],
  ['gravity is [0, -1, 0]; it must be a list of 2', { gravity: [0, -1, 0] }],
  ['gravity[1] is null; it must be a finite number', { gravity: [0, null] }],
  [
    'groups.sparks.capacity is missing; it must be a whole number from 1 to 9007199254740991',
    { groups: { sparks: {} } },
  ],
  [
    'groups.sparks.deathEvents is "true"; it must be true or false',
    withGroup({ deathEvents: 'true' }),
  ],
])('a wrong type is a TypeError: %s', async (message, scene) => {
  expect(await refusal(scene)).toEqual(new TypeError(message));
});

test.each([
  ['groups.sparks.restitution is 1.5; it must be between 0 and 1', withGroup({ restitution: 1.5 })],
  ['groups.sparks.drag is -1; it must be 0 or more', withGroup({ drag: -1 })],
  ['groups.sparks.mass is 0; it must be above 0', withGroup({ mass: 0 })],
  ['groups.sparks.mass is 1e-60; it must be above 0', withGroup({ mass: 1e-60 })],
  ['substeps is 2.5; it must be a whole number from 1 to 1024', { substeps: 2.5 }],
  ['gravity[0] is 1e+39; it must be within ±1e+38', { gravity: [1e39, 0] }],
])('a number out of range is a RangeError: %s', async (message, scene) => {
  expect(await refusal(scene)).toEqual(new RangeError(message));
});

test('a number too large for f32 is accepted in f64', async () => {
  const world = await createWorld({ precision: 'f64', gravity: [1e39, 0] });
  expect(world.gravity).toEqual([1e39, 0]);
});

const FULL = {
  dt: 0.01,
  gravity: [0, -9.81],
  groups: { b: { capacity: 50, drag: 0.5 }, a: { capacity: 50, radius: 0.1, contact: 'solid' } },
  forces: {
    10: { kind: 'attractor', position: [0, 1], strength: 0.7, softening: 0.1 },
    2: { kind: 'spring', anchor: [0.3, 0], stiffness: 3.1 },
    Z: {
      kind: 'vortex',
      position: [0, 1],
      strength: 1.3,
      region: { shape: 'circle', radius: 4, fade: 1 },
    },
    é: { kind: 'wind', velocity: [1, 0] },
  },
  colliders: { ...withFloor().colliders, peg: { shape: 'circle', center: [0, 1], radius: 0.2 } },
  emitters: {
    y: { group: 'a', position: [0, 2], rate: 100, speed: [1, 2] },
    x: { group: 'b', position: [1, 2], bursts: [{ time: 0.1, count: 20 }], lifetime: [1, 2] },
  },
  contents: {
    heap: { kind: 'fill', group: 'a', region: { shape: 'circle', center: [2, 1], radius: 0.3 } },
  },
  limits: { events: 10 },
};

/** The path of every number in a value, and a copy of the value with that number replaced. */
function* eachNumber(value, path, replacement) {
  if (typeof value === 'number') yield [path, replacement];
  if (typeof value !== 'object') return;
  for (const [key, inner] of Object.entries(value)) {
    const innerPath = Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    for (const [found, copy] of eachNumber(inner, innerPath, replacement)) {
      yield [found, Object.assign(structuredClone(value), { [key]: copy })];
    }
  }
}

test.each([Number.NaN, Infinity, -Infinity])(
  '%d is refused in place of any number',
  async (bad) => {
    const cases = [...eachNumber((await createWorld(FULL)).scene, '', bad)];
    expect(cases.length).toBeGreaterThan(90);
    for (const [path, scene] of cases) {
      expect((await refusal(scene)).message).toBe(`${path} is ${bad}; it must be a finite number`);
    }
  },
);

describe('a scene', () => {
  async function hashAfterRun(scene) {
    const world = await createWorld(scene);
    world.step(30);
    return world.hash();
  }

  test('is left as it was, and later changes to it do nothing', async () => {
    const scene = structuredClone(FULL);
    const pending = hashAfterRun(scene);
    expect(scene).toEqual(FULL);
    scene.gravity[1] = 5;
    scene.emitters.y.speed[0] = 0;
    expect(await pending).toBe(await hashAfterRun(FULL));
  });

  test('runs the same with its defaults filled in', async () => {
    expect(await hashAfterRun((await createWorld(FULL)).scene)).toBe(await hashAfterRun(FULL));
  });

  test('runs the same with 0 for −0, as JSON writes it', async () => {
    expect(await hashAfterRun({ ...FULL, gravity: [-0, -9.81] })).toBe(await hashAfterRun(FULL));
  });

  test('gives out ids in code-unit order of names, whatever the order of keys', async () => {
    const forces = Object.fromEntries(Object.entries(FULL.forces).reverse());
    const world = await createWorld({ ...FULL, forces });
    expect(['10', '2', 'Z', 'é'].map((name) => world.forces[name].id)).toEqual([1, 2, 3, 4]);
    expect(await hashAfterRun({ ...FULL, forces })).toBe(await hashAfterRun(FULL));
  });

  test.each(['__proto__', 'constructor', '', 'a.b', '<b>"x"\n', '\ud800'])(
    'may name things %j',
    async (name) => {
      const world = await createWorld({
        groups: { [name]: { capacity: 8 } },
        emitters: { [name]: { group: name, rate: 60 } },
      });
      world.step(3);
      expect((await createWorld(world.snapshot())).groups[name].count).toBe(3);
    },
  );

  test('has no group named like a method of every object', async () => {
    const { message } = await refusal(withEmitter({ group: 'toString' }));
    expect(message).toBe('emitters.jet.group is "toString"; it must be one of sparks');
  });
});

describe('a world too large for memory', () => {
  test.each([
    ['one vast group', withGroup({ capacity: 1e12 })],
    ['a capacity that wraps to 4 in 32 bits', withGroup({ capacity: 2 ** 32 + 4 })],
    ['solids, which need more each', withGroup({ capacity: 2e7, contact: 'solid', radius: 1 })],
    ['f64', withGroup({ capacity: 8e7 }, { precision: 'f64' })],
    ['links', withGroup({ links: 2 ** 31 })],
    ['many groups', { groups: { ...Array(32).fill({ capacity: 4e6 }) } }],
  ])('is refused before any is taken: %s', async (_, scene) => {
    const grow = vi.spyOn(WebAssembly.Memory.prototype, 'grow');
    const error = await refusal(scene);
    expect(error).toBeInstanceOf(RangeError);
    expect(error.message).toMatch(/needs \d+ MiB .* can have 4095 MiB; lower its capacity/);
    expect(grow).not.toHaveBeenCalled();
    grow.mockRestore();
  });

  test('for this device says so', async () => {
    const grow = vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(() => {
      throw new RangeError('Maximum memory size exceeded');
    });
    const { message } = await refusal(withGroup({ capacity: 1e6 }));
    grow.mockRestore();
    expect(message).toMatch(/needs \d+ MiB .* this device cannot give that much/);
  });
});
