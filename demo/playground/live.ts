import type { Scene, World } from 'fourbeat';

const FORMULA_KEYS = ['code', 'params', 'onBirth', 'onTick'];

/** All of a scene but its formulas. */
function withoutFormulas({ groups = {}, forces = {}, ...rest }: Scene): string {
  const strip = (named: object) =>
    Object.entries(named).map(([name, definition]) => [
      name,
      Object.entries(definition).filter(([key]) => !FORMULA_KEYS.includes(key)),
    ]);
  return JSON.stringify([strip(groups), strip(forces), rest]);
}

/** Gives a running world the formulas of a valid scene, and returns true, if nothing else differs. */
export function editLive(world: World, scene: Scene): boolean {
  if (withoutFormulas(world.scene) !== withoutFormulas(scene)) return false;
  // A world that began with no formula has less room for one, and keeps no ages.
  if (!FORMULA_KEYS.some((key) => JSON.stringify(world.scene).includes(`"${key}":`))) return false;
  for (const [name, { params, onBirth, onTick }] of Object.entries(scene.groups ?? {})) {
    world.groups[name].set({ params, onBirth, onTick });
  }
  for (const [name, force] of Object.entries(scene.forces ?? {})) {
    if (force.kind === 'formula')
      world.forces[name].set({ code: force.code, params: force.params });
  }
  return true;
}
