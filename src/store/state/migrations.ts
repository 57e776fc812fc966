// What each physics revision changed in stored state. docs/formats.md says when a step is needed.
import type { ValidScene } from '../../definitions/validate.ts';
import type { StoredState } from './format.ts';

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

/** In the order in which they run, so by rising revision. */
export const MIGRATIONS: readonly Migration[] = [
  // Revision 2
  { to: 2, scene: forgetDefaultSubsteps },
];
