// An hourglass with its neck at the origin, measured in radii of its largest grain.
import { createWorld, type Vector, type WorldOptions } from 'fourbeat';
import { along, DUSK } from '../shell/palette.ts';

/** In radii a second squared. More would need more substeps under the deep sand. */
export const GRAVITY = 40;
/** The straight edges in each side of a bulb. */
const EDGES = 20;
const STRIPES = 14;
/** Between grains at the start. It packs them about as tightly as they will lie, so the sand does not slump. */
const PITCH = 1.89;

/** A bulb's height, for this many grains. They fill most of it. */
export const heightFor = (grains: number): number => Math.sqrt(5.8 * grains);

/** Half of the glass's width at a distance from the neck. */
function halfWidthAt(y: number, height: number): number {
  // Grains arch over a neck that is only a few of them wide.
  const neck = Math.max(10, 0.032 * height);
  const swell = Math.sin((Math.PI / 2) * Math.min(y / height / 0.8, 1.25)) ** 1.4;
  return neck + (0.48 * height - neck) * swell;
}

export function outlineOf(height: number): Vector[] {
  const side = Array.from({ length: 2 * EDGES + 1 }, (_, i): Vector => {
    const y = height * (i / EDGES - 1);
    return [halfWidthAt(Math.abs(y), height), y];
  });
  return [...side, ...side.map(([x, y]): Vector => [-x, -y])];
}

/** A world with all of its sand in the upper bulb, in stripes that show how it flows. */
export async function createHourglass(grains: number, options?: WorldOptions) {
  const height = heightFor(grains);
  const world = await createWorld(
    {
      gravity: [0, -GRAVITY],
      groups: {
        sand: {
          capacity: grains,
          contact: 'solid',
          radius: 1,
          friction: 0.3,
          drag: 0.3,
          attributes: ['radius', 'color'],
        },
      },
      colliders: { glass: { shape: 'polygon', points: outlineOf(height), container: true } },
    },
    options,
  );
  const { sand } = world.groups;
  for (let row = 0; sand.count < grains; row++) {
    const y = (row * PITCH * Math.sqrt(3)) / 2;
    const reach = Math.floor(halfWidthAt(y, height) / PITCH - 1);
    const stripe = Math.floor((STRIPES * y) / height);
    const color = along(DUSK, 0.35 + (0.45 * stripe) / STRIPES + 0.2 * (stripe % 2));
    for (let column = -reach; column <= reach && sand.count < grains; column++) {
      const x = PITCH * (column + (row % 2) / 2 - 0.25);
      sand.spawn(x, y, 0, 0, { radius: 1 - 0.2 * world.random(), color });
    }
  }
  return world;
}
