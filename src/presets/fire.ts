import { type Recipe, UP } from './recipe.ts';

export const FIRE: Recipe = {
  colors: ['#ffc266', '#ff8a2a', '#ff5a14', '#e8300c', '#7a1206'],
  background: '#080506',
  lead: 0.5,
  still: 4,
  scene: ({ many }) => ({
    gravity: [0, 11],
    groups: {
      flames: { capacity: many(9000), drag: 2 },
      embers: { capacity: many(300), drag: 3.2 },
      glow: { capacity: 32, drag: 6 },
    },
    forces: {
      draught: { kind: 'spring', group: 'flames', anchor: [0, 5], stiffness: 2.2 },
      licks: {
        kind: 'turbulence',
        group: ['flames', 'embers'],
        strength: 8,
        scale: 0.9,
        frequency: 0.5,
      },
      flicker: {
        kind: 'turbulence',
        group: ['flames', 'embers'],
        strength: 8,
        scale: 0.35,
        frequency: 0.9,
      },
    },
    emitters: {
      bed: {
        group: 'flames',
        position: [0, 0.7],
        shape: { kind: 'box', size: [2.8, 0.3] },
        rate: many(4000),
        speed: [0, 1],
        lifetime: [0.4, 1.25],
      },
      heart: {
        group: 'flames',
        position: [0, 1],
        shape: { kind: 'circle', radius: 0.6 },
        rate: many(1200),
        speed: [0, 1],
        lifetime: [0.7, 1.5],
      },
      embers: {
        group: 'embers',
        position: [0, 1.5],
        shape: { kind: 'circle', radius: 1 },
        rate: many(35),
        speed: [2, 9],
        angle: [UP - 1, UP + 1],
        lifetime: [1, 3],
      },
      glow: { group: 'glow', position: [0, 1.8], rate: 12, speed: [0, 3], lifetime: [0.4, 1] },
    },
  }),
  looks: ({ colors }) => ({
    glow: {
      radius: 4.6,
      softness: 1,
      blend: 'add',
      color: colors[colors.length >> 1],
      opacity: [0, 0.045, 0],
    },
    flames: {
      radius: 0.24,
      softness: 1,
      blend: 'add',
      color: colors,
      opacity: [0, 0.22, 0.22, 0.2, 0.14, 0],
      size: [1.2, 1, 0.7, 0.4],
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
  burst: ({ many }) => ({ heart: many(600), embers: many(40) }),
  beforeTick({ forces, time }) {
    // The eddies rise with the flames, and so draw them into tongues.
    forces.licks.moveTo(0, 3.5 * (time % 3600));
    forces.flicker.moveTo(0, 4 * (time % 3600));
  },
};
