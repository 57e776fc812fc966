// The way out of colliders that abut or overlap, such as the tiles of a map. There the shortest way out of
// one leads into the next, so rings of growing size are searched for room, and the disc is swept back from it.
import { OneWay, Overlap } from './cast';
import { Response } from './collider';
import { xOf, yOf } from './distance';
import { Piece, PieceKind } from './pieces';
import { toWorldX, toWorldY } from './pose';
import { hitCenterAt, isBlocked, Sweep } from './sweep';
import { BURIED_DEPTH, ESCAPE_GROWTH, ESCAPE_RINGS, LEAST_ESCAPE } from './tolerances';

/** Whether the sweep's hit is an overlap too deep to be a contact. */
export function isDeep(sweep: Sweep): bool {
  const hit = sweep.hit;
  const cast = sweep.cast;
  const rounding = cast.roundingX + cast.roundingY + cast.error;
  return -hit.gap > max(BURIED_DEPTH * sweep.radius, 1.5 * rounding);
}

function isBuriedAt(sweep: Sweep, point: v128, time: f64): bool {
  return isBlocked(sweep, point, time, point, time) && isDeep(sweep);
}

/**
 * If a disc that was buried at `from`, at the fraction `start` of the tick, still is where the sweep ends, ends it at the nearest
 * room instead and returns the normal there. Otherwise it returns 0. It looks in eight directions, and never past a segment or a chain.
 */
export function findExit(sweep: Sweep, from: v128, start: f64): v128 {
  const end = sweep.end;
  const hit = sweep.hit;
  let exit = f64x2(sweep.toX, sweep.toY);
  let normal = f64x2.splat(0);
  let least: f64 = Infinity;
  sweep.pressTime = 0;
  sweep.ignored = null;
  sweep.overlap = Overlap.counts;
  sweep.oneWay = OneWay.absent;
  sweep.responses = 1 << Response.bounce;
  if (isBuriedAt(sweep, exit, end) && isBuriedAt(sweep, from, start)) {
    // The directions follow the collider, which may be turned.
    const edge = changetype<Piece>(hit.piece.collider.firstEdge);
    let distance = max(-hit.gap, LEAST_ESCAPE * edge.length);
    let direction = f64x2(edge.tx, edge.ty);
    for (let ring = 0; ring < ESCAPE_RINGS && least === Infinity; ring++) {
      distance *= ESCAPE_GROWTH;
      for (let k = 0; k < 8; k++) {
        const x = xOf(direction) * Math.SQRT1_2;
        const y = yOf(direction) * Math.SQRT1_2;
        direction = f64x2(x - y, x + y);
        const room = f64x2.add(from, f64x2.mul(direction, f64x2.splat(distance)));
        if (isBlocked(sweep, room, end, room, end) || !isBlocked(sweep, room, end, from, end))
          continue;
        const way = 1 - max(0, hit.order);
        if (way >= least || (hit.piece.kind === PieceKind.rod && !hit.piece.radius)) continue;
        least = way;
        exit = hitCenterAt(sweep, end);
        normal = f64x2(toWorldX(sweep.pose, hit.nx, hit.ny), toWorldY(sweep.pose, hit.nx, hit.ny));
      }
    }
  }
  sweep.toX = xOf(exit);
  sweep.toY = yOf(exit);
  return normal;
}
