// An hourglass with its neck at the origin, measured in radii of its largest grain.
import { createWorld, type Vector, type WorldOptions } from 'fourbeat';
import { along, DUSK } from '../shell/palette.ts';

export const GRAVITY = 80;
/** The straight edges in each side of a bulb. */
const EDGES = 20;
const STRIPES = 14;

/** A bulb's height, for this many grains. They fill about four fifths of it. */
export const heightFor = (grains: number): number => Math.sqrt(6.2 * grains);

/** Half of the glass's width at a share of a bulb's height, as a share of that height. */
const profile = (share: number): number =>
  0.04 + 0.44 * Math.sin((Math.PI / 2) * Math.min(share / 0.8, 1.25)) ** 1.4;

export function outlineOf(height: number): Vector[] {
  const side = Array.from({ length: 2 * EDGES + 1 }, (_, i): Vector => {
    const share = i / EDGES - 1;
    return [height * profile(Math.abs(share)), height * share];
  });
  return [...side, ...side.map(([x, y]): Vector => [-x, -y])];
}

/** A world with all of its sand in the upper bulb, in stripes that show how it flows. */
export async function createHourglass(grains: number, options?: WorldOptions) {
  const height = heightFor(grains);
  const world = await createWorld(
    {
      gravity: [0, -GRAVITY],
      // Grains are about a pixel wide, so the overlap that more substeps would remove cannot be seen.
      substeps: 8,
      maxSubsteps: 20,
      groups: {
        sand: {
          capacity: grains,
          contact: 'solid',
          radius: 1,
          friction: 0.3,
          attributes: ['radius', 'color'],
        },
      },
      colliders: { glass: { shape: 'polygon', points: outlineOf(height), container: true } },
    },
    options,
  );
  const { sand } = world.groups;
  for (let row = 0; sand.count < grains; row++) {
    const y = row * Math.sqrt(3);
    const reach = Math.floor((height * profile(y / height)) / 2 - 1.5);
    const stripe = Math.floor((STRIPES * y) / height);
    const color = along(DUSK, 0.35 + (0.45 * stripe) / STRIPES + 0.2 * (stripe % 2));
    for (let column = -reach; column <= reach && sand.count < grains; column++) {
      const x = 2 * column + (row % 2) - 0.5;
      sand.spawn(x, y, 0, 0, { radius: 1 - 0.2 * world.random(), color });
    }
  }
  return world;
}
