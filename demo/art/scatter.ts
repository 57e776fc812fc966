/** A number in [0, 1) that looks random, and is the same whenever `n` is. */
export const scatter = (n: number): number => Math.abs(43758.5453 * Math.sin(12.9898 * n + 1)) % 1;
