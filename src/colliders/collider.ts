import { ColliderLayout } from '../generated/layout.ts';
import { Handle } from '../handle.ts';
import type { Family } from '../pool.ts';
import { type ColliderDefinition, colliderRule } from './definition.ts';

/** A collider in a world. */
export class Collider extends Handle<ColliderDefinition> {}

export const colliderFamily: Family<ColliderDefinition, Collider> = {
  name: 'colliders',
  layout: ColliderLayout,
  rule: colliderRule,
  Handle: Collider,
};
