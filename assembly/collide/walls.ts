// The still planes, spread across the lanes as `glance` reads them.
import { splat } from '../math/lanes';
import { Collider, Response } from './collider';
import { Piece } from './pieces';

@unmanaged
export class Wall {
  nx: v128;
  ny: v128;
  offset: v128;
  restitution: v128;
  friction: v128;
  groups: v128;
}

const MAX_WALLS: i32 = 12;

@unmanaged
class Walls {
  end: usize;
  /** A bit for each group that meets a piece without bounds that is not among them. */
  unlisted: i32;
}

export const walls = changetype<Walls>(memory.data(offsetof<Walls>(), 4));
export const firstWall = memory.data(MAX_WALLS * <i32>offsetof<Wall>(), 16);

/** A collider's own restitution, or −1 for the group's, or 2 if it does not bounce particles. */
export function restitutionOf(collider: Collider): f64 {
  return collider.response === Response.bounce ? collider.restitution : 2;
}

/** Returns whether there was room for it. */
export function addWall(plane: Piece): bool {
  if (walls.end === firstWall + MAX_WALLS * offsetof<Wall>()) return false;
  const wall = changetype<Wall>(walls.end);
  walls.end += offsetof<Wall>();
  wall.nx = splat(plane.nx);
  wall.ny = splat(plane.ny);
  wall.offset = splat(plane.offset);
  wall.restitution = splat(restitutionOf(plane.collider));
  wall.friction = splat(plane.collider.friction);
  wall.groups = i32x4.splat(plane.collider.group);
  return true;
}
