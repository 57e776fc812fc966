import { atan2, cos, sin } from '../../assembly/math/trig.ts';
import type { RopeOptions, Weave } from '../definitions/link.ts';
import { refuse } from '../definitions/rules/refuse.ts';
import type { Vector } from '../definitions/rules/rules.ts';
import { LinkKind } from '../generated/layout.ts';
import { checkRoom } from '../store/checks.ts';
import type { GroupStore } from '../store/group-store.ts';
import { segmentsFor, sequence, weave } from './weave.ts';

/** The turn at each joint with which equal links span this many times their own length. */
function turnFor(segments: number, span: number): number {
  let turn = 0;
  for (let step = Math.PI / segments; step > 1e-9; step /= 2) {
    if (sin((segments * (turn + step)) / 2) > span * sin((turn + step) / 2)) turn += step;
  }
  return turn;
}

export function buildRope(group: GroupStore, options: RopeOptions, path: string): Weave {
  const { from, to, pin } = options;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const { length = distance } = options;
  const fewest = length > distance * (1 + 1e-6) ? 2 : 1;
  const { segments = Math.max(fewest, segmentsFor(group, length)) } = options;
  if (!length) refuse(`${path}.to`, to, 'apart from `from`');
  if (length < distance * (1 - 1e-6)) refuse(`${path}.length`, length, `${distance} or more`);
  if (segments < fewest) refuse(`${path}.segments`, segments, '2 or more for a rope that sags');
  checkRoom(group, 'capacity', group.count + segments + 1);
  const turn = length > distance ? turnFor(segments, (distance / length) * segments) : 0;
  const heading = atan2(dy, dx) - (turn * segments) / 2;
  const points = sequence<Vector>(segments, (i) => {
    if (!turn) return [from[0] + (dx * i) / segments, from[1] + (dy * i) / segments];
    const chord = ((length / segments) * sin((i * turn) / 2)) / sin(turn / 2);
    const angle = heading + (i * turn) / 2;
    return [from[0] + chord * cos(angle), from[1] + chord * sin(angle)];
  });
  return weave(group, options, {
    points: [...points, to],
    edges: sequence(segments, (i) => [i, i + 1, LinkKind.plain]),
    joints: sequence(segments - 1, (i) => [i, i + 1]),
    pins: pin && { start: [0], end: [segments], both: [0, segments] }[pin],
  });
}
