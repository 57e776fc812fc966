import type { ClothOptions, Weave } from '../definitions/link.ts';
import type { Vector } from '../definitions/rules/rules.ts';
import { LinkKind } from '../generated/layout.ts';
import { checkRoom } from '../store/checks.ts';
import type { GroupStore } from '../store/group-store.ts';
import { type Pattern, segmentsFor, sequence, weave } from './weave.ts';

export function buildCloth(group: GroupStore, options: ClothOptions): Weave {
  const { corner, size, pin } = options;
  const { columns = segmentsFor(group, size[0]) + 1, rows = segmentsFor(group, size[1]) + 1 } =
    options;
  checkRoom(group, 'capacity', group.count + columns * rows);
  const edges: Pattern['edges'] = [];
  const joints: Vector[] = [];
  const corners: Vector[] = [];
  // The edge that leaves each particle to the right, and the one that leaves it downward.
  const right: number[] = [];
  const down: number[] = [];
  const pins: number[] = [];
  const points = sequence<Vector>(columns * rows, (i) => {
    const column = i % columns;
    const row = (i - column) / columns;
    const isLast = column === columns - 1;
    if (!isLast) {
      right[i] = edges.push([i, i + 1, LinkKind.row]) - 1;
      if (column) joints.push([right[i - 1], right[i]]);
      if (row) corners.push([down[i - columns], right[i]], [down[i - columns + 1], right[i]]);
    }
    if (row < rows - 1) {
      down[i] = edges.push([i, i + columns, LinkKind.column]) - 1;
      if (row) joints.push([down[i - columns], down[i]]);
    }
    if (pin === 'left' ? !column : pin && !row && (pin === 'top' || !column || isLast))
      pins.push(i);
    return [
      corner[0] + (size[0] * column) / (columns - 1),
      corner[1] - (size[1] * row) / (rows - 1),
    ];
  });
  return weave(group, options, { points, edges, joints, corners, pins });
}
