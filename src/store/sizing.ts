// How much room a scene gets: its limits, or defaults that leave some to spare.

import { colliderRule } from '../definitions/collider.ts';
import { emitterRule } from '../definitions/emitter.ts';
import { forceRule } from '../definitions/force.ts';
import { encodeFormulas } from '../definitions/group.ts';
import { encode, type Rule } from '../definitions/rules/rules.ts';
import { usesFormulas, type ValidScene } from '../definitions/validate.ts';
import { EventsLayout, PoolLayout } from '../generated/layout.ts';
import { groupBodiesOf } from './body-room.ts';
import { type Engine, MAX_MEMORY, refuseSize } from './engine.ts';

/** Refuses a scene that is far too large, before its counts reach 32-bit fields. */
export function checkSize(scene: ValidScene): void {
  let bytes = 512 * groupBodiesOf(scene);
  for (const { capacity, links, bodies } of Object.values(scene.groups)) {
    bytes += 32 * (capacity + links + bodies);
  }
  if (bytes > MAX_MEMORY) refuseSize(bytes);
}

/** By default a tick has room for at most this many events, which take 39 MB with their journal. */
const MAX_DEFAULT_EVENTS = 65536;

const SPARE_POINTS = 1024;
/** Enough for a live edit to the longest formula that anyone writes. */
const SPARE_POINTS_WITH_FORMULAS = 16384;

function setCapacity(engine: Engine, pool: WebAssembly.Global, capacity: number): void {
  engine.record(PoolLayout, pool.value).capacity = capacity;
}

/** A body in a heap has about three pairs, and each may have a `begin` and a `hit` in one tick. */
const EVENTS_PER_BODY = 6;

/**
 * Any group can begin to report while the world runs, through a new sensor, sub-emitter or
 * setting. So the limits allow for each slot and link, whatever the scene asks for at the start.
 * They take no memory until `EventStore` reserves it. Call this once the bodies have their room.
 */
export function sizeEvents(engine: Engine): void {
  const { scene, core } = engine;
  const groups = Object.values(scene.groups);
  const slots = groups.reduce((sum, group) => sum + group.capacity, 0);
  const links = groups.reduce((sum, group) => sum + group.links, 0);
  const [bodies, joints] = [core.bodies, core.joints].map(
    ({ value }) => engine.record(PoolLayout, value).capacity,
  );
  const room = (wanted: number): number =>
    scene.limits.events ?? Math.min(wanted, MAX_DEFAULT_EVENTS);
  const limit = room(256 + slots + links + EVENTS_PER_BODY * bodies + joints);
  const emitters = engine.record(PoolLayout, core.emitters.value).capacity;
  engine.record(EventsLayout, core.events.value).limit = limit;
  setCapacity(engine, core.events, limit + emitters);
  setCapacity(engine, core.triggers, room(1024 + slots));
}

/** Tells the core how much room the pools of forces, colliders and emitters need. */
export function sizePools(engine: Engine): void {
  const { scene, scope, core } = engine;
  const size = (pool: WebAssembly.Global, capacity: number): void =>
    setCapacity(engine, pool, capacity);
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
  for (const [name, group] of Object.entries(scene.groups)) {
    numbers += encodeFormulas(group, name, scope).data.length;
  }
  const spare = usesFormulas(scene) ? SPARE_POINTS_WITH_FORMULAS : SPARE_POINTS;
  size(core.shapeData, 2 * (scene.limits.points ?? Math.ceil(numbers / 2) + spare));
  size(
    core.cells,
    scene.limits.points ??
      numbers / 2 + (scene.limits.colliders ?? Object.keys(scene.colliders).length),
  );
  size(core.user, scene.user);
}
