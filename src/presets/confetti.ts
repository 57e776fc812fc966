import { floorAt, type Recipe, UP } from './recipe.ts';

export const CONFETTI: Recipe = {
  colors: ['#ff3d71', '#ffb800', '#1fc8ff', '#8f5bff', '#19d68c', '#ff7a2f', '#ff7ad1'],
  background: 'transparent',
  lead: 0,
  still: 12,
  scene({ many, palette }) {
    const paper = {
      group: 'paper',
      rotation: [0, 2 * Math.PI],
      spin: [-9, 9],
      color: palette,
    } as const;
    const cannon = {
      ...paper,
      shape: { kind: 'circle', radius: 0.4 },
      rate: many(1100),
      duration: 0.45,
    } as const;
    return {
      gravity: [0, -5],
      substeps: 4,
      groups: {
        paper: {
          capacity: many(2500),
          contact: 'solid',
          radius: 0.055,
          drag: 2.1,
          friction: 1,
          attributes: ['spin', 'color'],
        },
      },
      forces: {
        flutter: {
          kind: 'turbulence',
          strength: 3.2,
          scale: 0.7,
          frequency: 0.6,
          region: { center: [0, 0], size: [1000, 2], fade: 1.5, outside: true },
        },
      },
      colliders: { floor: floorAt(0) },
      emitters: {
        left: cannon,
        right: cannon,
        popper: {
          ...paper,
          shape: { kind: 'circle', radius: 0.8 },
          radialSpeed: [1, 8],
          speed: 4,
          angle: UP,
        },
      },
    };
  },
  fit(width) {
    // Drag stops a piece after speed / drag, so each cannon aims a little past the middle.
    const [dx, dy] = [0.45 * width, 12];
    const aim = Math.atan2(dy, dx);
    const reach = 2.1 * Math.hypot(dx, dy);
    const speed = [0.4 * reach, 1.1 * reach] as const;
    return {
      left: { position: [0.2 - width / 2, 0.5], speed, angle: [aim - 0.3, aim + 0.25] },
      right: {
        position: [width / 2 - 0.2, 0.5],
        speed,
        angle: [Math.PI - aim - 0.25, Math.PI - aim + 0.3],
      },
    };
  },
  looks: () => ({ paper: { shape: 'confetti', radius: 0.12, size: { random: [0.8, 1.2] } } }),
  burst: ({ many }) => ({ popper: many(150) }),
  beforeTick(world) {
    // Paper that has landed stops turning.
    const { y, vy, capacity } = world.groups.paper;
    const spin = world.groups.paper.spin as Float32Array;
    for (let i = 0; i < capacity; i++) if (y[i] < 2 && Math.abs(vy[i]) < 0.1) spin[i] = 0;
  },
};
