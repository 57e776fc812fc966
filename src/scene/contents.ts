// A scene's starting matter. Each kind is a builder on a group, with the builder's own options.
import { type FillContent, fillBuilder } from '../fill/fill.ts';
import type { Group } from '../particles/group.ts';
import { groupName, type Kind, variant } from './rules.ts';

export type ContentDefinition = FillContent;

/** A kind of content: the rules for its options, and how to build it. */
export interface Builder<T = never> extends Kind<T> {
  build(group: Group, options: T, path: string): unknown;
}

const BUILDERS: Record<string, Builder> = {
  fill: fillBuilder,
};

export const contentRule = variant<ContentDefinition>('kind', BUILDERS, { group: groupName });

export function buildContent(
  groups: Record<string, Group>,
  content: ContentDefinition,
  path: string,
): unknown {
  return BUILDERS[content.kind].build(groups[content.group], content as never, path);
}
