import { refuse } from '../scene/refuse.ts';
import {
  between,
  groupFilter,
  nonNegative,
  optional,
  type Vector,
  variant,
  vector,
} from '../scene/rules.ts';

interface AnyCollider {
  /** The groups that meet it. Default all. */
  readonly group?: string | readonly string[];
  readonly restitution?: number;
  readonly friction?: number;
}

/** Everything behind a line is solid. */
export interface PlaneCollider extends AnyCollider {
  readonly shape: 'plane';
  readonly point: Vector;
  readonly normal: Vector;
}

export type ColliderDefinition = PlaneCollider;

export const colliderRule = variant<ColliderDefinition>(
  'shape',
  {
    plane: {
      rules: { point: vector, normal: vector },
      check({ normal }: PlaneCollider, path: string) {
        if (!normal[0] && !normal[1]) refuse(`${path}.normal`, normal, 'a direction, not zero');
      },
    },
  },
  {
    group: groupFilter,
    restitution: optional(between(0, 1), undefined, -1),
    friction: optional(nonNegative, undefined, -1),
  },
);
