import { MAX_COUNT, MAX_GROUPS, MAX_SUBSTEPS } from '../generated/layout.ts';
import { colliderRule } from './collider.ts';
import { contentRule } from './contents.ts';
import { emitterRule } from './emitter.ts';
import { forceRule } from './force.ts';
import { groupRule, type ValidGroup } from './group.ts';
import { refuse } from './rules/refuse.ts';
import {
  between,
  choice,
  flag,
  named,
  object,
  optional,
  plainObject,
  type Scope,
  vector,
  whole,
} from './rules/rules.ts';
import type { Scene } from './scene.ts';

/** A scene with every default filled in, and its keys in a fixed order. */
export type ValidScene = Required<Omit<Scene, 'groups' | '$schema'>> & {
  readonly groups: Record<string, ValidGroup>;
};

const MAX_FORCES = 10_000;
const MAX_COLLIDERS = 1_000_000;
const MAX_EMITTERS = 10_000;

/** Enough for a chain under thousands of times its beads' mass, or a pile hundreds deep. */
const DEFAULT_MAX_SUBSTEPS = 128;

const sceneRule = object<ValidScene>({
  $schema: { read: () => undefined },
  dt: optional(between(1e-9, 1e9), 1 / 60),
  substeps: optional(whole(1, MAX_SUBSTEPS)),
  maxSubsteps: optional(whole(1, MAX_SUBSTEPS)),
  sleep: optional(flag, true),
  seed: optional(whole(-MAX_COUNT, MAX_COUNT), 1),
  precision: optional(choice(['f32', 'f64']), 'f32'),
  gravity: optional(vector, [0, 0]),
  groups: named(groupRule, MAX_GROUPS),
  forces: named(forceRule, MAX_FORCES),
  colliders: named(colliderRule, MAX_COLLIDERS),
  emitters: named(emitterRule, MAX_EMITTERS),
  contents: named(contentRule, 100_000),
  limits: optional(
    object({
      forces: optional(whole(0, MAX_FORCES)),
      colliders: optional(whole(0, MAX_COLLIDERS)),
      emitters: optional(whole(0, MAX_EMITTERS)),
      events: optional(whole(0, 1_000_000)),
      points: optional(whole(0, 4_000_000)),
    }),
    {},
  ),
  user: optional(whole(0, 10_000_000), 0),
});

export function scopeOf(scene: Scene): Scope {
  return {
    groups: Object.keys(scene.groups ?? {}).sort(),
    largest: scene.precision === 'f64' ? 1e300 : 1e38,
  };
}

/** Enough for cloth, and up to 32 for particles that gravity moves far, for their size, in a tick. */
function defaultSubsteps({ groups, dt, gravity: [x, y] }: ValidScene): number {
  let most = 0;
  for (const { links, contact, radius } of Object.values(groups)) {
    if (links) most = Math.max(most, 16);
    const sag = Math.sqrt((Math.sqrt(x * x + y * y) * dt * dt) / radius);
    if (contact === 'solid') most = Math.max(most, 10, 2 * Math.ceil(14 * sag));
    if (contact === 'fluid') most = Math.max(most, 8, 2 * Math.ceil(14 * sag));
  }
  return Math.min(most || 10, 32);
}

/** Returns a clean copy of the scene, or throws an error that names the first fault. */
export function validateScene(scene: unknown): ValidScene {
  const valid = sceneRule.read(scene, '', scopeOf(plainObject(scene, '')));
  const maxSubsteps = valid.maxSubsteps ?? valid.substeps ?? DEFAULT_MAX_SUBSTEPS;
  const substeps = valid.substeps ?? Math.min(defaultSubsteps(valid), maxSubsteps);
  if (maxSubsteps < substeps) refuse('maxSubsteps', maxSubsteps, `at least substeps, ${substeps}`);
  return { ...valid, substeps, maxSubsteps };
}

/** A stored scene's JSON as this release would write it. One that is not valid stays as it is. */
export function canonicalScene(text: string): string {
  try {
    return JSON.stringify(validateScene(JSON.parse(text)));
  } catch {
    return text;
  }
}
