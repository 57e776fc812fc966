import { comb, type Recipe } from './recipe.ts';

export const FIRE: Recipe = {
  colors: ['#fff6d6', '#ffd257', '#ff9a1f', '#ff5a12', '#d8260b', '#6e0f0a'],
  background: '#080506',
  lead: 0.5,
  still: 4,
  scene({ many }) {
    // A weak fire is narrower. With fewer particles in each stream, it would break into stripes.
    const flame = (most: number, widest: number, lifetime: number) => {
      const teeth = Math.max(2, Math.min(most, many(most)));
      const width = (widest * (teeth - 1)) / (most - 1);
      return {
        group: 'flames',
        position: [0, 0.25] as const,
        region: comb(teeth, width, 0.03 * width * width),
        rate: many(80 * most),
        lifetime,
      };
    };
    return {
      gravity: [0, 220],
      groups: {
        // With this much drag, flames follow the air, and keep their edges.
        flames: { capacity: many(8000), drag: 40 },
        embers: { capacity: many(300), drag: 70 },
        glow: { capacity: 32, drag: 400 },
      },
      forces: {
        draught: { kind: 'spring', group: 'flames', anchor: [0, 3], stiffness: 30 },
        licks: { kind: 'turbulence', strength: 44, scale: 1.1, frequency: 0.6 },
        flicker: { kind: 'turbulence', strength: 13, scale: 0.5, frequency: 1.1 },
      },
      emitters: {
        skirt: flame(21, 4.6, 0.8),
        body: flame(17, 3.5, 1.2),
        tongues: flame(11, 2.2, 1.6),
        flare: { group: 'flames', region: { shape: 'circle', radius: 0.5 }, lifetime: [0.3, 0.9] },
        embers: {
          group: 'embers',
          position: [0, 2],
          region: { shape: 'circle', radius: 1.5 },
          rate: many(30),
          lifetime: [1, 3],
        },
        glow: { group: 'glow', position: [0, 2], rate: 8, lifetime: [0.4, 1] },
      },
    };
  },
  looks: ({ colors }) => ({
    glow: {
      radius: 5.5,
      softness: 1,
      blend: 'add',
      color: colors[colors.length >> 1],
      opacity: [0, 0.08, 0],
    },
    flames: {
      radius: 0.2,
      softness: 1,
      blend: 'add',
      color: { density: [...colors].reverse() },
      opacity: [0, 0.6, 0.4, 0.3, 0.22, 0],
      size: [1.5, 1.2, 1, 0.8],
    },
    embers: {
      radius: 0.02,
      pointSize: 1.5,
      blend: 'add',
      streak: 0.04,
      color: colors,
      opacity: [1, 1, 1, 0],
    },
  }),
  burst: ({ many }) => ({ flare: many(600), embers: many(40) }),
  beforeTick({ forces, time }) {
    // The eddies rise with the flames, and so draw them into tongues.
    forces.licks.moveTo(0, 4.4 * (time % 3600));
    forces.flicker.moveTo(0, 5 * (time % 3600));
  },
};
