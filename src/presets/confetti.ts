import type { World } from '../handles/world.ts';
import { floorAt, type Recipe, UP } from './recipe.ts';

/** Falling paper turns solid below this height. Above it, pieces pass each other as they would in depth. */
const LANDING = 2.5;

const kept = { angle: 0.5, spin: 0.5, color: 0 };

function land({ groups: { air, pile } }: World): void {
  const { x, y, vx, vy, alive, capacity, angle, spin, color } = air;
  if (!(angle && spin && color && pile.spin)) return;
  for (let i = 0; i < capacity; i++) {
    // Paper that has come to rest stops turning.
    if (pile.vy[i] > -0.3) pile.spin[i] = 0;
    if (!(alive[i] && y[i] < LANDING && vy[i] < 0)) continue;
    kept.angle = angle[i];
    kept.spin = spin[i];
    kept.color = color[i];
    pile.spawn(x[i], y[i], vx[i], vy[i], kept);
    air.kill(air.idAt(i));
  }
}

const DRAG = 2.2;
const LOOK = { shape: 'confetti', radius: 0.12 } as const;

export const CONFETTI: Recipe = {
  colors: ['#ff3d71', '#ffb800', '#1fc8ff', '#8f5bff', '#19d68c', '#ff7a2f', '#ff7ad1'],
  background: 'transparent',
  lead: 0,
  still: 4,
  scene({ many, palette }) {
    const paper = { capacity: many(1800), drag: DRAG, attributes: ['spin', 'color'] } as const;
    const piece = {
      group: 'air',
      rotation: [0, 2 * Math.PI],
      spin: [-9, 9],
      color: palette,
    } as const;
    const cannon = { ...piece, duration: 0.3 };
    return {
      gravity: [0, -4.4],
      substeps: 4,
      groups: { air: paper, pile: { ...paper, contact: 'solid', radius: 0.06, friction: 0.35 } },
      forces: {
        flutter: { kind: 'turbulence', group: 'air', strength: 3, scale: 0.5, frequency: 0.8 },
      },
      colliders: { floor: { ...floorAt(0), group: 'pile' } },
      emitters: {
        left: cannon,
        right: cannon,
        popper: { ...piece, speed: [2, 16], angle: [UP - 1, UP + 1] },
      },
    };
  },
  fit(width, { many }) {
    // Drag stops a piece after speed / drag, so each cannon aims a little past the middle.
    const [dx, dy] = [0.5 * width, 8];
    const aim = Math.atan2(dy, dx);
    const reach = DRAG * Math.hypot(dx, dy);
    const speed = [0.3 * reach, 1.05 * reach] as const;
    const spread = (0.7 * dx) / (dx + dy);
    const fan = (heading: number) => ({
      rate: many(70 * Math.min(width, 30)),
      speed,
      angle: [heading - spread, heading + spread] as const,
    });
    return {
      left: { position: [-dx, 2.5], ...fan(aim) },
      right: { position: [dx, 2.5], ...fan(Math.PI - aim) },
    };
  },
  looks: () => ({ air: { ...LOOK, order: 1 }, pile: LOOK }),
  burst: ({ many }) => ({ popper: many(150) }),
  beforeTick: land,
};
