// Reads a chunk of particles four at a time, works out how each looks, and draws it.

import {
  Brush,
  brush,
  brushLanes,
  Column,
  columnAt,
  Driver,
  Finish,
  Form,
  has,
  LONGEST_HAIRLINE,
  rampsAt,
  read,
  STEPS,
} from './brush';
import { add, all, bytesAt, lastLane, length, mix, mul, saturate, sub, toInteger } from './lanes';
import { clip, height, pixelShift, touch, width } from './layer';
import { flushPoints, inSight, nextInks, plot, setHiding } from './points';
import { capsule, quad, triangle } from './shapes';

/** Values of the four particles in hand, for the shapes that are drawn one at a time. */
enum Held {
  X,
  Y,
  Radius,
  TailX,
  TailY,
  Keep,
  Step,
  Weight,
  Life,
  Noise,
}
const HELD = memory.data(10 * 16, 16);
const INKS = memory.data(4 * 16, 16);

function hold(value: Held, lanes: v128): void {
  v128.store(HELD + value * 16, lanes);
}

function held<T>(value: Held, lane: usize): T {
  return load<T>(HELD + value * 16 + lane * 4);
}

function single(column: Column, i: usize): f32 {
  return has(column) ? load<f32>(columnAt(column) + i * 4) : 0;
}

function aliveLanes(i: usize): v128 {
  const flags = i16x8.extend_low_i8x16_u(v128.load32_zero(columnAt(Column.alive) + i));
  return i32x4.gt_s(i32x4.extend_low_i16x8_u(flags), i32x4.splat(0));
}

/** Interpolated and in device pixels, on axis 0 or 1. */
function project(axis: i32, i: usize): v128 {
  const now = mix(read(Column.prevX + axis, i), read(Column.x + axis, i), brushLanes(Brush.Alpha));
  const fromCenter = sub(now, brushLanes(Brush.CenterX + axis));
  return add(mul(fromCenter, brushLanes(Brush.ScaleX + axis)), brushLanes(Brush.OriginX + axis));
}

/** The ink in a point: its area, less what softness takes from its edge. */
function pointArea(radius: v128): v128 {
  return mul(mul(radius, radius), all(Mathf.PI * (1 - 0.7 * brush(Brush.Softness))));
}

function touchBox(left: v128, top: v128, right: v128, bottom: v128): void {
  const low = f32x4.pmin(
    v128.shuffle<f32>(left, top, 0, 1, 4, 5),
    v128.shuffle<f32>(left, top, 2, 3, 6, 7),
  );
  const high = f32x4.pmax(
    v128.shuffle<f32>(right, bottom, 0, 1, 4, 5),
    v128.shuffle<f32>(right, bottom, 2, 3, 6, 7),
  );
  touch(
    clip(min(f32x4.extract_lane(low, 0), f32x4.extract_lane(low, 1)) - 1, width),
    clip(min(f32x4.extract_lane(low, 2), f32x4.extract_lane(low, 3)) - 1, height),
    clip(max(f32x4.extract_lane(high, 0), f32x4.extract_lane(high, 1)) + 1, width),
    clip(max(f32x4.extract_lane(high, 2), f32x4.extract_lane(high, 3)) + 1, height),
  );
}

/** The path of a million sparks: points of light that differ only in where they are. */
function drawEqualPoints(count: usize, radius: v128): void {
  const opacity = mul(v128.load32_splat(rampsAt(), 12), v128.load32_splat(rampsAt(), 16));
  const amount = mul(pointArea(radius), mul(opacity, opacity));
  let left = all(Infinity);
  let top = left;
  let right = all(-Infinity);
  let bottom = right;
  for (let i: usize = 0; i < count; i += 4) {
    const x = inline.always(project(0, i));
    const y = inline.always(project(1, i));
    const shown = v128.and(aliveLanes(i), inline.always(inSight(x, y)));
    if (!v128.any_true(shown)) continue;
    left = f32x4.pmin(left, x);
    top = f32x4.pmin(top, y);
    right = f32x4.pmax(right, x);
    bottom = f32x4.pmax(bottom, y);
    inline.always(plot(x, y, amount, shown));
  }
  touchBox(left, top, right, bottom);
}

/** The byte offsets of four particles' steps in the ramp whose driver is at `entry`. */
function stepsOf(entry: Brush, life: v128, speed: v128, noise: v128): v128 {
  const driver = <i32>brush(entry);
  if (driver === Driver.Random) {
    return i32x4.shl(
      v128.and(i32x4.shr_u(noise, (entry - Brush.ColorBy) * 3), i32x4.splat(255)),
      5,
    );
  }
  const bySpeed = mul(sub(speed, brushLanes(entry + 1)), brushLanes(entry + 2));
  const along = saturate(driver === Driver.Life ? life : bySpeed);
  return i32x4.shl(toInteger(mul(along, all(<f32>(STEPS - 1)))), 5);
}

function gather(base: usize, offsets: v128): v128 {
  let lanes = v128.load32_zero(base + i32x4.extract_lane(offsets, 0));
  lanes = v128.load32_lane(base + i32x4.extract_lane(offsets, 1), lanes, 1);
  lanes = v128.load32_lane(base + i32x4.extract_lane(offsets, 2), lanes, 2);
  return v128.load32_lane(base + i32x4.extract_lane(offsets, 3), lanes, 3);
}

/** Bits that look random and are fixed for each slot. */
function noiseOf(slot: i32): v128 {
  let bits = i32x4.mul(i32x4.add(i32x4.splat(slot), i32x4(1, 2, 3, 4)), i32x4.splat(0x9e3779b1));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x85ebca6b));
  return v128.xor(bits, i32x4.shr_u(bits, 16));
}

/** Good to 0.001, which is a tenth of a pixel on a sprite 200 wide. */
function sine(angle: f32): f32 {
  const turns = angle / (2 * Mathf.PI) - nearest(angle / (2 * Mathf.PI));
  const arch: f32 = 8 * turns * (1 - 2 * abs(turns));
  return arch * (0.775 + 0.225 * abs(arch));
}

function drawQuad(form: Form, i: usize, lane: usize, ink: v128): void {
  const noise = held<u32>(Held.Noise, lane);
  const flip = copysign<f32>(1, brush(Brush.ScaleY));
  const sinceTick: f32 = (1 - brush(Brush.Alpha)) * brush(Brush.Dt);
  const angle = single(Column.angle, i) - single(Column.spin, i) * sinceTick;
  const facing = brush(Brush.FacesVelocity) !== 0;
  const cos: f32 = facing ? single(Column.vx, i) + 1e-15 : sine(angle + Mathf.PI / 2);
  const sin = (facing ? single(Column.vy, i) : sine(angle)) * flip;
  const norm = sqrt(cos * cos + sin * sin);
  const radius = held<f32>(Held.Radius, lane);
  let aspect: f32 = 1;
  let frame = -1;
  if (form === Form.Confetti) {
    const face = abs(sine(1.7 * angle + <f32>(noise >> 24)));
    aspect = 0.1 + 0.5 * face;
    ink = mul(ink, f32x4.replace_lane(all(0.7 + 0.3 * face), 3, 1));
  } else if (form === Form.Sprite) {
    const frames = <u32>brush(Brush.Frames);
    const driver = <i32>brush(Brush.FrameBy);
    if (driver === Driver.Life) frame = clip(held<f32>(Held.Life, lane) * <f32>frames, frames);
    else frame = (driver === Driver.Tag ? load<u32>(columnAt(Column.tag) + i * 4) : noise) % frames;
  }
  const x = held<f32>(Held.X, lane);
  const y = held<f32>(Held.Y, lane);
  quad(x, y, cos / norm, sin / norm, radius, radius * aspect, frame, ink);
}

function drawShape(form: Form, i: usize, lane: usize): void {
  const ink = v128.load(INKS + lane * 16);
  const x = held<f32>(Held.X, lane);
  const y = held<f32>(Held.Y, lane);
  if (form === Form.Disc) {
    // A capsule is at least a pixel wide, so a hairline is drawn fainter instead.
    const radius = held<f32>(Held.Radius, lane);
    const dx = held<f32>(Held.TailX, lane);
    const dy = held<f32>(Held.TailY, lane);
    const faint = mul(ink, all(min<f32>(2 * radius, 1)));
    capsule(x, y, dx, dy, max<f32>(radius, 0.5), held<f32>(Held.Keep, lane), faint);
  } else if (form === Form.Triangle) {
    const scaleX = brush(Brush.ScaleX);
    const scaleY = brush(Brush.ScaleY);
    const ax = single(Column.vx, i) * scaleX;
    const ay = single(Column.vy, i) * scaleY;
    triangle(x, y, ax, ay, single(Column.angle, i) * scaleX, single(Column.spin, i) * scaleY, ink);
  } else {
    drawQuad(form, i, lane, ink);
  }
}

/** Premultiplied, and squared if it is light. A surface gets its opacity when it is finished. */
function mixInks(to: usize, i: usize, finish: Finish, tinted: bool): void {
  for (let lane: usize = 0; lane < 4; lane++) {
    let color = v128.load(rampsAt() + held<u32>(Held.Step, lane));
    if (tinted) {
      const bytes = bytesAt(columnAt(Column.color) + (i + lane) * 4);
      color = mul(color, mul(v128.shuffle<f32>(bytes, bytes, 3, 2, 1, 0), all(1.0 / 255)));
    }
    let ink = f32x4.replace_lane(color, 3, 1);
    if (finish !== Finish.Surface) {
      ink = mul(ink, mul(lastLane(color), v128.load32_splat(HELD + Held.Weight * 16 + lane * 4)));
    }
    v128.store(to + lane * 16, finish === Finish.Light ? mul(ink, ink) : ink);
  }
}

function plotInked(x: v128, y: v128, amount: v128, lanes: v128): void {
  const shown = v128.and(lanes, inline.always(inSight(x, y)));
  if (!v128.any_true(shown)) return;
  if (pixelShift === 2) {
    amount = mul(amount, gather(INKS + 12, i32x4(0, 16, 32, 48)));
  } else {
    const to = nextInks();
    v128.store(to, v128.load(INKS));
    v128.store(to, v128.load(INKS, 16), 16);
    v128.store(to, v128.load(INKS, 32), 32);
    v128.store(to, v128.load(INKS, 48), 48);
  }
  inline.always(plot(x, y, amount, shown));
}

/** Four hairline tails as rows of points, at most a pixel apart. */
function plotTails(x: v128, y: v128, dx: v128, dy: v128, radius: v128, lanes: v128): void {
  const span = v128.and(length(dx, dy), lanes);
  const points = f32x4.ceil(span);
  const share = f32x4.div(all(1), points);
  const amount = mul(mul(add(radius, radius), span), share);
  for (let n = all(0.5); v128.any_true(f32x4.lt(n, points)); n = add(n, all(1))) {
    const t = mul(n, share);
    const left = sub(amount, mul(amount, mul(t, brushLanes(Brush.Taper))));
    plotInked(add(x, mul(dx, t)), add(y, mul(dy, t)), left, f32x4.lt(n, points));
  }
}

function drawAny(first: i32, count: usize): void {
  const form = <i32>brush(Brush.Form);
  const finish = <i32>brush(Brush.Finish);
  const tick = ((<i32>brush(Brush.TickHigh)) << 16) | <i32>brush(Brush.TickLow);
  const tinted = has(Column.color);
  const sized = has(Column.radius);
  const mortal = has(Column.lifeTicks);
  const moving = has(Column.vx);
  const tailed = brush(Brush.Tail) > 0;
  let left = all(Infinity);
  let top = left;
  let right = all(-Infinity);
  let bottom = right;

  for (let i: usize = 0; i < count; i += 4) {
    let shown = aliveLanes(i);
    if (!v128.any_true(shown)) continue;
    const x = inline.always(project(0, i));
    const y = inline.always(project(1, i));
    const noise = noiseOf(first + <i32>i);
    const speed = moving ? length(read(Column.vx, i), read(Column.vy, i)) : all(0);
    let age = all(Infinity);
    let life = all(0);
    if (mortal) {
      const ticksLeft = f32x4.convert_i32x4_s(
        i32x4.sub(read(Column.deathTick, i), i32x4.splat(tick)),
      );
      const lifeTicks = read(Column.lifeTicks, i);
      age = f32x4.pmax(
        all(0),
        sub(sub(lifeTicks, ticksLeft), sub(all(1), brushLanes(Brush.Alpha))),
      );
      life = saturate(f32x4.div(age, lifeTicks));
    }

    let radius = sized ? read(Column.radius, i) : brushLanes(Brush.Radius);
    radius = f32x4.pmax(brushLanes(Brush.LeastRadius), mul(radius, brushLanes(Brush.ScaleX)));
    radius = mul(
      radius,
      brush(Brush.SizeBy)
        ? gather(rampsAt() + 20, stepsOf(Brush.SizeBy, life, speed, noise))
        : v128.load32_splat(rampsAt(), 20),
    );
    let dx = all(0);
    let dy = dx;
    let keep = brushLanes(Brush.Keep);
    if (tailed) {
      // A tail reaches back no further than the particle's birth.
      const seconds = mul(age, brushLanes(Brush.Dt));
      const back = f32x4.neg(f32x4.pmin(brushLanes(Brush.Tail), seconds));
      dx = mul(mul(read(Column.vx, i), back), brushLanes(Brush.ScaleX));
      dy = mul(mul(read(Column.vy, i), back), brushLanes(Brush.ScaleY));
      keep = v128.and(keep, f32x4.ge(seconds, brushLanes(Brush.Tail)));
    }

    const reach = form === Form.Triangle ? all(1e9) : add(mul(radius, all(1.5)), all(1));
    const x0 = sub(add(x, f32x4.pmin(all(0), dx)), reach);
    const y0 = sub(add(y, f32x4.pmin(all(0), dy)), reach);
    const x1 = add(add(x, f32x4.pmax(all(0), dx)), reach);
    const y1 = add(add(y, f32x4.pmax(all(0), dy)), reach);
    shown = v128.and(
      shown,
      v128.and(f32x4.gt(f32x4.pmin(x1, y1), all(0)), f32x4.gt(radius, all(0))),
    );
    shown = v128.and(
      shown,
      v128.and(f32x4.lt(x0, all(<f32>width)), f32x4.lt(y0, all(<f32>height))),
    );
    if (!v128.any_true(shown)) continue;

    hold(Held.Step, brush(Brush.ColorBy) ? stepsOf(Brush.ColorBy, life, speed, noise) : all(0));
    hold(
      Held.Weight,
      brush(Brush.OpacityBy)
        ? gather(rampsAt() + 16, stepsOf(Brush.OpacityBy, life, speed, noise))
        : v128.load32_splat(rampsAt(), 16),
    );
    mixInks(INKS, i, finish, tinted);

    let points = v128.and(shown, f32x4.lt(radius, brushLanes(Brush.PointRadius)));
    if (tailed) points = v128.and(points, f32x4.lt(length(dx, dy), all(<f32>LONGEST_HAIRLINE)));
    if (v128.any_true(points)) {
      left = f32x4.pmin(left, x0);
      top = f32x4.pmin(top, y0);
      right = f32x4.pmax(right, x1);
      bottom = f32x4.pmax(bottom, y1);
      plotInked(x, y, mul(pointArea(radius), sub(all(1), keep)), points);
      if (tailed) plotTails(x, y, dx, dy, radius, points);
    }

    let shapes = i32x4.bitmask(v128.andnot(shown, points));
    if (!shapes) continue;
    hold(Held.X, x);
    hold(Held.Y, y);
    hold(Held.Radius, radius);
    hold(Held.TailX, dx);
    hold(Held.TailY, dy);
    hold(Held.Keep, keep);
    hold(Held.Life, life);
    hold(Held.Noise, noise);
    for (; shapes; shapes &= shapes - 1) drawShape(form, i + ctz(shapes), ctz(shapes));
  }
  touchBox(left, top, right, bottom);
}

/** Draws the `count` particles that the host has copied in, of which the first has slot `first`. */
export function drawChunk(first: i32, count: usize): void {
  const alive = columnAt(Column.alive);
  if (!has(Column.alive)) memory.fill(alive, 1, count);
  store<u32>(alive + count, 0);
  setHiding(brush(Brush.Hides) !== 0);
  const radius =
    max(brush(Brush.LeastRadius), brush(Brush.Radius) * brush(Brush.ScaleX)) *
    load<f32>(rampsAt(), 20);
  const equal =
    brush(Brush.OpacityBy) + brush(Brush.SizeBy) + brush(Brush.Tail) + brush(Brush.Keep);
  const light = pixelShift === 2 && <i32>brush(Brush.Finish) === Finish.Light;
  if (light && equal === 0 && !has(Column.radius) && radius < brush(Brush.PointRadius)) {
    drawEqualPoints(count, all(radius));
  } else {
    drawAny(first, count);
  }
  flushPoints();
}
