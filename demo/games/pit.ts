// Two ploughs paint whatever they touch, and the one with more of the pit after a round wins it.
// Everything that the game remembers is in the world, so it can be recorded and rolled back.
import { cos, type Scene, sin, type World } from 'fourbeat';
import type { Inputs } from 'fourbeat/replay';
import { chase } from '../shell/chase.ts';
import { clamp } from '../shell/clamp.ts';

export const version = 'pit 1';
export const players = 2;
/** What the pointer does (0 away, 1 over, 2 pressed), then its x and y in millimetres. */
export const inputCount = 3;

export const ROUND = 30 * 60;
export const PLOUGH = 0.34;
export const PAINTS = [0xff8a3dff, 0x3db4ffff];
const BARE = 0x39405cff;
const RECHARGE = 90;
/** Where each pair of numbers, one for each player, starts in `world.user`. */
export const [OWNED, WINS, CHARGE, HUMAN] = [0, 2, 4, 6];

export const scene = {
  gravity: [0, -9.81],
  substeps: 8,
  user: 8,
  groups: {
    grains: {
      capacity: 3200,
      contact: 'solid',
      radius: 0.04,
      restitution: 0.3,
      attributes: ['radius', 'color'],
    },
  },
  colliders: {
    pit: {
      shape: 'polygon',
      container: true,
      points: [
        [-4, 9],
        [-4, 1],
        [-3, 0],
        [3, 0],
        [4, 1],
        [4, 9],
      ],
    },
    first: { shape: 'circle', center: [-2, 3], radius: PLOUGH },
    second: { shape: 'circle', center: [2, 3], radius: PLOUGH },
  },
  contents: {
    bed: {
      kind: 'fill',
      group: 'grains',
      region: {
        shape: 'polygon',
        points: [
          [-4, 2.2],
          [-4, 1],
          [-3, 0],
          [3, 0],
          [4, 1],
          [4, 2.2],
        ],
      },
      packing: 'hex',
      radius: [0.03, 0.04],
      color: BARE,
    },
  },
} as const satisfies Scene;

export type Pit = World<typeof scene>;

/** Paints the grains within `reach` of a point, and throws them outward at `speed`. */
function paint(
  world: Pit,
  player: number,
  x: number,
  y: number,
  reach: number,
  speed: number,
): void {
  const { grains } = world.groups;
  for (let i = 0; i < grains.count; i++) {
    const [dx, dy] = [grains.x[i] - x, grains.y[i] - y];
    if (dx * dx + dy * dy > reach * reach) continue;
    grains.color?.fill(PAINTS[player], i, i + 1);
    grains.vx[i] += (speed * dx) / reach;
    grains.vy[i] += (speed * (dy + reach)) / reach;
  }
}

export function update(world: Pit, inputs: Inputs): void {
  const { user, time, colliders } = world;
  const colors = world.groups.grains.color as Uint32Array;
  if (world.tick % ROUND === ROUND - 1) {
    if (user[OWNED] !== user[OWNED + 1]) user[WINS + Number(user[OWNED] < user[OWNED + 1])]++;
    colors.fill(BARE);
  }
  for (const [player, plough] of [colliders.first, colliders.second].entries()) {
    // A seat that sends only zeros is empty or idle, and plays by itself.
    const [action, inputX, inputY] = inputs[player];
    const x = action ? inputX / 1000 : (2 * player - 1) * 2.7 * cos((0.6 + 0.13 * player) * time);
    const y = action ? inputY / 1000 : 1.5 + 0.8 * sin(1.7 * time + 2 * player);
    const across = clamp(x, -3.4, 3.4);
    chase(plough, across, clamp(y, Math.max(0.5, Math.abs(across) - 2.3), 4.5), 0.08);

    user[HUMAN + player] = Number(action !== 0);
    user[CHARGE + player] = Math.min(1, user[CHARGE + player] + 1 / RECHARGE);
    const wantsBlast = action ? action === 2 : world.random() < 0.01;
    const blasts = wantsBlast && user[CHARGE + player] === 1;
    if (blasts) user[CHARGE + player] = 0;
    paint(world, player, plough.x, plough.y, blasts ? 0.9 : PLOUGH + 0.12, blasts ? 5 : 0);
  }
  user.fill(0, OWNED, OWNED + players);
  for (const color of colors) if (color !== BARE && color) user[OWNED + PAINTS.indexOf(color)]++;
}
