// A scene's starting matter. Each kind is a builder on a group, with the builder's own options.

import type { BlobOptions } from '../builders/blob.ts';
import type { BodyOptions } from '../builders/body.ts';
import type { ClothOptions } from '../builders/cloth.ts';
import { type FillContent, fillBuilder } from '../builders/fill.ts';
import type { RopeOptions } from '../builders/rope.ts';
import type { Weave } from '../builders/weave.ts';
import type { Body } from '../handles/body.ts';
import type { Group } from '../handles/group.ts';
import { bodyKind } from './body.ts';
import { blobKind, clothKind, ropeKind } from './link.ts';
import { refuse } from './rules/refuse.ts';
import { groupName, type Kind, object, variant } from './rules/rules.ts';

/** A line of linked particles. */
export interface RopeContent extends RopeOptions {
  readonly kind: 'rope';
  /** The group that its particles join. */
  readonly group: string;
}

/** A sheet of linked particles. */
export interface ClothContent extends ClothOptions {
  readonly kind: 'cloth';
  /** The group that its particles join. */
  readonly group: string;
}

/** A ring of linked particles round a gas. */
export interface BlobContent extends BlobOptions {
  readonly kind: 'blob';
  /** The group that its particles join. */
  readonly group: string;
}

/** A rigid body. */
export interface BodyContent extends BodyOptions {
  readonly kind: 'body';
  /** The group that its particles join. */
  readonly group: string;
}

/** Starting matter: a group, and the options of one of its builders. */
export type ContentDefinition =
  FillContent | RopeContent | ClothContent | BlobContent | BodyContent;

/** What the builder of a content returns. */
export type Built<Content> = Content extends { kind: 'fill' }
  ? number[]
  : Content extends { kind: 'body' }
    ? Body
    : Weave;

/** A kind of content: the rules for its options, and how to build it. */
export interface Builder<T = never, Result = unknown> extends Kind<T> {
  build(group: Group, options: T, path: string): Result;
}

/** A builder from the solver's side of the host, which a world with no solved group lacks. */
const solving = (name: 'rope' | 'cloth' | 'blob' | 'body', kind: Kind): Builder => ({
  ...kind,
  build(group, options, path) {
    const room = `groups.${group.name}.${name === 'body' ? 'bodies' : 'links'}`;
    const solver = group.engine.solver ?? refuse(room, 0, '1 or more to hold this');
    return solver.builders[name](group, options, path);
  },
});

const BUILDERS: Record<string, Builder> = {
  fill: fillBuilder,
  rope: solving('rope', ropeKind),
  cloth: solving('cloth', clothKind),
  blob: solving('blob', blobKind),
  body: solving('body', bodyKind),
};

export const contentRule = variant<ContentDefinition>('kind', BUILDERS, { group: groupName });

export function buildContent(
  groups: Record<string, Group>,
  content: ContentDefinition,
  path: string,
): unknown {
  return BUILDERS[content.kind].build(groups[content.group], content as never, path);
}

/** Checks a builder's options, as they were given to the group's method, and runs it. */
export function build<Result>(group: Group, kind: string, given: unknown): Result {
  const { rules, check, build } = BUILDERS[kind];
  const options = object<never>(rules, check).read(given, kind, group.engine.settled.scope);
  return build(group, options, kind) as Result;
}
