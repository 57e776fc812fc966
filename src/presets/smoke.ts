import { comb, eachOf, type Recipe } from './recipe.ts';

const WICK = [0, -0.1] as const;

/** Veils share the large eddies and have their own small ones, so that they seem to lie at different depths. */
const VEILS = { back: 0.7, middle: 0.5, front: 0.3 };

/** The plume rises straight at first, and breaks up as it climbs. */
const region = { shape: 'circle', center: WICK, radius: 0, fade: 3, outside: true } as const;

export const SMOKE: Recipe = {
  colors: ['#f2f5ff', '#d3def5', '#a3b4dc', '#7d8cb8'],
  deepColors: ['#8d95a8', '#7f89a1', '#74809e', '#6b7898'],
  background: '#090b12',
  lead: 3,
  still: 7,
  scene: ({ many }) => ({
    gravity: [0, 84],
    groups: {
      ...eachOf(VEILS, () => ({ capacity: many(7000), drag: 60 })),
      haze: { capacity: many(250), drag: 60 },
    },
    forces: {
      ...eachOf(
        VEILS,
        (_, group) =>
          ({
            kind: 'turbulence',
            group,
            strength: 15,
            scale: 0.75,
            frequency: 0.05,
            region,
          }) as const,
      ),
      curls: { kind: 'turbulence', strength: 27, scale: 1.6, frequency: 0.04, region },
    },
    emitters: {
      ...eachOf(VEILS, (width, group) => ({
        group,
        position: WICK,
        region: comb(9, width),
        rate: many(700),
        lifetime: 8,
      })),
      haze: { group: 'haze', position: WICK, region: comb(3, 0.8), rate: many(15), lifetime: 8 },
      puff: { group: 'front', region: { shape: 'circle', radius: 0.6 }, lifetime: [2, 4] },
    },
  }),
  looks({ colors }) {
    const look = { softness: 1, blend: 'normal', color: colors } as const;
    return {
      ...eachOf(VEILS, () => ({
        ...look,
        radius: 0.1,
        opacity: [0.03, 0.04, 0.035, 0.022, 0],
        size: [0.9, 0.9, 1.2, 1.6, 2.2],
      })),
      haze: { ...look, radius: 1.2, opacity: [0, 0.025, 0.03, 0], size: [0.4, 0.9, 1.3, 1.6] },
    };
  },
  burst: ({ many }) => ({ puff: many(600) }),
  beforeTick({ forces, time }) {
    // Eddies that rise with the smoke have time to wind it up.
    for (const name in forces) forces[name].moveTo(0, 1.3 * (time % 3600));
  },
};
