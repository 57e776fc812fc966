// Free particles meet no other particle, so each tile goes through all the beats in one visit.
import { Batch, openBatch } from './batch';
import { forEachChunk, forEachChunkInOrder } from './chunks';
import { collide } from './collide/index';
import { TILE } from './constants';
import { reportsCollisions } from './emit/triggers';
import { anyForceOn, applyForces } from './forces/index';
import { integrate } from './integrate/index';
import { rotate } from './integrate/rotation';
import { at, fill, splat } from './math/lanes';
import { world } from './memory/world';
import { Columns } from './particles/columns';
import { markDoomed } from './particles/deaths';
import { Group, Integrator, tilesFor } from './particles/group';
import { countInTile } from './particles/ring';

const TILES_PER_CHUNK: i32 = 32;
const TILE_BYTES: i32 = TILE * <i32>sizeof<Real>();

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
}

const selected = changetype<Selection>(memory.data(offsetof<Selection>(), 8));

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
  batch.slots = 0;
  return batch;
}

export function advanceBatch(batch: Batch, group: Group): void {
  applyForces(batch);
  integrate(batch, group.integrator);
  collide(batch);
}

function advanceChunk(chunk: i32): void {
  const group = selected.group;
  const end = min((chunk + 1) * TILES_PER_CHUNK, tilesFor(group.capacity));
  for (let tile = chunk * TILES_PER_CHUNK; tile < end; tile++) {
    if (!countInTile(group, tile)) continue;
    const first = tile * TILE;
    const batch = openGroupBatch(group, first, min(TILE, group.capacity - first));
    if (group.spin) rotate(batch, at<Real>(group.angle, first), at<Real>(group.spin, first));
    if (!group.solved) advanceBatch(batch, group);
    if (batch.doomed) markDoomed(group, tile);
  }
}

/** Advances a group's particles if they are free. Those of a solved group are only turned. */
export function advanceFreeParticles(group: Group): void {
  if (!group.count || (group.solved && !group.spin)) return;
  selectGroup(group);
  const chunks = (tilesFor(group.capacity) + TILES_PER_CHUNK - 1) / TILES_PER_CHUNK;
  if (reportsCollisions(group)) forEachChunkInOrder(chunks, advanceChunk);
  else forEachChunk(chunks, advanceChunk);
}
