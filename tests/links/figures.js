import { createWorld } from 'fourbeat';

export const G = 9.81;

/** `unit` is the length of a metre. */
export const SYSTEMS = ['f32', 'f64'].flatMap((precision) => [
  { name: `${precision} metres`, precision, unit: 1 },
  { name: `${precision} pixels`, precision, unit: 100 },
]);

/** A world with one group, `bits`, and `g` in metres a second squared. */
export async function figureIn({ precision, unit }, g, group = {}, scene = {}) {
  const bits = { capacity: 500, links: 2000, attributes: ['mass'], ...group };
  const gravity = [0, -g * unit];
  const world = await createWorld({ precision, gravity, groups: { bits }, ...scene });
  return { world, bits: world.groups.bits };
}

/** The sum of mass times `term`, over particles that fill the first slots. */
export function total(bits, term) {
  let sum = 0;
  for (let i = 0; i < bits.count; i++) sum += bits.mass[i] * term(i);
  return sum;
}

export const kinetic = (bits) => total(bits, (i) => (bits.vx[i] ** 2 + bits.vy[i] ** 2) / 2);

/** How much longer than `length` the line through these slots is, as a share of it. */
export function stretchOf({ x, y }, slots, length) {
  const links = slots.slice(1).map((b, k) => Math.hypot(x[b] - x[slots[k]], y[b] - y[slots[k]]));
  return links.reduce((sum, link) => sum + link) / length - 1;
}
