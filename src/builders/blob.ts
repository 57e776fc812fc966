import { cos, sin } from '../../assembly/math/trig.ts';
import type { BlobOptions, Weave } from '../definitions/link.ts';
import { nonNegative, type Vector } from '../definitions/rules/rules.ts';
import { LinkKind } from '../generated/layout.ts';
import { checkRoom } from '../store/checks.ts';
import type { GroupStore } from '../store/group-store.ts';
import { segmentsFor, sequence, weave } from './weave.ts';

/** `count` points round a circle, anticlockwise. */
export function ring([x, y]: Vector, radius: number, count: number): Vector[] {
  const turn = (2 * Math.PI) / count;
  return sequence(count, (i) => [x + radius * cos(i * turn), y + radius * sin(i * turn)]);
}

export function buildBlob(group: GroupStore, options: BlobOptions, path: string): Weave {
  const { center, radius, mass = group.record.mass } = options;
  // An odd ring needs a third batch of links.
  const even = group.baseRadius ? (segmentsFor(group, 2 * Math.PI * radius) - 1) / 2 : 8;
  const { segments = 2 * Math.max(2, Math.floor(even)) } = options;
  const { pressure = 40 * mass * segments } = options;
  const area = (segments * radius * radius * sin((2 * Math.PI) / segments)) / 2;
  checkRoom(group, 'capacity', group.count + segments);
  return weave(group, options, {
    points: ring(center, radius, segments),
    edges: sequence(segments, (i) => [i, (i + 1) % segments, LinkKind.outline]),
    joints: sequence(segments, (i) => [i, (i + 1) % segments]),
    gas: nonNegative.read(pressure * area, `${path}: pressure × area`, group.engine.scope),
  });
}
