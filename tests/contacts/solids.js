import { createWorld } from 'fourbeat';

export const plane = (point, normal) => ({ shape: 'plane', point, normal });

export const tank = (width) => ({
  floor: plane([0, 0], [0, 1]),
  left: plane([0, 0], [1, 0]),
  right: plane([width, 0], [-1, 0]),
});

/** A world with one group of solids, each of which may have its own radius and mass. */
export async function solids(group = {}, scene = {}) {
  const attributes = ['radius', 'mass'];
  const discs = { capacity: 2000, contact: 'solid', radius: 0.05, attributes, ...group };
  const world = await createWorld({ groups: { discs }, ...scene });
  return { world, discs: world.groups.discs };
}

export function list({ alive, x, y, vx, vy, radius, mass }) {
  const slots = [...alive.keys()].filter((i) => alive[i]);
  return slots.map((i) => ({ x: x[i], y: y[i], vx: vx[i], vy: vy[i], r: radius[i], m: mass[i] }));
}

const total = (group, term) => list(group).reduce((sum, disc) => sum + term(disc), 0);

export const energy = (group) => total(group, ({ m, vx, vy }) => (m * (vx * vx + vy * vy)) / 2);
export const momentum = (group) => [
  total(group, (p) => p.m * p.vx),
  total(group, (p) => p.m * p.vy),
];
export const rmsSpeed = (group) =>
  Math.sqrt(total(group, (p) => p.vx ** 2 + p.vy ** 2) / group.count);
export const topSpeed = (group) => Math.max(...list(group).map((p) => Math.hypot(p.vx, p.vy)));

/** The mean and the greatest overlap, as shares of the two radii. */
export function overlaps(group) {
  const discs = list(group).sort((a, b) => a.x - b.x);
  const widest = Math.max(...discs.map(({ r }) => r));
  const shares = [];
  for (const [i, a] of discs.entries()) {
    for (let j = i + 1; j < discs.length && discs[j].x - a.x < a.r + widest; j++) {
      const b = discs[j];
      const share = 1 - Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2) / (a.r + b.r);
      if (share > 0) shares.push(share);
    }
  }
  const mean = shares.reduce((sum, share) => sum + share, 0) / Math.max(1, shares.length);
  return { mean, max: shares.reduce((max, share) => Math.max(max, share), 0) };
}

/** Spawns a loose, slightly uneven block with its lower left corner at (x, y). */
export function block(group, random, { columns, rows, x = 0, y = 0, pitch = 0.11, options }) {
  for (let i = 0; i < columns * rows; i++) {
    const jitter = 0.08 * pitch * (random() - 0.5);
    const at = [
      x + ((i % columns) + 0.5) * pitch + jitter,
      y + (Math.floor(i / columns) + 0.5) * pitch,
    ];
    group.spawn(...at, 0, 0, options?.());
  }
}

/** Both precisions, in metres and in pixels: `unit` is the length of a metre. */
export const SETTINGS = [
  { name: 'f32 metres', precision: 'f32', unit: 1 },
  { name: 'f32 pixels', precision: 'f32', unit: 100 },
  { name: 'f64 metres', precision: 'f64', unit: 1 },
  { name: 'f64 pixels', precision: 'f64', unit: 100 },
];

export const walledBox = (side) => ({ ...tank(side), lid: plane([0, side], [0, -1]) });

export function centerOfMass(group) {
  const mass = total(group, ({ m }) => m);
  return [total(group, ({ m, x }) => m * x) / mass, total(group, ({ m, y }) => m * y) / mass];
}
