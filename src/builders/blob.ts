import { cos, sin } from '../../assembly/math/trig.ts';
import { nonNegative, type Vector } from '../definitions/rules/rules.ts';
import { LinkKind } from '../generated/layout.ts';
import type { Group } from '../handles/group.ts';
import { checkRoom } from '../store/checks.ts';
import { segmentsFor, sequence, type Weave, type WeaveOptions, weave } from './weave.ts';

/** A ring of links round a gas. It bursts when one of them goes. */
export interface BlobOptions extends WeaveOptions {
  /** The middle of the ring. */
  readonly center: Vector;
  /** Of the ring, in units of length. */
  readonly radius: number;
  /**
   * How many links. Default: an even number that lets the particles nearly touch or, with no radius, 16.
   * @asType integer
   * @minimum 3
   */
  readonly segments?: number;
  /**
   * Force per unit of length, at the area it starts with. Default: its whole mass times 40 / s².
   * @minimum 0
   */
  readonly pressure?: number;
}

/** `count` points round a circle, anticlockwise. */
export function ring([x, y]: Vector, radius: number, count: number): Vector[] {
  const turn = (2 * Math.PI) / count;
  return sequence(count, (i) => [x + radius * cos(i * turn), y + radius * sin(i * turn)]);
}

export function buildBlob(group: Group, options: BlobOptions, path: string): Weave {
  const { center, radius, mass = group.record.mass } = options;
  // An odd ring needs a third batch of links, whose lopsided pull sets it turning.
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
