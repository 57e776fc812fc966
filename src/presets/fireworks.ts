import { type Recipe, UP } from './recipe.ts';

const burstOf = (count: number) => ({ on: 'death', group: 'rockets', count }) as const;

export const FIREWORKS: Recipe = {
  colors: ['#ff4d6d', '#ffb83d', '#4dd2ff', '#b377ff', '#5dff9e', '#ff7ad9', '#ffe9b0'],
  deepColors: ['#ff2e56', '#f59300', '#0fa8f0', '#9a4dff', '#12c463', '#f53dbd', '#f5b01e'],
  background: '#05060f',
  lead: 0.6,
  still: 4,
  scene: ({ many, palette }) => ({
    gravity: [0, -2.4],
    groups: {
      rockets: { capacity: 64, drag: 0.9, attributes: ['color'] },
      flashes: { capacity: 64, drag: 20, attributes: ['color'] },
      stars: { capacity: many(4000), drag: 2.1, attributes: ['color'] },
      glitter: { capacity: many(6000), drag: 4 },
    },
    emitters: {
      mortars: {
        group: 'rockets',
        bursts: [{ count: 1 }],
        period: 3.1,
        speed: [8.5, 11],
        angle: [UP - 0.12, UP + 0.12],
        lifetime: [1, 1.6],
        color: palette,
      },
      shell: { group: 'rockets', lifetime: 0, color: palette },
      flash: { group: 'flashes', trigger: burstOf(1), lifetime: 0.8 },
      // A sphere of stars, seen from afar, is crowded at its rim.
      rim: {
        group: 'stars',
        trigger: burstOf(many(110)),
        speed: [5, 5.8],
        inherit: 0.4,
        lifetime: [1.3, 2.1],
      },
      heart: {
        group: 'stars',
        trigger: burstOf(many(110)),
        speed: [1.2, 5],
        inherit: 0.4,
        lifetime: [1.1, 2],
      },
      glitter: {
        group: 'glitter',
        trigger: { on: 'death', group: 'stars', count: [0, 3] },
        speed: [0.2, 1.2],
        lifetime: [0.2, 0.7],
      },
    },
  }),
  fit(width) {
    const reach = Math.max(0.5, width / 2 - 2.2);
    return {
      mortars: { region: { shape: 'line', a: [-reach, 0], b: [reach, 0] }, rate: 0.5 + width / 16 },
    };
  },
  looks: ({ colors }) => ({
    flashes: { radius: 4, softness: 1, blend: 'add', opacity: [0.5, 0.2, 0.1, 0.04, 0] },
    rockets: { radius: 0.022, pointSize: 1.5, blend: 'add', trail: 0.4 },
    stars: {
      radius: 0.024,
      pointSize: 1.5,
      blend: 'add',
      trail: 0.45,
      opacity: [1, 1, 1, 0.8, 0.2],
      size: [1.2, 1, 0.6],
    },
    glitter: {
      radius: 0.018,
      pointSize: 1.4,
      blend: 'add',
      color: colors[colors.length - 1],
      opacity: [1, 0.2, 1, 0.15, 0.7, 0],
    },
  }),
  burst: () => ({ shell: 1 }),
};
