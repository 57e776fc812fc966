// How much room bodies get. The defaults are those that `Limits` states, and a group's bodies have room besides.

import { encodeShapes } from '../definitions/body-shape.ts';
import type { ValidGroup } from '../definitions/group.ts';
import { bodyLimitOf, type ValidScene } from '../definitions/validate.ts';
import { BodiesLayout, MAX_POLYGON_POINTS, PoolLayout } from '../generated/layout.ts';
import type { Engine } from './engine.ts';

/** The numbers in the outline of one circle or box. Each body of a group has room for that of its own. */
export const PLAIN_OUTLINE = 6;

/** Each of a group's bodies has a particle. */
export const bodyRoomOf = ({ bodies, capacity }: ValidGroup): number => Math.min(bodies, capacity);

export const groupBodiesOf = ({ groups }: ValidScene): number =>
  Object.values(groups).reduce((sum, group) => sum + bodyRoomOf(group), 0);

type Demand = [bodies: number, points: number, shapes: number];

function demandOfShapes(scene: ValidScene): Demand {
  const named = Object.values(scene.bodies);
  const spare = Math.max(0, bodyLimitOf(scene) - named.length);
  let [points, shapes] = [8 * spare, spare];
  for (const body of named) {
    const count = encodeShapes(body.shapes).length / 2;
    points += count;
    shapes += Math.ceil(count / 6);
  }
  return [bodyLimitOf(scene), points, shapes];
}

function demandOfGroups(scene: ValidScene): Demand {
  let [points, shapes] = [0, 0];
  for (const group of Object.values(scene.groups)) {
    const bodies = bodyRoomOf(group);
    // An outline seldom has more corners than particles.
    points += 8 * bodies + Math.min(group.capacity, 64 * bodies);
    // Only some of a body's discs are on its rim, and in a large group most particles are of no body.
    const discs = Math.min(group.capacity, Math.max(32_768, 128 * bodies));
    shapes += bodies && bodies + Math.ceil(discs / 3);
  }
  for (const content of Object.values(scene.contents)) {
    if (content.kind === 'body' && content.region?.shape === 'polygon')
      points += Math.min(content.region.points.length, MAX_POLYGON_POINTS);
  }
  return [groupBodiesOf(scene), points, shapes];
}

/**
 * Returns a function that tells the core the room. Its argument is how many of the groups' bodies get
 * the default for contacts, corners, joints and pins, which all of them then share.
 */
export function createBodySizer(engine: Engine): (provided: number) => void {
  const { scene, core } = engine;
  const { limits } = scene;
  const [own, built] = [demandOfShapes(scene), demandOfGroups(scene)];
  const size = (pool: WebAssembly.Global, capacity: number): void => {
    engine.record(PoolLayout, pool.value).capacity = capacity;
  };
  return (provided) => {
    if (!(own[0] + built[0])) return;
    const [bodies, points, shapes] = own.map(
      (count, k) => count + (provided && Math.ceil((built[k] * provided) / built[0])),
    );
    const shapePoints = limits.shapePoints ?? points + 1024;
    Object.assign(engine.record(BodiesLayout, core.bodies.value), {
      capacity: own[0] + built[0],
      directCapacity: bodies,
      shapePoints,
      sleeps: Number(scene.sleep),
    });
    size(core.joints, limits.joints ?? Object.keys(scene.joints).length + bodies);
    size(core.outlines, 2 * shapePoints + PLAIN_OUTLINE * built[0]);
    size(core.bodyContacts, limits.contacts ?? 12 * shapes + 1024);
  };
}
