import { refuse } from '../definitions/rules/refuse.ts';
import { TILE } from '../generated/layout.ts';
import type { Reals } from '../store/reals.ts';
import { checkAlpha, fieldOf, type GroupSource, isEmpty, isReals, slotsOf } from './source.ts';

/**
 * Writes the interpolated x and y of each live particle at the start of every `stride` numbers of
 * `out`, in slot order, and returns how many it wrote. It stops when `out` is full.
 * `z` names a field to write third. It is interpolated too if `prevZ` names one that holds it a tick ago.
 */
export function packPositions(
  group: GroupSource,
  alpha: number,
  out: Reals,
  stride = 3,
  z?: string,
  prevZ = z,
): number {
  if (!isReals(group?.x)) refuse('group', group, 'a group, such as world.groups.sparks');
  checkAlpha(alpha);
  if (!isReals(out)) refuse('out', out, 'a Float32Array or a Float64Array');
  if (!Number.isInteger(stride) || stride < 2) refuse('stride', stride, 'a whole number from 2');
  const zs = z === undefined ? z : fieldOf(group, z, 'z');
  const prevZs = zs && fieldOf(group, prevZ, 'prevZ');
  if (zs && stride < 3) refuse('stride', stride, '3 or more, to hold z');
  const { x, y, prevX, prevY, alive } = group;
  const slots = slotsOf(group);
  const room = Math.floor(out.length / stride) * stride;
  let at = 0;
  for (let first = 0; first < slots; first += TILE) {
    const end = Math.min(first + TILE, slots);
    if (isEmpty(group, first, end)) continue;
    for (let i = first; i < end && at < room; i++) {
      if (alive && !alive[i]) continue;
      out[at] = prevX[i] + (x[i] - prevX[i]) * alpha;
      out[at + 1] = prevY[i] + (y[i] - prevY[i]) * alpha;
      if (zs && prevZs) out[at + 2] = prevZs[i] + (zs[i] - prevZs[i]) * alpha;
      at += stride;
    }
  }
  return at / stride;
}
