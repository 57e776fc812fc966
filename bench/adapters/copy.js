// The machine's limit for free particles: one bulk copy of 16 bytes each (x, y, vx, vy in f32).

export async function sparks({ n }) {
  const size = 16 * n;
  const bytes = new Uint8Array(2 * size).fill(1);
  return { step: () => bytes.copyWithin(size, 0, size), dispose() {} };
}
