import { type Recipe, UP } from './recipe.ts';

const WICK = [0, 0.3] as const;

export const SMOKE: Recipe = {
  colors: ['#f2f5ff', '#c3d0ea', '#8fa0c6', '#66739a'],
  background: '#090b12',
  lead: 3,
  still: 7,
  scene: ({ many }) => ({
    gravity: [0, 3.2],
    groups: {
      wisps: { capacity: many(48_000), drag: 2.2 },
      haze: { capacity: many(300), drag: 2.2 },
    },
    forces: {
      // The plume rises straight at first, and breaks up as it climbs.
      curls: {
        kind: 'turbulence',
        strength: 2.2,
        scale: 1.3,
        frequency: 0.07,
        region: { center: WICK, radius: 0.2, fade: 4, outside: true },
      },
      frays: {
        kind: 'turbulence',
        strength: 1.1,
        scale: 0.45,
        frequency: 0.11,
        region: { center: WICK, radius: 1, fade: 5, outside: true },
      },
    },
    emitters: {
      wick: {
        group: 'wisps',
        position: WICK,
        shape: { kind: 'circle', radius: 0.16 },
        rate: many(6000),
        speed: [1.2, 1.5],
        angle: [UP - 0.1, UP + 0.1],
        lifetime: [5, 8],
      },
      haze: { group: 'haze', position: WICK, rate: many(30), speed: [0, 0.7], lifetime: [5, 8] },
      puff: {
        group: 'wisps',
        shape: { kind: 'ring', radius: 0.3, innerRadius: 0.15 },
        radialSpeed: [1.2, 1.5],
        lifetime: [2, 4],
      },
    },
  }),
  looks: ({ colors }) => ({
    haze: {
      radius: 1.2,
      softness: 1,
      blend: 'normal',
      color: colors,
      opacity: [0.02, 0.035, 0.025, 0],
      size: [0.2, 0.8, 1.2, 1.5],
    },
    wisps: {
      radius: 0.06,
      softness: 1,
      blend: 'normal',
      color: colors,
      opacity: [0.02, 0.05, 0.05, 0.035, 0],
      size: [0.8, 1, 1.4, 2],
    },
  }),
  burst: ({ many }) => ({ puff: many(3000) }),
  beforeTick({ forces, time }) {
    // Eddies that rise with the smoke have time to wind it up.
    forces.curls.moveTo(0, 1.2 * (time % 3600));
    forces.frays.moveTo(0, 1.4 * (time % 3600));
  },
};
