// Batches of one group's particles, and the beats that free ones go through.

import { Batch, openBatch } from '../batch';
import { collide } from '../collide/index';
import { TILE, TILE_BYTES } from '../constants';
import { anyForceOn, applyForces } from '../forces/index';
import { integrate } from '../integrate/index';
import { at, fill, splat } from '../math/lanes';
import { world } from '../memory/world';
import { Columns } from '../particles/columns';
import { Group, Integrator } from '../particles/group';

// What all of a group's particles share, spread over a tile so that kernels read it like a column.
const radius = memory.data(TILE_BYTES, 16);
const mass = memory.data(TILE_BYTES, 16);
const drag = memory.data(TILE_BYTES, 16);
const restitution = memory.data(TILE_BYTES, 16);
const friction = memory.data(TILE_BYTES, 16);
const groupBits = memory.data(TILE_BYTES, 16);
const steps = memory.data(TILE_BYTES, 16);

@unmanaged
class Selection {
  group: Group;
  uniform: bool;
  /** Whether `floor` stands in for the colliders. */
  floored: bool;
}

export const selected = changetype<Selection>(memory.data(offsetof<Selection>(), 8));

/** Chooses the group that `openGroupBatch` serves. */
export function selectGroup(group: Group): void {
  const count = min(TILE, group.capacity);
  fill(radius, count, splat(group.radius));
  fill(mass, count, splat(group.mass));
  fill(drag, count, splat(group.drag));
  fill(restitution, count, splat(group.restitution));
  fill(friction, count, splat(group.friction));
  fill(groupBits, count, i32x4.splat(1 << group.index));
  fill(steps, count, splat(world.dt));
  selected.group = group;
  selected.uniform = group.integrator === Integrator.semiImplicit && !anyForceOn(1 << group.index);
}

/** A batch of the selected group's particles, which `columns` holds from `first` on. */
export function openGroupBatch(columns: Columns, first: i32, count: i32): Batch {
  const group = selected.group;
  const batch = openBatch(count);
  batch.alive = group.alive + first;
  batch.x = at<Real>(columns.x, first);
  batch.y = at<Real>(columns.y, first);
  batch.vx = at<Real>(columns.vx, first);
  batch.vy = at<Real>(columns.vy, first);
  batch.fromX = at<Real>(columns.prevX, first);
  batch.fromY = at<Real>(columns.prevY, first);
  batch.radius = group.radii ? at<Real>(columns.radii, first) : radius;
  batch.mass = group.masses ? at<Real>(columns.masses, first) : mass;
  batch.baseDrag = drag;
  batch.restitution = restitution;
  batch.friction = friction;
  batch.groupBits = groupBits;
  batch.groups = 1 << group.index;
  batch.steps = steps;
  batch.step = world.dt;
  batch.end = 1;
  batch.lags = group.integrator === Integrator.semiImplicit;
  batch.oldVx = 0;
  batch.uniform = selected.uniform;
  batch.uniformDrag = group.drag;
  batch.group = group.index;
  batch.groupIndices = 0;
  batch.firstSlot = first;
  batch.columns = columns;
  batch.slots = 0;
  return batch;
}

export function moveBatch(batch: Batch, group: Group): void {
  applyForces(batch);
  integrate(batch, group.integrator);
}

export function advanceBatch(batch: Batch, group: Group): void {
  moveBatch(batch, group);
  collide(batch);
}
