// As a tick ends, counts the ticks for which each simulated particle has been calm.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  and,
  any,
  atMost,
  choose,
  get,
  IS_F32,
  LANES,
  less,
  liveLanes,
  magnitude,
  minus,
  most,
  or,
  plus,
  put,
  splat,
  times,
  unless,
  zero,
} from '../math/lanes';
import { world } from '../memory/world';
import { Calm, getCalm, putCalm } from '../particles/calm';
import { Group, groupAt, rolls, tilesFor } from '../particles/group';
import { countInTile } from '../particles/ring';
import { halfTicks, linkedLanes, pressedLanes, radiiAt, sleep } from './sleep';
import { putStamps } from './stamp';

/** How far a pressed solid may stray from its anchor, in radii, and how fast, in radii a second. */
const PRESSED_SLACK: f64 = 0.02;
const PRESSED_SPEED: f64 = 0.2;
/** The speed under which one that nothing presses on or pulls has stopped, in radii a second. */
const LONE_SPEED: f64 = 1e-5;
/** The jitter that rounding keeps up, as a share of a particle's coordinates: 16 units of an f32. */
const JITTER: f64 = 1.0 / 1048576;
/** Moves under this share of the coordinates are rounding alone. */
const NOISE: f64 = IS_F32 ? JITTER / 4 : 1e-15;
/** A particle drifts while it keeps this share of its mean speed since it was last anchored. */
const STEADY: f64 = 0.5;
/** A count that reaches this with no end to its drift starts again. */
const LONGEST_COUNT: f64 = 65000;

/** The group in hand. */
const watched = memory.data(4, 4);

/** A mask of those that have gone `moved` along an axis in `time`, and are not slowing down. */
function drifts(moved: v128, velocity: v128, time: v128, noise: v128): v128 {
  const isSteady = atMost(
    times(times(moved, moved), splat(STEADY)),
    times(moved, times(velocity, time)),
  );
  return and(less(noise, magnitude(moved)), isSteady);
}

/** Counts a tick for the simulated lanes of the vector at `slot`. Returns the new counts. */
function count(group: Group, slot: i32, calm: v128, simulated: v128, half: f64): v128 {
  const x = get(group.x, slot);
  const y = get(group.y, slot);
  const vx = get(group.vx, slot);
  const vy = get(group.vy, slot);
  const dx = minus(x, get(group.anchorX, slot));
  const dy = minus(y, get(group.anchorY, slot));
  const radius = radiiAt(group, slot);
  const size = plus(plus(magnitude(x), magnitude(y)), radius);
  const jitter = times(size, splat(JITTER));
  const pressed = pressedLanes(group, slot);
  const slack = plus(jitter, and(pressed, times(radius, splat(PRESSED_SLACK))));
  const shaken = or(pressed, linkedLanes(group, slot));
  const limit = plus(
    times(radius, choose(pressed, splat(PRESSED_SPEED), splat(LONE_SPEED))),
    and(shaken, times(jitter, splat(world.substeps / world.dt))),
  );
  let speed = most(magnitude(vx), magnitude(vy));
  if (rolls(group)) speed = most(speed, times(magnitude(get(group.spin, slot)), radius));
  const isNear = atMost(most(magnitude(dx), magnitude(dy)), slack);
  const stays = and(and(isNear, atMost(speed, limit)), less(zero(), calm));

  const time = times(minus(calm, splat(half - 1)), splat(world.dt));
  const noise = times(size, splat(NOISE));
  const isDrifting = or(drifts(dx, vx, time, noise), drifts(dy, vy, time, noise));
  const settles = unless(isDrifting, atMost(splat(2 * half), calm));
  const isSettled = atMost(splat(Calm.settled), calm);
  let next = and(less(calm, splat(LONGEST_COUNT)), plus(calm, splat(1)));
  next = choose(or(settles, isSettled), splat(Calm.settled), next);
  next = most(and(stays, next), splat(Calm.restless));

  // The anchor moves halfway too, so that the end of a fall does not hide a drift that follows it.
  let anchors = or(v128.eq<Real>(next, splat(Calm.restless)), v128.eq<Real>(next, splat(half)));
  anchors = and(or(anchors, unless(isSettled, settles)), simulated);
  put(group.anchorX, slot, choose(anchors, x, get(group.anchorX, slot)));
  put(group.anchorY, slot, choose(anchors, y, get(group.anchorY, slot)));
  return choose(simulated, next, calm);
}

/** Stops the particles of these lanes where they are. */
function stop(group: Group, slot: i32, lanes: v128): void {
  put(group.vx, slot, unless(lanes, get(group.vx, slot)));
  put(group.vy, slot, unless(lanes, get(group.vy, slot)));
  put(group.prevX, slot, choose(lanes, get(group.x, slot), get(group.prevX, slot)));
  put(group.prevY, slot, choose(lanes, get(group.y, slot), get(group.prevY, slot)));
  if (rolls(group)) put(group.spin, slot, unless(lanes, get(group.spin, slot)));
}

function watchTile(tile: i32): void {
  const group = load<Group>(watched);
  if (!countInTile(group, tile)) return;
  const half = halfTicks();
  for (let slot = tile * TILE; slot < (tile + 1) * TILE; slot += LANES) {
    let calm = getCalm(group, slot);
    const wakeful = and(liveLanes(group.alive, slot), less(calm, splat(Calm.asleep)));
    if (!any(wakeful)) continue;
    // A fixed neighbour has no velocity unless it was struck.
    const moves = less(
      zero(),
      plus(magnitude(get(group.vx, slot)), magnitude(get(group.vy, slot))),
    );
    const struck = and(v128.eq<Real>(calm, splat(Calm.fixed)), moves);
    calm = choose(struck, splat(Calm.settled), calm);
    const sleeps = and(wakeful, atMost(splat(Calm.fixed), calm));
    if (any(sleeps)) stop(group, slot, sleeps);
    calm = count(group, slot, calm, unless(sleeps, wakeful), half);
    putCalm(group, slot, choose(sleeps, splat(Calm.asleep), calm));
    putStamps(group, slot);
  }
}

/** Call once a tick, after the scatter. */
export function watchRest(): void {
  for (let bits = sleep.wakefulGroups; bits; bits &= bits - 1) {
    const group = groupAt(ctz(bits));
    store<Group>(watched, group);
    if (group.calm) forEachChunk(tilesFor(group.capacity), watchTile);
  }
}
