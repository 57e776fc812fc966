// Each kind of content has a builder, which a scene and a group's method both reach from here.
import { type ContentDefinition, contentKinds } from '../definitions/contents.ts';
import { object } from '../definitions/rules/rules.ts';
import type { GroupStore } from '../store/group-store.ts';
import { buildBlob } from './blob.ts';
import { buildBody } from './body.ts';
import { buildCloth } from './cloth.ts';
import { fill } from './fill.ts';
import { buildRope } from './rope.ts';

type ContentKind = ContentDefinition['kind'];
type Builder = (group: GroupStore, options: never, path: string) => unknown;

const BUILDERS: Record<ContentKind, Builder> = {
  fill,
  rope: buildRope,
  cloth: buildCloth,
  blob: buildBlob,
  body: buildBody,
};

/** `onBirth` runs last, so that it finds each particle in its place. */
function runBuilder(group: GroupStore, kind: ContentKind, options: never, path: string): unknown {
  const { lap, cursor } = group.record;
  const built = BUILDERS[kind](group, options, path);
  group.finishBirths(lap, cursor);
  return built;
}

/** Builds one of a valid scene's contents. */
export function buildContent(
  groups: Record<string, GroupStore>,
  content: ContentDefinition,
  path: string,
): unknown {
  return runBuilder(groups[content.group], content.kind, content as never, path);
}

/** Checks a builder's options, as they were given to the group's method, and runs it. */
export function build<Result>(group: GroupStore, kind: ContentKind, given: unknown): Result {
  const { rules, check } = contentKinds[kind];
  const options = object<never>(rules, check).read(given, kind, group.engine.live.scope);
  return runBuilder(group, kind, options, kind) as Result;
}
