import { across, HEIGHT, type Recipe } from './recipe.ts';

/** Nearer flakes are fewer, larger and faster. Each falls at gravity / drag. */
const LAYERS = {
  far: { drag: 3.4, rate: 7 },
  middle: { drag: 2.1, rate: 2.6 },
  near: { drag: 1.2, rate: 0.3 },
};
const GRAVITY = 2.2;

const eachLayer = <T>(
  make: (name: string, layer: { drag: number; rate: number; lifetime: number }) => T,
) =>
  Object.fromEntries(
    Object.entries(LAYERS).map(([name, layer]) => {
      const lifetime = (1.3 * HEIGHT * layer.drag) / GRAVITY;
      return [name, make(name, { ...layer, lifetime })];
    }),
  );

export const SNOW: Recipe = {
  colors: ['#ffffff', '#e3eeff', '#cfe0ff'],
  background: '#0c1526',
  lead: 18,
  still: 18,
  scene: ({ many }) => ({
    gravity: [0.35, -GRAVITY],
    groups: eachLayer((_, { drag, rate, lifetime }) => ({
      capacity: many(90 * rate * lifetime + 200),
      drag,
    })),
    forces: { gusts: { kind: 'turbulence', strength: 0.75, scale: 2, frequency: 0.12 } },
    emitters: {
      ...eachLayer((group, { lifetime }) => ({ group, lifetime })),
      flurry: { group: 'middle', speed: [0.3, 5], lifetime: [6, 12] },
    },
  }),
  fit: (width, { many }) => eachLayer((_, { rate }) => across(width, many(rate * 100) / 100)),
  looks({ colors }) {
    const flake = {
      color: { random: colors },
      blend: 'normal',
      size: { random: [0.55, 1.3] },
    } as const;
    return {
      far: { ...flake, radius: 0.02, pointSize: 1.2, opacity: { random: [0.25, 0.65] } },
      middle: {
        ...flake,
        radius: 0.055,
        softness: 0.5,
        opacity: [0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0],
      },
      near: { ...flake, radius: 0.17, softness: 1, opacity: { random: [0.4, 0.9] } },
    };
  },
  burst: ({ many }) => ({ flurry: many(120) }),
};
