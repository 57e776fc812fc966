import { TILE, TILE_SHIFT } from '../constants';
import { Emitter, emitters } from '../emit/emitter';
import {
  and,
  choose,
  get,
  LANES,
  least,
  leastLane,
  less,
  liveLanes,
  splat,
  zero,
} from '../math/lanes';
import { entryAt } from '../memory/pool';
import { Group } from '../particles/group';
import { countInTile } from '../particles/ring';

/** The least mass among a group's own, its live particles' and its emitters'. */
export function lightestMass(group: Group): f64 {
  if (!group.masses) return group.mass;
  let lanes = splat(Infinity);
  for (let first = 0; first < group.capacity; first += TILE) {
    if (!countInTile(group, first >> TILE_SHIFT)) continue;
    for (let i = first; i < first + TILE; i += LANES) {
      const mass = get(group.masses, i);
      const counts = and(liveLanes(group.alive, i), less(zero(), mass));
      lanes = least(lanes, choose(counts, mass, lanes));
    }
  }
  let lightest = min(group.mass, leastLane(lanes));
  for (let e = 0; e < emitters.count; e++) {
    const emitter = entryAt<Emitter>(emitters, e);
    if (emitter.group !== group.index || emitter.massMin <= 0) continue;
    lightest = min(lightest, emitter.massMin);
  }
  return lightest;
}
