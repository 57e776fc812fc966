import type { Pointer } from '../shell/pointer.ts';

/** The pointer as a game's three integers: 0 away, 1 over or 2 pressed, then x and y in millimetres. */
export function inputOf({ active, down, pressed, x, y }: Pointer): number[] {
  if (!active && !pressed) return [0, 0, 0];
  return [down || pressed ? 2 : 1, Math.round(1000 * x), Math.round(1000 * y)];
}
