// The mechanism, on a made-up next revision whose steps each test chooses.
import { createWorld } from 'fourbeat';
import { diffSnapshots, inspectSnapshot } from 'fourbeat/replay';
import { afterEach, expect, test, vi } from 'vitest';
import { PHYSICS_REVISION as NEXT } from '../../src/generated/layout.ts';
import { migrate } from '../../src/store/state/migrate.ts';
import { MIGRATIONS } from '../../src/store/state/migrations.ts';
import { convertColumn, dropColumns, dropTables } from '../../src/store/state/table-edits.ts';
import { resealSnapshot, rewriteDescription } from '../state/reseal.js';

vi.mock('../../src/generated/layout.ts', async (original) => {
  const layout = await original();
  return { ...layout, PHYSICS_REVISION: layout.PHYSICS_REVISION + 1 };
});

const REAL_STEPS = MIGRATIONS.length;
afterEach(() => MIGRATIONS.splice(REAL_STEPS));
const addSteps = (...steps) => MIGRATIONS.push(...steps.map((step) => ({ to: NEXT, ...step })));

const scene = {
  substeps: 3,
  groups: { dots: { capacity: 4, attributes: ['tag'] }, more: { capacity: 2 } },
  forces: { pull: { kind: 'spring', anchor: [0, 0], stiffness: 1 } },
};

/** A snapshot of the revision before, whose stored scene has these changes. */
async function earlier(changes = {}) {
  const world = await createWorld(scene);
  for (const x of [1, 2]) world.groups.dots.spawn(x, 0, 3, 4, { tag: 5 * x });
  world.groups.more.spawn(7, 0, 0, 0);
  const bytes = rewriteDescription(world.snapshot(), ([text, list]) => [
    JSON.stringify({ ...JSON.parse(text), ...changes }),
    list,
  ]);
  new DataView(bytes.buffer).setUint32(28, NEXT - 1, true);
  return resealSnapshot(bytes);
}

/** The world that a snapshot gives alone, which must be the one that it gives in `scene`. */
async function open(bytes) {
  const before = bytes.slice();
  const [alone, restored] = [await createWorld(bytes), await createWorld(scene)];
  restored.restore(bytes);
  expect(restored.snapshot()).toEqual(alone.snapshot());
  expect(diffSnapshots(bytes, alone.snapshot())).toBeUndefined();
  expect(bytes).toEqual(before);
  return alone;
}

test('steps drop, rename and convert columns and tables, in order', async () => {
  addSteps(
    { tables: dropColumns('groups.*', 'tag', 'vy') },
    { tables: convertColumn('groups.*', 'x', 'y', (values) => values.map((x) => 10 * x)) },
    { tables: dropTables('forces') },
  );
  const { groups, forces } = await open(await earlier());
  const { x, y, vx, vy, tag } = groups.dots;
  expect([x[1], y[1], vx[1], vy[1], tag[1], groups.more.y[0]]).toEqual([0, 20, 3, 0, 0, 70]);
  expect(forces.pull.exists).toBe(false);
});

test('a step runs only on snapshots from before its revision, so never twice', async () => {
  const double = convertColumn('groups.dots', 'x', 'x', (values) => values.map((x) => 2 * x));
  addSteps({ to: NEXT - 1, tables: double }, { tables: double });
  const world = await open(await earlier());
  expect(inspectSnapshot(world.snapshot()).revision).toBe(NEXT);
  expect((await open(world.snapshot())).groups.dots.x[1]).toBe(4);
});

test('a step rewrites a scene that is no longer valid', async () => {
  const bytes = await earlier({ seed: undefined, luck: 1 });
  await expect(createWorld(bytes)).rejects.toThrow('luck is an unknown key');
  addSteps({ scene: ({ luck, ...rest }) => ({ ...rest, seed: luck }) });
  expect((await open(bytes)).groups.dots.count).toBe(2);
});

test("an old default opens as today's, and fits a scene that gave it and one that did not", async () => {
  addSteps({ scene: (old) => (old.dt === 0.01 ? [{ ...old, dt: undefined }, old] : old) });
  const bytes = await earlier({ dt: 0.01 });
  expect((await open(bytes)).dt).toBe(1 / 60);
  const given = await createWorld({ ...scene, dt: 0.01 });
  given.restore(bytes);
  expect([given.groups.dots.count, diffSnapshots(bytes, given.snapshot())]).toEqual([2, undefined]);
  const other = await createWorld({ ...scene, dt: 0.02 });
  expect(() => other.restore(bytes)).toThrow('another scene');
});

test.each([
  ['state that nothing holds', convertColumn('groups.*', 'x', 'z'), 'it holds groups.dots.z'],
  [
    'a value out of range',
    convertColumn('world', 'tick', 'tick', () => Float64Array.of(-1)),
    'tick is -1',
  ],
  ['an error', (tables) => tables.get('none').rows, 'cannot have written it'],
])('a migration that ends in %s changes nothing', async (_, tables, message) => {
  addSteps({ tables });
  const world = await createWorld(scene);
  const [bytes, hash] = [await earlier(), world.hash()];
  expect(() => world.restore(bytes)).toThrow(message);
  expect(world.hash()).toBe(hash);
});

test("revision 1's default substeps are read both ways, and any other count as given", () => {
  const readings = (substeps) => {
    const stored = { dt: 1 / 60, gravity: [0, 0], groups: {}, substeps };
    return migrate({ scene: JSON.stringify(stored), revision: 1 }, 2).length;
  };
  expect([readings(12), readings(13)]).toEqual([2, 1]);
});
