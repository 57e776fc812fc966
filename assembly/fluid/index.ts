// The third beat, for fluid particles against each other. fluid.ts describes the model.
import { Batch } from '../batch';
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  choose,
  get,
  LANES,
  least,
  most,
  over,
  plus,
  put,
  read,
  splat,
  times,
  write,
} from '../math/lanes';
import { world } from '../memory/world';
import { asIntMask, putQuads, QUAD_BYTES } from '../neighbours/gather';
import { firstRowOf, indicesAt, mutualMeets, ownLanes, rowCountOf } from '../neighbours/list';
import { findNeighbours } from '../neighbours/search';
import { groupAt, tilesFor } from '../particles/group';
import { solver } from '../solver/solver';
import { densityTile } from './density';
import { flowTile } from './flow';
import { fluid, neighbours, rowAt, STRIDE, THICKEST } from './fluid';
import { recallTile, rememberTile } from './memory';

/** Call once a tick, after the gather. */
export function beginFluid(): void {
  neighbours.count = solver.contactCount > solver.solidCount ? solver.contactCount : 0;
  if (!neighbours.count) return;
  neighbours.x = fluid.x;
  neighbours.y = fluid.y;
  neighbours.reach = fluid.sight;
  fluid.step = solver.h * <f64>min(STRIDE, world.substeps);
  fluid.next = 0;
  fluid.plain = true;
  const first = groupAt(read<u8>(solver.groupIndices, solver.solidCount));
  const fluids = solver.fluids;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    const isFluid = (fluids >> g) & 1;
    write<i32>(neighbours.meets, g, isFluid ? mutualMeets(g) & fluids : 0);
    if (!isFluid) continue;
    if (group.radii || group.masses || group.radius !== first.radius || group.mass !== first.mass)
      fluid.plain = false;
    if (group.cohesion > 0 || group.viscosity > 0) fluid.plain = false;
  }
  store<Real>(fluid.quads + <usize>fluid.capacity * QUAD_BYTES, <Real>1e18);
  forEachChunk(tilesFor(neighbours.count), recallTile);
}

/** Notes where a tile's particles are and how they move, if this substep has a pass. */
export function noteFluid(batch: Batch, tile: i32): void {
  const substep = fluid.next;
  if (!neighbours.count || substep % STRIDE) return;
  const step = splat(fluid.step);
  const lead = splat(0.5 * (<f64>world.substeps - <f64>STRIDE) * solver.h);
  const builds = substep === 0;
  const first = tile * TILE;
  for (let i = 0, count = min(TILE, neighbours.count - first); i < count; i += LANES) {
    const x = get(batch.x, i);
    const y = get(batch.y, i);
    const vx = get(batch.vx, i);
    const vy = get(batch.vy, i);
    putQuads(fluid.quads, first + i, x, y, times(vx, step), times(vy, step));
    if (!builds) continue;
    put(fluid.x, first + i, plus(x, times(vx, lead)));
    put(fluid.y, first + i, plus(y, times(vy, lead)));
  }
}

/** Gives each row the addresses of its neighbours' quads. Padding gets the one that is far away. */
function addressTile(tile: i32): void {
  const quads = i32x4.splat(<i32>fluid.quads);
  const nobody = i32x4.splat(fluid.capacity);
  for (let i = tile * TILE, end = min(i + TILE, neighbours.count); i < end; i += LANES) {
    const reach = get(fluid.reach, i);
    const inertia = times(times(reach, reach), times(get(solver.mass, i), splat(4)));
    const thickest = over(
      splat(THICKEST),
      most(splat(1), times(get(neighbours.crowding, i), splat(2.3))),
    );
    putQuads(
      fluid.traits,
      i,
      reach,
      get(solver.inverseMass, i),
      times(least(thickest, get(fluid.thickness, i)), inertia),
      get(fluid.pull, i),
    );
    for (let r = firstRowOf(neighbours, i), last = r + rowCountOf(neighbours, i); r < last; r++) {
      const indices = indicesAt(neighbours, r);
      const others = choose(asIntMask(ownLanes(i, indices)), nobody, v128.load(indices));
      v128.store(rowAt(r), i32x4.add(quads, i32x4.shl(others, <i32>ctz(QUAD_BYTES))));
    }
  }
}

export function solveFluid(): void {
  const tiles = tilesFor(neighbours.count);
  fluid.next = solver.substep + 1;
  if (!tiles || solver.substep % STRIDE) return;
  if (solver.substep === 0) {
    findNeighbours(neighbours, 0);
    forEachChunk(tiles, addressTile);
  }
  forEachChunk(tiles, densityTile);
  forEachChunk(tiles, flowTile);
}

/** Call once a tick, after the last substep. */
export function endFluid(): void {
  forEachChunk(tilesFor(neighbours.count), rememberTile);
}
