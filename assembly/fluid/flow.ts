// The second half of a pass: each particle sums what its neighbours do to it.
import { TILE } from '../constants';
import { kick, shift } from '../contacts/move';
import {
  and,
  any,
  dot,
  get,
  LANES,
  least,
  less,
  minus,
  over,
  plus,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { uniform } from '../math/random';
import { world } from '../memory/world';
import { backPairs, firsts, QUAD_BYTES, seconds } from '../neighbours/gather';
import { firstRowOf, rowCountOf } from '../neighbours/list';
import { solver } from '../solver/solver';
import {
  FLUID_ROW,
  fluid,
  neighbours,
  partOf,
  RELIEF,
  ROW_SLOPE_X,
  ROW_SLOPE_Y,
  rowAt,
  STRIDE,
} from './fluid';

export function flowTile(tile: i32): void {
  const offset = fluid.loads - fluid.quads;
  const span = <f64>min(STRIDE, world.substeps - solver.substep);
  const share = splat((span * solver.h * solver.h) / (fluid.step * fluid.step));
  for (let i = tile * TILE, end = min(i + TILE, neighbours.count); i < end; i += LANES) {
    const own = fluid.loads + <usize>i * QUAD_BYTES;
    const nearLoad = backPairs(v128.load(own), v128.load(own, 16));
    const farLoad = backPairs(v128.load(own, 32), v128.load(own, 48));
    const range = plus(get(fluid.reach, i), get(fluid.reach, i));
    let kickX = get(fluid.forceX, i);
    let kickY = get(fluid.forceY, i);
    let pushX = zero();
    let pushY = zero();
    let row = rowAt(firstRowOf(neighbours, i));
    const last = row + <usize>rowCountOf(neighbours, i) * FLUID_ROW;
    do {
      const near = plus(nearLoad, backPairs(partOf(row, 0, offset), partOf(row, 1, offset)));
      const far = plus(farLoad, backPairs(partOf(row, 2, offset), partOf(row, 3, offset)));
      const slopeX = v128.load(row, ROW_SLOPE_X);
      const slopeY = v128.load(row, ROW_SLOPE_Y);
      const force = firsts(near, far);
      const push = seconds(near, far);
      kickX = plus(kickX, times(force, slopeX));
      kickY = plus(kickY, times(force, slopeY));
      pushX = plus(pushX, times(push, slopeX));
      pushY = plus(pushY, times(push, slopeY));
      row += FLUID_ROW;
    } while (row < last);
    const inverseMass = get(solver.inverseMass, i);
    kickX = times(kickX, times(inverseMass, share));
    kickY = times(kickY, times(inverseMass, share));
    pushX = times(pushX, inverseMass);
    pushY = times(pushY, inverseMass);
    const longest = get(solver.radius, i);
    // Particles on one point have no line to part along, so a hard push comes with a shake.
    const shaken = less(
      times(times(range, range), splat(0.04 * RELIEF)),
      times(seconds(nearLoad, farLoad), inverseMass),
    );
    if (any(shaken)) {
      const ints = i32x4.add(i32x4.splat(i), i32x4(0, 1, 2, 3));
      const size = and(shaken, times(longest, splat(0.1)));
      pushX = plus(pushX, times(minus(uniform(ints, solver.substep << 24), splat(0.5)), size));
      pushY = plus(pushY, times(minus(uniform(ints, ~solver.substep << 24), splat(0.5)), size));
    }
    const scale = least(splat(1), over(longest, root(dot(pushX, pushY, pushX, pushY))));
    kick(i, kickX, kickY);
    shift(i, plus(kickX, times(pushX, scale)), plus(kickY, times(pushY, scale)));
  }
}
