import { across, eachOf, HEIGHT, type Recipe } from './recipe.ts';

/** Nearer flakes are fewer, larger and faster. Each falls at gravity / drag. */
const LAYERS = {
  far: { drag: 3.4, rate: 7 },
  middle: { drag: 2.1, rate: 2.6 },
  near: { drag: 1.2, rate: 0.3 },
};
const GRAVITY = 2.2;

const fallTime = (drag: number): number => (1.5 * HEIGHT * drag) / GRAVITY;

export const SNOW: Recipe = {
  colors: ['#ffffff', '#e3eeff', '#cfe0ff'],
  deepColors: ['#b9d2f5', '#94b7ea', '#7ba3de'],
  background: '#0c1526',
  lead: 18,
  still: 18,
  scene: ({ many }) => ({
    gravity: [0.6, -GRAVITY],
    groups: eachOf(LAYERS, ({ drag, rate }) => ({
      capacity: many(90 * rate * fallTime(drag) + 200),
      drag,
    })),
    forces: {
      gusts: { kind: 'turbulence', strength: 1.3, scale: 4, frequency: 0.15 },
      flutter: { kind: 'turbulence', strength: 1.6, scale: 0.7, frequency: 0.5 },
    },
    emitters: {
      ...eachOf(LAYERS, ({ drag }, group) => ({ group, lifetime: fallTime(drag) })),
      flurry: { group: 'middle', speed: [0.3, 5], lifetime: [6, 12] },
    },
  }),
  fit: (width, { many }) => eachOf(LAYERS, ({ rate }) => across(width, many(rate * 100) / 100)),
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
