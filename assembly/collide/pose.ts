// Where a frame is at a moment within a step, through which it moves and turns at a steady rate.
import { world } from '../memory/world';
import { Frame } from './frame';

@unmanaged
export class Pose {
  x: f64;
  y: f64;
  cos: f64;
  sin: f64;
}

/** Sets a pose to a frame's at a fraction of the tick. */
export function poseAt(pose: Pose, frame: Frame, time: f64): void {
  const since = time - frame.time;
  pose.x = frame.x + frame.moveX * since;
  pose.y = frame.y + frame.moveY * since;
  pose.cos = frame.cos;
  pose.sin = frame.sin;
  if (frame.turn * since) turnPose(pose, frame.turn * since);
}

/** The angle is nearly always small, so a short series is several times quicker than `sin`. */
function turnPose(pose: Pose, angle: f64): void {
  let doublings = 0;
  for (; abs(angle) > 0.125 && doublings < 32; doublings++) angle /= 2;
  const z = angle * angle;
  let sine = angle * (1 - z * (1.0 / 6 - z * (1.0 / 120 - z * (1.0 / 5040 - z * (1.0 / 362880)))));
  let cosine = sqrt(1 - sine * sine);
  for (; doublings; doublings--) {
    const doubled = 2 * sine * cosine;
    cosine = 1 - 2 * sine * sine;
    sine = doubled;
  }
  const cos = toWorldX(pose, cosine, sine);
  pose.sin = toWorldY(pose, cosine, sine);
  pose.cos = cos;
}

/** A direction of the posed frame, in the world. */
export function toWorldX(pose: Pose, x: f64, y: f64): f64 {
  return x * pose.cos - y * pose.sin;
}

export function toWorldY(pose: Pose, x: f64, y: f64): f64 {
  return x * pose.sin + y * pose.cos;
}

/** A direction of the world, in the posed frame. */
export function toLocalX(pose: Pose, x: f64, y: f64): f64 {
  return x * pose.cos + y * pose.sin;
}

export function toLocalY(pose: Pose, x: f64, y: f64): f64 {
  return y * pose.cos - x * pose.sin;
}

/** The velocity in the world of a point of the posed frame. */
export function pointVelocityX(pose: Pose, frame: Frame, x: f64, y: f64): f64 {
  return (frame.moveX - frame.turn * toWorldY(pose, x, y)) / world.dt;
}

export function pointVelocityY(pose: Pose, frame: Frame, x: f64, y: f64): f64 {
  return (frame.moveY + frame.turn * toWorldX(pose, x, y)) / world.dt;
}
