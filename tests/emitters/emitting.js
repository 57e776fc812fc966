import { createWorld } from 'fourbeat';

/** An f64 world with one group, `p`, and one emitter, `e`. */
export async function emitting(emitter, group, scene) {
  const world = await createWorld({
    precision: 'f64',
    groups: { p: { capacity: 20_000, ...group } },
    emitters: { e: { group: 'p', ...emitter } },
    ...scene,
  });
  return { world, p: world.groups.p, e: world.emitters.e };
}

/** The greatest difference between two lists, or infinity if their lengths differ. */
export function mismatch(actual, expected) {
  if (actual.length !== expected.length) return Infinity;
  return actual.reduce((most, value, i) => Math.max(most, Math.abs(value - expected[i])), 0);
}

/**
 * The Kolmogorov–Smirnov distance of values from the uniform distribution, times √n. Uniform
 * values pass 1.95 once in a thousand tries.
 */
export function unevenness(values, least, most) {
  const sorted = values.map((value) => (value - least) / (most - least)).sort((a, b) => a - b);
  const n = sorted.length;
  if (!(sorted[0] > -1e-6 && sorted[n - 1] < 1 + 1e-6)) return Infinity;
  return (
    Math.sqrt(n) *
    mismatch(
      sorted,
      sorted.map((_, i) => (i + 0.5) / n),
    )
  );
}

export const UNIFORM = 1.95;

export const sequence = (length, valueAt) => Array.from({ length }, (_, i) => valueAt(i + 1));
