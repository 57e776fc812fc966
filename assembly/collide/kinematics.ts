// Kinematic motion. Mobile colliders take their whole tick first, and particles are then swept
// against that motion.
//
// A collider is given one pose a tick. Straight lines between those would put all of its
// acceleration into one jolt a tick, which throws whatever rides on it in substeps. So substeps
// follow a cubic Hermite curve through the same poses. Its rate starts where the last tick's ended,
// and ends at the second-order backward estimate. A minmod limiter, as in MUSCL schemes, makes it
// straight again wherever the motion starts, stops or turns abruptly.
import { firstLane } from '../math/lanes';
import { cos, sin } from '../math/trig';
import { world } from '../memory/world';
import { Collider, KinematicTarget } from './collider';
import { refreshFrames } from './edits';
import { Frame } from './frame';
import { frameAt, frames } from './frames';
import { POSITION_ERROR, SWEEP_ERROR } from './tolerances';

/** The smaller in size of two numbers with the same sign, and otherwise 0. */
function minmod(a: f64, b: f64): f64 {
  return a > 0 && b > 0 ? min(a, b) : a < 0 && b < 0 ? max(a, b) : 0;
}

/** Fits this tick's curve for x, y or the angle: axis 0, 1 or 2. Returns whether it is not straight. */
function fitCurve(collider: Collider, axis: usize, change: f64): bool {
  const fields = changetype<usize>(collider) + 8 * axis;
  const size = abs(load<f64>(fields, offsetof<Collider>('x')));
  if (!(abs(change) > SWEEP_ERROR * size && abs(change) < 1e300)) change = 0;
  const acceleration = minmod(change, 2 * load<f64>(fields, offsetof<Collider>('changeX')));
  const jump = change - load<f64>(fields, offsetof<Collider>('endExcessX'));
  store<f64>(fields, -minmod(jump, 2 * acceleration), offsetof<Collider>('startExcessX'));
  store<f64>(fields, acceleration / 2, offsetof<Collider>('endExcessX'));
  store<f64>(fields, change, offsetof<Collider>('changeX'));
  return acceleration !== 0;
}

/** Moves a collider through one tick. */
function moveCollider(collider: Collider): void {
  let x = collider.x + collider.velocityX * world.dt;
  let y = collider.y + collider.velocityY * world.dt;
  let turned = collider.turned + collider.spin * world.dt;
  if (collider.kinematicTarget) {
    x = collider.toX;
    y = collider.toY;
  }
  if (collider.kinematicTarget === KinematicTarget.pose) {
    const laps = nearest((collider.toTurned - collider.turned) / (2 * Math.PI));
    turned = collider.toTurned;
    // The shorter way round starts from the same direction, by another name.
    collider.turned += laps * 2 * Math.PI;
  }
  collider.kinematicTarget = KinematicTarget.none;
  if (!isFinite(collider.turned)) collider.turned = turned;
  collider.prevX = collider.x;
  collider.prevY = collider.y;
  collider.prevTurned = collider.turned;
  if (!isFinite(x + y + turned)) return;
  collider.x = x;
  collider.y = y;
  collider.turned = turned;
}

function moveFrame(frame: Frame, hasSubsteps: bool): void {
  const collider = changetype<Collider>(frame.collider);
  const lastX = collider.x - collider.prevX;
  const lastY = collider.y - collider.prevY;
  const lastTurn = collider.turned - collider.prevTurned;
  const isDriven =
    collider.kinematicTarget !== KinematicTarget.none ||
    collider.velocityX !== 0 ||
    collider.velocityY !== 0 ||
    collider.spin !== 0;
  moveCollider(collider);
  frame.crushing = collider.crushes !== 0;
  collider.crushes = 0;
  frame.accelerates = false;
  if (!hasSubsteps) return;
  const turn = collider.turned - collider.prevTurned;
  const inX = fitCurve(collider, 0, isDriven ? collider.x - collider.prevX - lastX : 0);
  const inY = fitCurve(collider, 1, isDriven ? collider.y - collider.prevY - lastY : 0);
  frame.accelerates = fitCurve(collider, 2, isDriven ? turn - lastTurn : 0) || inX || inY;
}

/** Call once, as a tick begins. */
export function moveColliders(hasSubsteps: bool): void {
  refreshFrames();
  for (let f = 1; f < frames.count; f++) moveFrame(frameAt(f), hasSubsteps);
  poseFrames();
}

/** Finds the circle that holds a frame's pieces through its motion. */
function boundMotion(frame: Frame): void {
  const x = firstLane(frame.middleX);
  const y = firstLane(frame.middleY);
  frame.centerX = frame.x + x * frame.cos - y * frame.sin;
  frame.centerY = frame.y + x * frame.sin + y * frame.cos;
  const swing = min(2, abs(frame.turn)) * (abs(x) + abs(y));
  const move = abs(frame.moveX) + abs(frame.moveY) + swing;
  frame.range = frame.halfDiagonal + move + POSITION_ERROR * (abs(frame.x) + abs(frame.y));
  if (frame.turn) frames.turning = true;
}

/** Gives every frame its collider's motion over the whole of the last tick. */
export function poseFrames(): void {
  frames.turning = false;
  for (let f = 1; f < frames.count; f++) {
    const frame = frameAt(f);
    const collider = changetype<Collider>(frame.collider);
    frame.time = 1;
    frame.x = collider.x;
    frame.y = collider.y;
    frame.cos = cos(collider.turned);
    frame.sin = sin(collider.turned);
    frame.moveX = collider.x - collider.prevX;
    frame.moveY = collider.y - collider.prevY;
    frame.turn = collider.turned - collider.prevTurned;
    boundMotion(frame);
  }
}

/** The curve of one axis, at a fraction of the tick. */
function curveAt(collider: Collider, axis: usize, time: f64): f64 {
  const fields = changetype<usize>(collider) + 8 * axis;
  const last = load<f64>(fields, offsetof<Collider>('x'));
  const move = last - load<f64>(fields, offsetof<Collider>('prevX'));
  const left = 1 - time;
  const bend =
    load<f64>(fields, offsetof<Collider>('startExcessX')) * left -
    load<f64>(fields, offsetof<Collider>('endExcessX')) * time;
  return last - left * (move - time * bend);
}

/** Gives every frame its motion between two fractions of the tick. `poseFrames` undoes it. */
export function poseFramesBetween(start: f64, end: f64): void {
  for (let f = 1; f < frames.count; f++) {
    const frame = frameAt(f);
    const collider = changetype<Collider>(frame.collider);
    if (collider.crushes) frame.crushing = true;
    if (!frame.accelerates) continue;
    const angle = curveAt(collider, 2, end);
    frame.time = end;
    frame.x = curveAt(collider, 0, end);
    frame.y = curveAt(collider, 1, end);
    frame.cos = cos(angle);
    frame.sin = sin(angle);
    frame.moveX = (frame.x - curveAt(collider, 0, start)) / (end - start);
    frame.moveY = (frame.y - curveAt(collider, 1, start)) / (end - start);
    frame.turn = (angle - curveAt(collider, 2, start)) / (end - start);
    boundMotion(frame);
  }
}
