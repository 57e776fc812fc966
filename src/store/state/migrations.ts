// What each physics revision changed in stored state. docs/formats.md says when a step is needed.
import { encodeShapes } from '../../definitions/body-shape.ts';
import type { ValidScene } from '../../definitions/validate.ts';
import { type StoredState, valueAt } from './format.ts';
import { convertColumn, dropColumns } from './table-edits.ts';

/** A scene as an earlier release stored it, with the defaults of that release filled in. */
export type StoredScene = Pick<ValidScene, 'dt' | 'gravity' | 'groups'> & Record<string, unknown>;

export interface Migration {
  /** The revision that made the change. The step runs on snapshots of all earlier ones. */
  readonly to: number;
  /** Edits the map of tables. `scene` is as the steps before this one left it. */
  tables?(tables: StoredState['tables'], scene: StoredScene): void;
  /** Returns a rewritten copy or, if the user's scene may have been one of several, each of those. */
  scene?(scene: StoredScene): StoredScene | StoredScene[];
}

/** The `substeps` that revision 1 chose, and stored, for a scene that gave none. */
function substepsOfRevision1({ groups, dt, gravity: [x, y] }: StoredScene): number {
  let most = 12;
  for (const { links, contact, radius } of Object.values(groups)) {
    const sag = contact === 'none' ? 0 : (Math.sqrt(x * x + y * y) * dt * dt) / radius;
    const halves = Math.ceil((contact === 'fluid' ? 19 : 14) * Math.sqrt(sag));
    most = Math.max(most, links ? 16 : 0, 2 * halves);
  }
  return Math.min(most, 32);
}

/** A given count also caps the substeps. One equal to the old default may or may not have been given. */
const forgetDefaultSubsteps: Migration['scene'] = (scene) =>
  scene.substeps === substepsOfRevision1(scene)
    ? [{ ...scene, substeps: undefined }, scene]
    : scene;

/**
 * A body was a cluster of discs, which it still is when it has no outline. One that had a `rim` was
 * also a true circle of that radius, and gets it as its outline.
 */
const outlineRoundBodies: Migration['tables'] = (tables) => {
  const bodies = tables.get('bodies');
  if (!bodies?.rows) return;
  const values: number[] = [];
  const [starts, lengths] = [new Int32Array(bodies.rows), new Int32Array(bodies.rows)];
  for (let row = 0; row < bodies.rows; row++) {
    const radius = valueAt(bodies.columns.get('rim'), row);
    if (!radius) continue;
    starts[row] = values.length;
    lengths[row] =
      values.push(...encodeShapes([{ shape: 'circle', center: [0, 0], radius }])) - starts[row];
  }
  bodies.columns.set('dataStart', starts).set('dataLength', lengths).delete('rim');
  if (values.length === 0) return;
  const columns = new Map([['value', Float64Array.from(values)]]);
  tables.set('outlines', { rows: values.length, runs: Int32Array.of(0, values.length), columns });
};

/** Fluid met solids through their contacts, and so kept the state of those. */
const forgetFluidContacts: Migration['tables'] = (tables, scene) => {
  for (const [name, { contact }] of Object.entries(scene.groups)) {
    if (contact !== 'fluid') continue;
    tables.delete(`shear.${name}`);
    for (const column of ['compression', 'touching'])
      tables.get(`groups.${name}`)?.columns.delete(column);
  }
};

/** In the order in which they run, so by rising revision. */
export const MIGRATIONS: readonly Migration[] = [
  // Revision 2
  { to: 2, scene: forgetDefaultSubsteps },
  { to: 2, tables: outlineRoundBodies },
  { to: 2, tables: forgetFluidContacts },
  { to: 2, tables: dropColumns('members.*', 'inner') },
  { to: 2, tables: convertColumn('colliders', 'glide', 'kinematicTarget') },
  { to: 2, tables: convertColumn('pins.*', 'gliding', 'hasTarget') },
];
