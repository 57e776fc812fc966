// Each neighbour pulls with strength · (curve(u) + matrix[own tag][its tag] · tagCurve(u)).
import { Force } from '../forces/force';
import { at, dot, LANES, minus, most, over, plus, read, root, splat, times, write, zero } from '../math/lanes';
import { gatherLanes } from '../math/rows';
import { dataOf } from '../memory/pool';
import { reserve } from '../memory/reserve';
import { ofThisThread, PerThread, reservePerThread } from '../per-thread';
import { cells, NEIGHBOUR_BYTES, Neighbour, neighbourAt, sortIntoTable } from './cells';
import { CURVE_BYTES, Curve, setCurve, valueAt } from './curve';
import { members } from './members';
import { chooseSources, sources } from './sources';
import { nearestImage, Visit, visitMembers } from './visit';

export const MAX_TAGS: i32 = 64;
/** The last row and column are zeros, for the tags that the matrix lacks. */
const SIDE: i32 = MAX_TAGS + 1;

const curve = changetype<Curve>(memory.data(<i32>CURVE_BYTES, 16));
const tagCurve = changetype<Curve>(memory.data(<i32>CURVE_BYTES, 16));
/** The address of the matrix, as Reals, by the neighbour's tag and then the particle's own. */
const matrix = memory.data(4, 4);
/** For each tag, a vector: how a neighbour with it pulls each lane in hand. */
const affinities = changetype<PerThread>(memory.data(offsetof<PerThread>(), 4));

export function layOutPair(): void {
  store<usize>(matrix, reserve(SIDE * SIDE, sizeof<Real>()));
  reservePerThread(affinities, SIDE * 16);
}

function setMatrix(values: usize, tags: i32): void {
  for (let other = 0; other <= tags; other++) {
    for (let own = 0; own <= tags; own++) {
      const value = max(own, other) < tags ? read<f64>(values, own * tags + other) : 0;
      write<Real>(load<usize>(matrix), other * SIDE + own, <Real>value);
    }
  }
}

function findAffinities(first: Neighbour): usize {
  const table = ofThisThread<usize>(affinities);
  const list = changetype<usize>(first);
  const tags = i32x4(
    first.tag,
    neighbourAt(list, 1).tag,
    LANES > 2 ? neighbourAt(list, 2).tag : 0,
    LANES > 2 ? neighbourAt(list, 3).tag : 0,
  );
  for (let other = 0; other <= <i32>cells.tagCount; other++) {
    const row = at<Real>(load<usize>(matrix), other * SIDE);
    v128.store(at<v128>(table, other), inline.always(gatherLanes(row, tags)));
  }
  return table;
}

/** `ramps` and `tagRamps` are at least the curves' counts of them. */
function pull(visit: Visit, ramps: i32, tagRamps: i32): void {
  const table = findAffinities(visit.first);
  const x = visit.x;
  const y = visit.y;
  const wraps = visit.wraps;
  const sizeX = splat(cells.sizeX);
  const sizeY = splat(cells.sizeY);
  const perSizeX = over(splat(1), sizeX);
  const perSizeY = over(splat(1), sizeY);
  let ax = zero();
  let ay = zero();
  for (let run = visit.runs; run < visit.runsEnd; run += 8) {
    let next = sources.list + load<usize>(run) * NEIGHBOUR_BYTES;
    const end = sources.list + load<usize>(run, 4) * NEIGHBOUR_BYTES;
    do {
      let dx = minus(v128.load_splat<Real>(next, offsetof<Neighbour>('x')), x);
      let dy = minus(v128.load_splat<Real>(next, offsetof<Neighbour>('y')), y);
      if (wraps) {
        dx = inline.always(nearestImage(dx, sizeX, perSizeX));
        dy = inline.always(nearestImage(dy, sizeY, perSizeY));
      }
      const distance = root(dot(dx, dy, dx, dy));
      const weight = v128.load_splat<Real>(next, offsetof<Neighbour>('weight'));
      const affinity = v128.load(at<v128>(table, changetype<Neighbour>(next).tag));
      const common = inline.always(valueAt(curve, distance, ramps));
      const tagged = inline.always(valueAt(tagCurve, distance, tagRamps));
      const scale = times(
        plus(common, times(affinity, tagged)),
        over(weight, most(distance, curve.least)),
      );
      ax = plus(ax, times(scale, dx));
      ay = plus(ay, times(scale, dy));
      next += NEIGHBOUR_BYTES;
    } while (next < end);
  }
  visit.ax = ax;
  visit.ay = ay;
}

/** A slope and a tent, or less. */
function pullByShortCurves(visit: Visit): void {
  inline.always(pull(visit, 1, 2));
}

function pullByAnyCurves(visit: Visit): void {
  const ramps = curve.rampCount;
  const tagRamps = tagCurve.rampCount;
  inline.always(pull(visit, ramps, tagRamps));
}

export function findPairPulls(force: Force, groups: i32, from: i32): void {
  const data = dataOf(force);
  const tags = <i32>Math.sqrt(force.matrixLength);
  setCurve(curve, at<f64>(data, force.curveStart), force.curveLength / 2, force.range);
  setCurve(tagCurve, at<f64>(data, force.tagCurveStart), force.tagCurveLength / 2, force.range);
  setMatrix(at<f64>(data, force.matrixStart), tags);
  sortIntoTable(groups, force.range, tags);
  chooseSources(from, groups);
  const isShort = curve.rampCount <= 1 && tagCurve.rampCount <= 2;
  visitMembers(isShort ? pullByShortCurves : pullByAnyCurves);
  members.unit = force.strength;
}
