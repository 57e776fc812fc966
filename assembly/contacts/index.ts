// The third beat, for solid particles against each other. contacts.ts describes the model.
import { Batch } from '../batch';
import { listBodyPairs } from '../bodies/blows';
import { forEachChunk, forEachChunkInOrder } from '../chunks';
import { TILE } from '../constants';
import { get, LANES, minus, read, splat, times, write } from '../math/lanes';
import { putQuads } from '../math/rows';
import { world } from '../memory/world';
import { mutualMeets } from '../neighbours/list';
import { motion, skinFor } from '../neighbours/motion';
import { findNeighbours, isStale } from '../neighbours/search';
import { Contact, groupAt, tilesFor } from '../particles/group';
import { solver } from '../solver-arrays';
import { aimTile } from './aim';
import { AIM_TRAVEL, CLEARANCE, contacts, pairs, THICK_SKIN, THIN_SKIN } from './contacts';
import { shareTile, strikeTile } from './impacts';
import { prepareTile, weighTile } from './prepare';
import { pressRoughTile, pressSmoothTile } from './press';
import { recallTile, rememberTile } from './recall';
import { settleTile } from './settle';
import { fileShearTile } from './shear';

/** Call once a tick, after the gather. */
export function beginContacts(): void {
  pairs.count = solver.touchCount;
  if (!pairs.count) return;
  pairs.x = solver.fromX;
  pairs.y = solver.fromY;
  pairs.reach = solver.radius;
  contacts.clearance = pairs.count > solver.solidCount ? CLEARANCE * solver.leastSolid : 0;
  contacts.hasFriction = false;
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    write<i32>(
      pairs.meets,
      g,
      mutualMeets(g) & ~(group.contact === Contact.fluid ? solver.fluids : 0),
    );
    if (group.contact === Contact.solid && group.count && group.friction > 0)
      contacts.hasFriction = true;
  }
  forEachChunk(tilesFor(pairs.count), recallTile);
}

/** Notes where a tile's solids are and how they came there, before a substep's forces act. */
export function noteSolids(batch: Batch, tile: i32): void {
  const h = splat(solver.h);
  const quads = contacts.quads;
  const x = batch.x;
  const y = batch.y;
  const vx = batch.vx;
  const vy = batch.vy;
  for (let i = 0, count = min(TILE, pairs.count - tile * TILE); i < count; i += LANES) {
    const dx = times(get(vx, i), h);
    const dy = times(get(vy, i), h);
    putQuads(quads, tile * TILE + i, minus(get(x, i), dx), minus(get(y, i), dy), dx, dy);
  }
}

function pressTile(tile: i32): void {
  if (contacts.aims) aimTile(tile);
  if (contacts.hasFriction) pressRoughTile(tile);
  else pressSmoothTile(tile);
  if (read<u8>(contacts.struckTiles, tile)) shareTile(tile);
}

function anyTile(flags: usize): bool {
  for (let tile = 0; tile < tilesFor(pairs.count); tile++) if (read<u8>(flags, tile)) return true;
  return false;
}

export function solveContacts(): void {
  const tiles = tilesFor(pairs.count);
  if (!tiles) return;
  const hasMoved = motion.travel - contacts.aimedAt > AIM_TRAVEL * solver.leastSolid;
  contacts.aims = hasMoved || anyTile(contacts.looseTiles);
  if (isStale(pairs)) {
    contacts.aims = true;
    if (contacts.hasFriction && solver.substep) forEachChunk(tiles, fileShearTile);
    const radius = solver.leastSolid;
    const skin = skinFor(
      world.substeps - 1 - solver.substep,
      THIN_SKIN * radius,
      THICK_SKIN * radius,
    );
    findNeighbours(pairs, skin + contacts.clearance);
    pairs.skin = skin;
    listBodyPairs(pairs);
    forEachChunk(tiles, weighTile);
    forEachChunk(tiles, prepareTile);
  }
  if (contacts.aims) contacts.aimedAt = motion.travel;
  forEachChunk(tiles, pressTile);
  if (!anyTile(contacts.struckTiles)) return;
  if (solver.reportsContacts) forEachChunkInOrder(tiles, strikeTile);
  else forEachChunk(tiles, strikeTile);
}

function endTile(tile: i32): void {
  settleTile(tile);
  rememberTile(tile);
}

/** Call once a tick, after the last substep. */
export function endContacts(): void {
  pairs.x = solver.x;
  pairs.y = solver.y;
  forEachChunk(tilesFor(pairs.count), endTile);
}
