import { floorAt, type Recipe, UP } from './recipe.ts';

const DRAG = 2.2;

export const CONFETTI: Recipe = {
  colors: ['#ff3d71', '#ffb800', '#1fc8ff', '#8f5bff', '#19d68c', '#ff7a2f', '#ff7ad1'],
  background: 'transparent',
  lead: 0,
  still: 0,
  waits: true,
  scene({ many, palette }) {
    const piece = {
      group: 'paper',
      rotation: [0, 2 * Math.PI],
      spin: [-9, 9],
      color: palette,
      // Only for a burst far above the canvas: the rest fall out of sight in half of this.
      lifetime: 16,
    } as const;
    return {
      gravity: [0, -4.4],
      groups: { paper: { capacity: many(4000), drag: DRAG, attributes: ['spin', 'color'] } },
      forces: { flutter: { kind: 'turbulence', strength: 3, scale: 0.5, frequency: 0.8 } },
      colliders: { below: { ...floorAt(-0.5), response: 'kill' } },
      emitters: {
        left: piece,
        right: piece,
        popper: { ...piece, speed: [2, 16], angle: [UP - 1, UP + 1] },
      },
    };
  },
  fit(width) {
    // Drag stops a piece after speed / drag, so each cannon aims a little past the middle.
    const [dx, dy] = [0.5 * width, 9];
    const aim = Math.atan2(dy, dx);
    const reach = DRAG * Math.hypot(dx, dy);
    const speed = [0.3 * reach, 1.05 * reach] as const;
    const spread = (0.7 * dx) / (dx + dy);
    const fan = (heading: number) => ({
      speed,
      angle: [heading - spread, heading + spread] as const,
    });
    return {
      left: { position: [-dx, 1.5], ...fan(aim) },
      right: { position: [dx, 1.5], ...fan(Math.PI - aim) },
    };
  },
  looks: () => ({ paper: { shape: 'confetti', radius: 0.12 } }),
  burst: ({ many }) => ({ popper: many(150) }),
  salvo(width, { many }) {
    const count = many(21 * Math.min(width, 30));
    return { left: count, right: count };
  },
};
