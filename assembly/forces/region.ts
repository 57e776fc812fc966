import { Batch } from '../batch';
import { TILE } from '../constants';
import { fillBlocks } from '../math/blocks';
import {
  and,
  any,
  atMost,
  choose,
  dot,
  get,
  LANES,
  magnitude,
  minus,
  most,
  or,
  over,
  put,
  root,
  shareBits,
  splat,
  zero,
} from '../math/lanes';
import { Force } from './force';

/**
 * Fills `batch.reach` with how much of the force each particle feels, from 0 to 1, and returns
 * whether any feels it. A region is a box grown by a radius; the force fades beyond its edge.
 */
export function measureReach(batch: Batch, force: Force): bool {
  const reachesAll = !force.region && !(batch.groups & ~force.group);
  if (reachesAll && !batch.reachesAll) fillBlocks(batch.reach, TILE, splat(1));
  batch.reachesAll = reachesAll;
  if (reachesAll) return true;
  const centerX = splat(force.region_center ? force.region_centerX : force.positionX);
  const centerY = splat(force.region_center ? force.region_centerY : force.positionY);
  const halfX = splat(force.region_shape ? force.region_sizeX / 2 : 0);
  const halfY = splat(force.region_shape ? force.region_sizeY / 2 : 0);
  const radius = splat(force.region_radius);
  const fade = splat(force.region_fade);
  const groups = i32x4.splat(force.group);
  const limited = force.region;
  const groupBits = batch.groupBits;
  const reaches = batch.reach;
  const one = splat(1);
  let reached = zero();
  const outside = force.region_outside;
  const xs = batch.x;
  const ys = batch.y;
  const count = batch.count;
  let i = 0;
  do {
    let reach = one;
    if (limited) {
      const dx = most(zero(), minus(magnitude(minus(get(xs, i), centerX)), halfX));
      const dy = most(zero(), minus(magnitude(minus(get(ys, i), centerY)), halfY));
      const beyond = minus(root(dot(dx, dy, dx, dy)), radius);
      reach = choose(atMost(beyond, zero()), one, most(zero(), minus(one, over(beyond, fade))));
      if (outside) reach = minus(one, reach);
    }
    reach = and(reach, shareBits(get(groupBits, i), groups));
    put(reaches, i, reach);
    reached = or(reached, reach);
    i += LANES;
  } while (i < count);
  return any(reached);
}
