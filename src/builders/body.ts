import { cos, sin } from '../../assembly/math/trig.ts';
import { nonNegative, type Vector } from '../definitions/rules/rules.ts';
import type { Body } from '../handles/body.ts';
import type { Group } from '../handles/group.ts';
import { checkRoom } from '../store/checks.ts';
import type { Members } from '../store/members.ts';
import { fillRegion, type Site } from './body-filling.ts';
import type { Region } from './lattice.ts';
import { type MatterOptions, spawnAll } from './weave.ts';

/** A body is made of either `points` or a `region`. */
export interface BodyOptions extends MatterOptions {
  /** Where its particles are. */
  readonly points?: readonly Vector[];
  /** A shape to fill with particles. A circle is filled in rings, so that it rolls. */
  readonly region?: Region;
  /** From centre to centre, in a region. Default: the particles touch. */
  readonly spacing?: number;
  /** The points or region are turned about their origin by `angle`, then moved by `position`. */
  readonly position?: Vector;
  /** In radians. */
  readonly angle?: number;
  /** In radians a second. */
  readonly spin?: number;
}

/** A circle's outer ring comes first. */
function rimOf([x, y]: Vector, group: Group): number {
  return Math.sqrt(x * x + y * y) + group.baseRadius;
}

export function buildBody(group: Group, options: BodyOptions, path: string): Body {
  const { engine, record } = group;
  const { region, position = [0, 0], angle = 0, velocity, spin, mass = record.mass } = options;
  checkRoom(group, 'bodies', group.bodyCount + 1);
  const given: readonly Site[] =
    options.points ?? fillRegion(group, region as Region, options.spacing, path);
  checkRoom(group, 'capacity', group.count + given.length);
  const [x, y] = [0, 1].map(
    (axis) => given.reduce((sum, at) => sum + (at[axis] as number), 0) / given.length,
  );
  const arms = given.map(([atX, atY]): Vector => [atX - x, atY - y]);
  const inertia = mass * arms.reduce((sum, [armX, armY]) => sum + armX * armX + armY * armY, 0);
  nonNegative.read(inertia, `${path}: the inertia`, engine.scope);
  const [c, s] = [cos(angle), sin(angle)];
  const centre: Vector = [position[0] + c * x - s * y, position[1] + s * x + c * y];
  const slots = spawnAll(
    group,
    arms.map(() => centre),
    options,
  ).map((id) => group.slotOf(id));
  const bodies = engine.bodies as NonNullable<typeof engine.bodies>;
  const row = bodies.count;
  slots.forEach((slot, i) => {
    (group.bodies as Members).join(slot, row, ...arms[i], given[i][2]);
  });
  const body = bodies.add({ position: centre, angle, velocity, spin });
  Object.assign(body.record, {
    group: record.index,
    built: slots.length,
    rim: region?.shape === 'circle' ? rimOf(arms[0], group) : 0,
    mass: mass * slots.length,
    inertia,
  });
  body.place(slots);
  return body;
}
