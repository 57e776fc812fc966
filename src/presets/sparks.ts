import { floorAt, type Recipe, UP } from './recipe.ts';

const NOZZLE = [0, 0.5] as const;

export const SPARKS: Recipe = {
  colors: ['#fffbe8', '#ffd97a', '#ffa230', '#ff5c16', '#b8200c'],
  deepColors: ['#ffc83d', '#ffa81f', '#ff8214', '#f5500f', '#b8200c'],
  background: '#07060a',
  lead: 0,
  still: 3,
  scene: ({ many }) => ({
    gravity: [0, -9.81],
    groups: {
      sparks: { capacity: many(5000), drag: 0.55, restitution: 0.45, friction: 0.1 },
      splinters: { capacity: many(4000), drag: 4 },
      glow: { capacity: 32 },
    },
    colliders: { floor: { ...floorAt(0.4), group: ['sparks', 'splinters'] } },
    emitters: {
      jet: {
        group: 'sparks',
        position: NOZZLE,
        rate: many(650),
        speed: [9, 16.5],
        angle: [UP - 0.2, UP + 0.2],
        lifetime: [0.8, 3.4],
      },
      spray: {
        group: 'sparks',
        position: NOZZLE,
        rate: many(380),
        speed: [4, 14],
        angle: [UP - 0.62, UP + 0.62],
        lifetime: [0.6, 3],
      },
      strike: { group: 'sparks', speed: [1, 12], lifetime: [0.4, 2] },
      splinters: {
        group: 'splinters',
        trigger: { on: 'death', group: 'sparks', count: [0, 4], minSpeed: 2 },
        speed: [1, 4],
        inherit: 0.6,
        lifetime: [0.1, 0.3],
      },
      glow: {
        group: 'glow',
        position: NOZZLE,
        rate: 30,
        speed: [0, 3],
        angle: UP,
        lifetime: [0.1, 0.4],
      },
    },
  }),
  looks: ({ colors }) => ({
    glow: {
      radius: 3.2,
      softness: 1,
      blend: 'add',
      color: colors[colors.length >> 1],
      opacity: [0, 0.12, 0],
    },
    sparks: {
      radius: 0.016,
      pointSize: 1.2,
      blend: 'add',
      streak: 0.055,
      color: colors,
      opacity: [1, 1, 0.9, 0.7, 0],
    },
    splinters: { pointSize: 1, streak: 0.05, color: colors, opacity: [1, 0.8, 0] },
  }),
  burst: ({ many }) => ({ strike: many(300) }),
};
