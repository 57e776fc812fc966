// How much room a scene gets: its limits, or defaults that leave some to spare.
import { colliderRule } from '../definitions/collider.ts';
import { emitterRule } from '../definitions/emitter.ts';
import { forceRule } from '../definitions/force.ts';
import { encode, type Rule } from '../definitions/rules/rules.ts';
import type { ValidScene } from '../definitions/validate.ts';
import { PoolLayout } from '../generated/layout.ts';
import { type Engine, MAX_MEMORY, refuseSize } from './engine.ts';

/** Refuses a scene that is far too large, before its counts reach 32-bit fields. */
export function checkSize(scene: ValidScene): void {
  let bytes = 0;
  for (const { capacity, links, bodies } of Object.values(scene.groups)) {
    bytes += 32 * (capacity + links + bodies);
  }
  if (bytes > MAX_MEMORY) refuseSize(bytes);
}

/** Tells the core how much room each pool needs. */
export function sizePools(engine: Engine): void {
  const { scene, scope, core } = engine;
  const size = (pool: WebAssembly.Global, capacity: number): void => {
    engine.record(PoolLayout, pool.value).capacity = capacity;
  };
  let numbers = 0;
  for (const [name, rule, spare] of [
    ['forces', forceRule, 64],
    ['colliders', colliderRule, 128],
    ['emitters', emitterRule, 64],
  ] as const) {
    const definitions = Object.values(scene[name]);
    size(core[name], scene.limits[name] ?? definitions.length + spare);
    for (const one of definitions)
      numbers += encode(rule as Required<Rule>, one, scope).data.length;
  }
  size(core.shapeData, 2 * (scene.limits.points ?? Math.ceil(numbers / 2) + 1024));
  size(
    core.cells,
    scene.limits.points ??
      numbers / 2 + (scene.limits.colliders ?? Object.keys(scene.colliders).length),
  );
  const watched = Object.values(scene.emitters).flatMap(({ trigger }) => trigger?.group ?? []);
  let [reporting, triggering] = [256, 1024];
  const senses = Object.values(scene.colliders).some(({ response }) => response === 'sense');
  for (const [name, group] of Object.entries(scene.groups)) {
    if (group.deathEvents || group.contactEvents || senses) reporting += group.capacity;
    reporting += Math.min(group.links, 1024);
    if (watched.includes(name)) triggering += group.capacity;
  }
  const room = (wanted: number): number => scene.limits.events ?? Math.min(wanted, 65536);
  size(core.events, room(reporting));
  size(core.journal, 4 * room(reporting));
  size(core.triggers, room(triggering));
  size(core.user, scene.user);
}
