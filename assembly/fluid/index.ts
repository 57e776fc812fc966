// The third beat, for fluid particles against each other.
import { Batch } from '../batch';
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import { get, LANES, plus, put, read, splat, times, write } from '../math/lanes';
import { world } from '../memory/world';
import { mutualMeets } from '../neighbours/list';
import { findNeighbours } from '../neighbours/search';
import { groupAt, tilesFor } from '../particles/group';
import { groupOf, solver } from '../solver-arrays';
import { fluid, neighbours } from './fluid';
import { putPairs } from './pairs';
import { pressTile } from './press';
import { pressureTile } from './pressure';
import { recallTile, rememberTile } from './recall';
import { surveyFluid } from './survey';
import { rubsFor, rubTile } from './viscosity';

/** Every pass pushes when more than this share of the fluid is jammed. */
const MANY_JAMS: f64 = 0.03;

/** Call once a tick, after the gather. */
export function beginFluid(): void {
  neighbours.count = solver.fluids ? solver.contactCount : 0;
  if (!neighbours.count) return;
  neighbours.x = fluid.x;
  neighbours.y = fluid.y;
  neighbours.reach = fluid.sight;
  fluid.stride = max(fluid.leastStride, world.substeps / fluid.passes);
  fluid.step = solver.h * <f64>min(fluid.stride, world.substeps);
  fluid.next = 0;
  fluid.rubs = 0;
  fluid.mixed = fluid.cohesive = fluid.jammed = false;
  const first = groupOf(solver.solidCount);
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    const isFluid = (solver.fluids >> g) & 1;
    write<i32>(neighbours.meets, g, isFluid ? mutualMeets(g) & solver.fluids : 0);
    if (!isFluid) continue;
    if (group.radii || group.masses || group.radius !== first.radius || group.mass !== first.mass)
      fluid.mixed = true;
    fluid.rubs = max(fluid.rubs, rubsFor(group));
    if (group.cohesion > 0) fluid.cohesive = true;
  }
  forEachChunk(tilesFor(neighbours.count), recallTile);
}

/** Notes where a tile's particles are and how they move, before a substep's forces act. */
export function noteFluid(batch: Batch, tile: i32): void {
  const first = tile * TILE;
  const count = min(TILE, neighbours.count - first);
  if (count <= 0 || fluid.next % fluid.stride) return;
  const step = splat(fluid.step);
  // The list is made once a tick, for its middle. The kernel's faint rim serves as a skin.
  const ahead = splat((world.dt - fluid.step) / 2);
  const rubs = !fluid.next || fluid.jammed || fluid.rubs > 0;
  let i = 0;
  do {
    const x = get(batch.x, i);
    const y = get(batch.y, i);
    const vx = get(batch.vx, i);
    const vy = get(batch.vy, i);
    putPairs(fluid.places, first + i, x, y);
    if (rubs) putPairs(fluid.moves, first + i, times(vx, step), times(vy, step));
    if (!fluid.next) {
      put(fluid.x, first + i, plus(x, times(vx, ahead)));
      put(fluid.y, first + i, plus(y, times(vy, ahead)));
    }
    i += LANES;
  } while (i < count);
}

export function solveFluid(): void {
  const tiles = tilesFor(neighbours.count);
  fluid.next = solver.substep + 1;
  if (!tiles || solver.substep % fluid.stride) return;
  const left = world.substeps - solver.substep;
  fluid.share = (<f64>min(fluid.stride, left) * solver.h * solver.h) / (fluid.step * fluid.step);
  if (!solver.substep) {
    findNeighbours(neighbours, 0);
    surveyFluid(tiles);
  }
  forEachChunk(tiles, pressureTile);
  if (!solver.substep) {
    let jams = 0;
    for (let tile = 0; tile < tiles; tile++) jams += read<i32>(fluid.jams, tile);
    fluid.jammed = <f64>jams > MANY_JAMS * <f64>(neighbours.count - solver.solidCount);
  }
  for (let rub = 1; rub < fluid.rubs; rub++) {
    const moves = fluid.rubbed;
    fluid.rubbed = fluid.moves;
    fluid.moves = moves;
    forEachChunk(tiles, rubTile);
  }
  fluid.pushes = fluid.jammed || left <= fluid.stride;
  forEachChunk(tiles, pressTile);
}

/** Call once a tick, after the last substep. */
export function endFluid(): void {
  forEachChunk(tilesFor(neighbours.count), rememberTile);
}
