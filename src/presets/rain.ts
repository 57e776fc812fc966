import { across, floorAt, type Recipe, UP } from './recipe.ts';

const SLANT = [-UP + 0.15, -UP + 0.19] as const;

export const RAIN: Recipe = {
  colors: ['#dbe9ff', '#a9c6f0', '#8aa9d8'],
  deepColors: ['#7fa6de', '#5f8bcf', '#4d76b8'],
  background: '#0a1019',
  lead: 2,
  still: 2,
  scene: ({ many }) => ({
    gravity: [0.6, -9.81],
    groups: {
      far: { capacity: many(8000), drag: 0.4 },
      near: { capacity: many(2000), drag: 0.2 },
      spray: { capacity: many(8000), drag: 1 },
      mist: { capacity: many(1500), drag: 20 },
    },
    colliders: { ground: { ...floorAt(0.15), response: 'kill', group: ['far', 'near', 'spray'] } },
    emitters: {
      far: { group: 'far', speed: [8, 12], angle: SLANT },
      near: { group: 'near', speed: [15, 20], angle: SLANT },
      spray: {
        group: 'spray',
        position: [0, 0.02],
        trigger: { on: 'collision', group: 'near', count: [3, 7] },
        speed: [1.2, 4],
        angle: [-1, 0.9],
        lifetime: [0.25, 0.55],
      },
      mist: {
        group: 'mist',
        position: [0, 0.1],
        trigger: { on: 'collision', group: 'near', count: [0, 1] },
        lifetime: [0.4, 0.9],
      },
      splash: { group: 'spray', speed: [1, 6], angle: [0.3, Math.PI - 0.3], lifetime: [0.5, 1.2] },
    },
  }),
  fit: (width, { many }) => ({ far: across(width, many(60)), near: across(width, many(13)) }),
  looks({ colors }) {
    const color = { random: colors };
    return {
      far: { color, pointSize: 1, streak: 0.04, opacity: { random: [0.1, 0.35] } },
      near: {
        color,
        radius: 0.013,
        pointSize: 1.3,
        blend: 'add',
        streak: 0.055,
        opacity: { random: [0.35, 0.8] },
      },
      spray: {
        color,
        radius: 0.014,
        pointSize: 1.2,
        blend: 'add',
        streak: 0.025,
        opacity: [0.9, 0.7, 0],
      },
      mist: {
        color,
        radius: 0.8,
        softness: 1,
        blend: 'add',
        opacity: [0, 0.03, 0],
        size: [0.5, 1.2],
      },
    };
  },
  burst: ({ many }) => ({ splash: many(120) }),
};
