// A group's bounds: a particle that ends a tick outside them dies, or comes in at the opposite edge.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  and,
  any,
  atMost,
  bitsOf,
  choose,
  get,
  LANES,
  less,
  liveLanes,
  minus,
  or,
  over,
  plus,
  put,
  splat,
  times,
  write,
} from '../math/lanes';
import { Fate, markDoomed } from '../particles/fate';
import { chunksOf, Edge, endOfChunk, Group, TILES_PER_CHUNK } from '../particles/group';
import { nextOccupiedTile } from '../particles/ring';

/** The group in hand. */
const confined = memory.data(4, 4);

function isOutside(coordinates: v128, low: v128, high: v128): v128 {
  return or(less(coordinates, low), less(high, coordinates));
}

/** The previous place moves as far, so that no frame draws a particle crossing the box. */
function wrap(places: usize, previous: usize, i: i32, live: v128, low: v128, high: v128): void {
  const place = get(places, i);
  const lanes = and(live, isOutside(place, low, high));
  const size = minus(high, low);
  const image = minus(place, times(size, v128.floor<Real>(over(minus(place, low), size))));
  // Rounding can leave it just outside.
  const inside = choose(and(atMost(low, image), atMost(image, high)), image, low);
  put(places, i, choose(lanes, inside, place));
  put(previous, i, choose(lanes, plus(inside, minus(get(previous, i), place)), get(previous, i)));
}

function confineTile(group: Group, tile: i32): void {
  const left = splat(group.bounds_centerX - group.bounds_sizeX / 2);
  const right = splat(group.bounds_centerX + group.bounds_sizeX / 2);
  const bottom = splat(group.bounds_centerY - group.bounds_sizeY / 2);
  const top = splat(group.bounds_centerY + group.bounds_sizeY / 2);
  const xs = group.x;
  const ys = group.y;
  let i = tile * TILE;
  do {
    const outside = or(isOutside(get(xs, i), left, right), isOutside(get(ys, i), bottom, top));
    if (any(outside)) {
      const live = liveLanes(group.alive, i);
      if (group.bounds_edge === Edge.wrap) {
        wrap(xs, group.prevX, i, live, left, right);
        wrap(ys, group.prevY, i, live, bottom, top);
      } else {
        for (let bits = bitsOf(and(live, outside)); bits; bits &= bits - 1) {
          write<u8>(group.alive, i + ctz(bits), <u8>Fate.escaped);
          markDoomed(group, tile);
        }
      }
    }
    i += LANES;
  } while (i < (tile + 1) * TILE);
}

function confineChunk(chunk: i32): void {
  const group = load<Group>(confined);
  const end = endOfChunk(group, chunk);
  for (let tile = chunk * TILES_PER_CHUNK; ; tile++) {
    tile = nextOccupiedTile(group, tile, end);
    if (tile === end) return;
    confineTile(group, tile);
  }
}

/** Call once the particles have moved, and before they are reaped. */
export function confine(group: Group): void {
  if (!group.bounds || !group.count) return;
  store<Group>(confined, group);
  forEachChunk(chunksOf(group), confineChunk);
}
