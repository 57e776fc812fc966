// Where a frame is at a moment within the tick. It moves and turns at a steady rate.
import { world } from '../memory/world';
import { Frame } from './frame';

export namespace pose {
  export let x: f64 = 0;
  export let y: f64 = 0;
  export let cos: f64 = 1;
  export let sin: f64 = 0;
}

/** Sets `pose` to a frame's at a fraction of the tick. */
export function poseAt(frame: Frame, time: f64): void {
  const back = time - 1;
  pose.x = frame.x + frame.moveX * back;
  pose.y = frame.y + frame.moveY * back;
  pose.cos = frame.cos;
  pose.sin = frame.sin;
  if (frame.turn * back) turnPose(frame.turn * back);
}

/** The angle is nearly always small, so a short series is several times quicker than `sin`. */
function turnPose(angle: f64): void {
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
  const cos = turnedX(cosine, sine);
  pose.sin = turnedY(cosine, sine);
  pose.cos = cos;
}

/** A direction of the posed frame, in the world. */
export function turnedX(x: f64, y: f64): f64 {
  return x * pose.cos - y * pose.sin;
}

export function turnedY(x: f64, y: f64): f64 {
  return x * pose.sin + y * pose.cos;
}

/** A direction of the world, in the posed frame. */
export function unturnedX(x: f64, y: f64): f64 {
  return x * pose.cos + y * pose.sin;
}

export function unturnedY(x: f64, y: f64): f64 {
  return y * pose.cos - x * pose.sin;
}

/** The velocity in the world of a point of the posed frame. */
export function carriedX(frame: Frame, x: f64, y: f64): f64 {
  return (frame.moveX - frame.turn * turnedY(x, y)) / world.dt;
}

export function carriedY(frame: Frame, x: f64, y: f64): f64 {
  return (frame.moveY + frame.turn * turnedX(x, y)) / world.dt;
}
