// Between a body's pose and its particles. They go through a substep on their own. The body then
// takes up what happened to them, and puts them back in their places.
import { cosTurns } from '../math/lane-trig';
import {
  and,
  dot,
  IS_F32,
  less,
  magnitude,
  minus,
  negate,
  plus,
  splat,
  times,
  zero,
} from '../math/lanes';
import { gatherRow, scatterRow } from '../math/rows';
import { solver } from '../solver-arrays';
import { Body, Members } from './body';

/** A move no longer than this share of a coordinate is its rounding. */
const POSITION_ROUNDING: f64 = IS_F32 ? 2.4e-7 : 4.5e-16;

export function orient(body: Body): void {
  let turns = body.angle * (0.5 / Math.PI);
  turns -= nearest(turns);
  const both = cosTurns(v128.replace_lane<Real>(splat(turns), 1, <Real>(turns - 0.25)));
  body.cos = v128.extract_lane<Real>(both, 0);
  body.sin = v128.extract_lane<Real>(both, 1);
}

function sum(lanes: v128): f64 {
  const two = <f64>v128.extract_lane<Real>(lanes, 0) + v128.extract_lane<Real>(lanes, 1);
  return IS_F32 ? two + f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3) : two;
}

/** How far particles were pushed along one axis, beyond where their velocity took them. */
function pushOf(positions: usize, from: usize, indices: usize, travel: v128): v128 {
  const position = gatherRow(positions, indices);
  const push = minus(minus(position, gatherRow(from, indices)), travel);
  return and(push, less(times(magnitude(position), splat(POSITION_ROUNDING)), magnitude(push)));
}

/** Only changes are summed, so a body that nothing acts on keeps its motion to the last bit. */
export function advanceBody(body: Body): void {
  const cos = splat(body.cos);
  const sin = splat(body.sin);
  const spin = splat(body.placedSpin);
  const step = splat(solver.h);
  let impulseX = zero();
  let impulseY = zero();
  let twist = zero();
  let shiftX = zero();
  let shiftY = zero();
  let turn = zero();
  let next = body.first;
  do {
    const members = changetype<Members>(next);
    const mass = members.mass;
    const armX = dot(members.localX, members.localY, cos, negate(sin));
    const armY = dot(members.localX, members.localY, sin, cos);
    const vx = gatherRow(solver.vx, next);
    const vy = gatherRow(solver.vy, next);
    const pushX = pushOf(solver.x, solver.fromX, next, times(vx, step));
    const pushY = pushOf(solver.y, solver.fromY, next, times(vy, step));
    const kickX = times(mass, minus(vx, minus(splat(body.placedX), times(spin, armY))));
    const kickY = times(mass, minus(vy, plus(splat(body.placedY), times(spin, armX))));
    impulseX = plus(impulseX, kickX);
    impulseY = plus(impulseY, kickY);
    twist = plus(twist, minus(times(armX, kickY), times(armY, kickX)));
    shiftX = plus(shiftX, times(mass, pushX));
    shiftY = plus(shiftY, times(mass, pushY));
    turn = plus(turn, times(mass, minus(times(armX, pushY), times(armY, pushX))));
    next += offsetof<Members>();
  } while (next < body.end);

  const h = solver.h;
  const inverseMass = 1 / body.mass;
  body.velocityX += (sum(impulseX) + body.forceX * h) * inverseMass;
  body.velocityY += (sum(impulseY) + body.forceY * h) * inverseMass;
  body.spin += (sum(twist) + body.torque * h) * body.inverseInertia;
  body.positionX += body.velocityX * h + sum(shiftX) * inverseMass;
  body.positionY += body.velocityY * h + sum(shiftY) * inverseMass;
  body.angle += body.spin * h + sum(turn) * body.inverseInertia;
}

/** Gives the particles the body's motion and, if asked, their places. */
export function placeMembers(body: Body, moves: bool): void {
  orient(body);
  const cos = splat(body.cos);
  const sin = splat(body.sin);
  const spin = splat(body.spin);
  body.placedX = body.velocityX;
  body.placedY = body.velocityY;
  body.placedSpin = body.spin;
  let next = body.first;
  do {
    const members = changetype<Members>(next);
    const armX = dot(members.localX, members.localY, cos, negate(sin));
    const armY = dot(members.localX, members.localY, sin, cos);
    scatterRow(solver.vx, next, minus(splat(body.placedX), times(spin, armY)));
    scatterRow(solver.vy, next, plus(splat(body.placedY), times(spin, armX)));
    if (moves) {
      scatterRow(solver.x, next, plus(splat(body.positionX), armX));
      scatterRow(solver.y, next, plus(splat(body.positionY), armY));
    }
    next += offsetof<Members>();
  } while (next < body.end);
}
