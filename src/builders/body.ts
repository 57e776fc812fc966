import { cos, sin } from '../../assembly/math/trig.ts';
import type { BodyOptions } from '../definitions/body.ts';
import type { Region } from '../definitions/region.ts';
import { nonNegative, type Vector } from '../definitions/rules/rules.ts';
import { MassDataLayout } from '../generated/layout.ts';
import type { BodyPool } from '../store/body-pool.ts';
import { checkRoom } from '../store/checks.ts';
import type { GroupStore } from '../store/group-store.ts';
import type { Members } from '../store/members.ts';
import type { Origin } from '../store/pool.ts';
import type { Fields } from '../wasm/record.ts';
import { fillRegion, type Site } from './body-filling.ts';
import { spawnAll } from './weave.ts';

/** A circle's outer ring comes first. */
function rimOf([x, y]: Vector, group: GroupStore): number {
  return Math.sqrt(x * x + y * y) + group.baseRadius;
}

function massDataOf(
  { engine }: GroupStore,
  points: readonly Site[],
  pointMass: number,
): Fields<typeof MassDataLayout> {
  const { core } = engine;
  core.beginMassData();
  for (const [x, y] of points) core.addToCenter(x, y);
  for (const [x, y] of points) core.addToInertia(x, y);
  core.endMassData(pointMass);
  return engine.record(MassDataLayout, core.massData.value);
}

/** Returns the handle that the pool of bodies made. */
export function buildBody(group: GroupStore, options: BodyOptions, path: string): Origin {
  const { engine, record } = group;
  const { region, position = [0, 0], angle = 0, velocity, spin, mass = record.mass } = options;
  checkRoom(group, 'bodies', group.bodyCount + 1);
  const given: readonly Site[] =
    options.points ?? fillRegion(group, region as Region, options.spacing, path);
  checkRoom(group, 'capacity', group.count + given.length);
  const { centerX: x, centerY: y, mass: totalMass, inertia } = massDataOf(group, given, mass);
  const arms = given.map(([atX, atY]): Vector => [atX - x, atY - y]);
  nonNegative.read(inertia, `${path}: the inertia`, engine.scope);
  const [c, s] = [cos(angle), sin(angle)];
  const centre: Vector = [position[0] + c * x - s * y, position[1] + s * x + c * y];
  const slots = spawnAll(
    group,
    arms.map(() => centre),
    options,
  ).map((id) => group.slotOf(id));
  const bodies = group.bodyPool as BodyPool;
  const row = bodies.count;
  slots.forEach((slot, i) => {
    engine.core.joinCluster(record.at, slot, row, ...arms[i], given[i][2] ? 1 : 0);
  });
  const body = bodies.add({ position: centre, angle, velocity, spin });
  Object.assign(bodies.recordAt(row), {
    group: record.index,
    built: slots.length,
    rim: region?.shape === 'circle' ? rimOf(arms[0], group) : 0,
    mass: totalMass,
    inertia,
  });
  (group.bodies as Members).place(bodies.recordAt(row), slots);
  return body;
}
