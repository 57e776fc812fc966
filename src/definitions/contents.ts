// A scene's starting matter. Each kind is a builder on a group, with the builder's own options.

import type { BodyOptions } from './body.ts';
import { bodyKind } from './body.ts';
import { type FillContent, fillKind } from './fill.ts';
import type { BlobOptions, ClothOptions, RopeOptions } from './link.ts';
import { blobKind, clothKind, ropeKind } from './link.ts';
import { groupName, type Kind, variant } from './rules/rules.ts';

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

/** The rules for the options of each builder. */
export const contentKinds: Record<ContentDefinition['kind'], Kind> = {
  fill: fillKind,
  rope: ropeKind,
  cloth: clothKind,
  blob: blobKind,
  body: bodyKind,
};

export const contentRule = variant<ContentDefinition>('kind', contentKinds, { group: groupName });
