import { type BodyOptions, stateRule } from '../definitions/body.ts';
import { cleanPolygon, encodeShapes } from '../definitions/body-shape.ts';
import type { Region } from '../definitions/region.ts';
import { checkPoint } from '../definitions/rules/point.ts';
import { encode, nonNegative, positive, type Vector } from '../definitions/rules/rules.ts';
import { MAX_POLYGON_POINTS } from '../generated/layout.ts';
import { PLAIN_OUTLINE } from '../store/body-room.ts';
import { checkRoom } from '../store/checks.ts';
import type { GroupStore } from '../store/group-store.ts';
import type { Origin } from '../store/registry.ts';
import { fillRegion } from './body-filling.ts';
import { spawnAll } from './weave.ts';

/** With no region, or a polygon that no shape can be, a body is its particles' discs. */
function outlineOf(region: Region | undefined): number[] {
  if (region?.shape !== 'polygon') return region ? encodeShapes([region]) : [];
  if (region.points.length > MAX_POLYGON_POINTS) return [];
  try {
    return encodeShapes([{ shape: 'polygon', points: cleanPolygon(region.points, '') }]);
  } catch {
    // It crosses or touches itself, as a frame that is drawn in one stroke does.
    return [];
  }
}

/** Returns the handle that the pool of bodies made. */
export function buildBody(group: GroupStore, options: BodyOptions, path: string): Origin {
  const { engine, record } = group;
  const { core, scope } = engine;
  const {
    region,
    position = [0, 0],
    angle = 0,
    velocity = [0, 0],
    spin = 0,
    mass = record.mass,
  } = options;
  const bodies = group.bodyPool;
  checkRoom(group, 'bodies', record.bodyCount + 1);
  const outline = outlineOf(region);
  const points: readonly Vector[] =
    options.points ?? fillRegion(group, region as Region, options.spacing, path);
  checkRoom(group, 'capacity', group.count + points.length);
  for (const [i, [x, y]] of points.entries()) core.weighPoint(x, y, Number(i === 0));
  core.endWeighing();
  const { x, y, area: count, polarMoment } = bodies.massData;
  const stored = encode(stateRule, { position, angle, velocity, spin }, scope);
  Object.assign(stored.fields, {
    group: record.index,
    gravityScale: 1,
    mass: positive.read(mass * count, `${path}: the mass`, scope),
    inertia: nonNegative.read(mass * polarMoment, `${path}: the inertia`, scope),
  });
  for (const [u, v] of points)
    checkPoint(Math.abs(position[0]) + Math.abs(u), Math.abs(position[1]) + Math.abs(v), scope);
  const isRoomy = bodies.pointsWith(outline) <= bodies.totals.shapePoints;
  if (isRoomy || outline.length <= PLAIN_OUTLINE) stored.data = outline;
  else bodies.warnOfDiscs(path);
  bodies.stageOutlines(stored.data);
  const ids = spawnAll(
    group,
    points.map(() => position),
    options,
  );
  const row = bodies.enter(stored);
  for (const [i, id] of ids.entries())
    core.addMember(record.at, group.slotOf(id), row, points[i][0] - x, points[i][1] - y);
  core.addBody(bodies.recordAt(row).at);
  return bodies.handleAt(row);
}
