import { createWorld } from 'fourbeat';

export const G = 9.81;
export const FLOOR = { shape: 'plane', point: [0, 0], normal: [0, 1] };
export const SOLID = { contact: 'solid', radius: 0.05 };

/** A world with one group, `dots`, and gravity unless the rest of the scene says otherwise. */
export async function worldOf(colliders, group = {}, scene = {}) {
  const world = await createWorld({
    gravity: [0, -G],
    groups: { dots: { capacity: 8, ...group } },
    colliders,
    ...scene,
  });
  return { world, dots: world.groups.dots };
}

export const WEIGHTLESS = { gravity: [0, 0] };

export function eventsOf(world) {
  const keys = 'type cause tick particle tag source x y normalX normalY speed'.split(' ');
  return Array.from({ length: world.events.count }, (_, i) =>
    Object.fromEntries(keys.map((key) => [key, world.events.at(i)[key]])),
  );
}
