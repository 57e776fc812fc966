// Where in its emitter's shape each particle starts: uniformly, by length or area.
import { fill, get, LANES, put, read, root, splat, times, write, zero } from '../math/lanes';
import { cohort, Draw, draw, drawn, offsetX, offsetY, turn } from './cohort';
import { datum, Emitter, EmitterShape } from './emitter';

/** A triangle is the share of the polygon's area up to and including it, and three corners. */
export const TRIANGLE_SIZE: i32 = 7;

/** Fills `offsetX` and `offsetY`. */
export function place(emitter: Emitter): void {
  const kind = emitter.region_shape;
  if (kind === EmitterShape.line) {
    draw(offsetX, emitter.region_aX, emitter.region_bX, Draw.placeU);
    draw(offsetY, emitter.region_aY, emitter.region_bY, Draw.placeU);
  } else if (kind === EmitterShape.box) {
    draw(offsetX, -emitter.region_sizeX / 2, emitter.region_sizeX / 2, Draw.placeU);
    draw(offsetY, -emitter.region_sizeY / 2, emitter.region_sizeY / 2, Draw.placeV);
  } else if (kind === EmitterShape.polygon) placeInPolygon(emitter);
  else if (kind === EmitterShape.points) placeOnPoints(emitter);
  else placeInRing(emitter, kind === EmitterShape.ring ? emitter.region_innerRadius : 0);
}

function placeInRing(emitter: Emitter, innerRadius: f64): void {
  const hole = innerRadius / emitter.region_radius;
  const radius = splat(emitter.region_radius);
  draw(offsetX, hole * hole, 1, Draw.placeU);
  for (let i = 0; i < cohort.count; i += LANES)
    put(offsetX, i, times(root(get(offsetX, i)), radius));
  fill(offsetY, cohort.count, zero());
  draw(drawn, 0, 2 * Math.PI, Draw.placeV);
  turn(offsetX, offsetY, drawn);
}

/** Takes the points in turn, so that a burst of as many particles covers each once. */
function placeOnPoints(emitter: Emitter): void {
  const points = <u64>(emitter.region_pointsLength >> 1);
  for (let i = 0; i < cohort.count; i++) {
    const point = emitter.region_pointsStart + 2 * <i32>((<u64>cohort.first + i) % points);
    write<Real>(offsetX, i, <Real>datum(emitter, point));
    write<Real>(offsetY, i, <Real>datum(emitter, point + 1));
  }
}

/** Gives each the colour of its point, if the points have colours. */
export function colorByPoint(emitter: Emitter, colors: usize): void {
  const points = <u64>emitter.region_colorsLength;
  if (emitter.region_shape !== EmitterShape.points || !points) return;
  for (let i = 0; i < cohort.count; i++) {
    const point = <i32>((<u64>cohort.first + i) % points);
    write<u32>(colors, i, <u32>datum(emitter, emitter.region_colorsStart + point));
  }
}

function placeInPolygon(emitter: Emitter): void {
  const start = emitter.region_trianglesStart;
  draw(drawn, 0, 1, Draw.piece);
  draw(offsetX, 0, 1, Draw.placeU);
  draw(offsetY, 0, 1, Draw.placeV);
  for (let i = 0; i < cohort.count; i++) {
    let low = 0;
    for (let high = emitter.region_trianglesLength / TRIANGLE_SIZE - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (datum(emitter, start + middle * TRIANGLE_SIZE) > <f64>read<Real>(drawn, i)) high = middle;
      else low = middle + 1;
    }
    // Two sorted numbers cut 1 into three uniform weights.
    const u = <f64>min(read<Real>(offsetX, i), read<Real>(offsetY, i));
    const v = <f64>max(read<Real>(offsetX, i), read<Real>(offsetY, i));
    const corners = start + low * TRIANGLE_SIZE + 1;
    write<Real>(offsetX, i, weigh(emitter, corners, u, v));
    write<Real>(offsetY, i, weigh(emitter, corners + 1, u, v));
  }
}

function weigh(emitter: Emitter, first: i32, u: f64, v: f64): Real {
  const a = datum(emitter, first) * u;
  return <Real>(a + datum(emitter, first + 2) * (v - u) + datum(emitter, first + 4) * (1 - v));
}
