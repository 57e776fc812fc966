// As a tick ends, counts the ticks for which each simulated particle has been calm: slow, near its
// anchor, and not drifting. The anchor is where it was as the present window began.
import { forEachChunk } from '../chunks';
import { TILE } from '../constants';
import {
  and,
  any,
  atMost,
  choose,
  get,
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
import { gravityStrength, world } from '../memory/world';
import { Calm, getCalm, isAt, putCalm } from '../particles/calm';
import { Group, groupAt, rolls, tilesFor } from '../particles/group';
import { countInTile } from '../particles/ring';
import { linkedLanes, pressedLanes, radiiAt, sleep, windowTicks } from './sleep';
import { putStamps, stampedLanes } from './stamp';
import {
  JITTER,
  LINKED_DRIFT,
  LINKED_SLACK,
  LINKED_SPEED,
  LONE_SPEED,
  PRESSED_DRIFT,
  PRESSED_SLACK,
  PRESSED_SPEED,
  STEADINESS,
  WINDOWS,
} from './tolerances';

/** The group in hand. */
const watched = memory.data(4, 4);

/** A mask of those whose move along an axis is over `least`, and about what their velocity gives in `time`. */
function drifts(moved: v128, velocity: v128, time: v128, least: v128): v128 {
  const surprise = magnitude(minus(times(velocity, time), moved));
  return and(
    less(least, magnitude(moved)),
    atMost(surprise, times(magnitude(moved), splat(STEADINESS))),
  );
}

/**
 * Counts a tick for the `simulated` lanes of the vector at `slot`, and returns the new counts.
 * `window` is in ticks, and `fall` is what gravity moves a particle by in one.
 */
function count(group: Group, slot: i32, calm: v128, simulated: v128, window: f64, fall: f64): v128 {
  const x = get(group.x, slot);
  const y = get(group.y, slot);
  const vx = get(group.vx, slot);
  const vy = get(group.vy, slot);
  const dx = minus(x, get(group.anchorX, slot));
  const dy = minus(y, get(group.anchorY, slot));
  const radius = radiiAt(group, slot);
  const scale = plus(radius, splat(fall));
  const jitter = times(plus(plus(magnitude(x), magnitude(y)), scale), splat(JITTER));
  const pressed = pressedLanes(group, slot);
  const slack = choose(
    pressed,
    times(radius, splat(PRESSED_SLACK)),
    times(scale, splat(LINKED_SLACK)),
  );
  const stays = and(
    atMost(most(magnitude(dx), magnitude(dy)), plus(slack, jitter)),
    less(zero(), calm),
  );
  let next = splat(Calm.restless);
  let anchors = simulated;
  if (any(and(stays, simulated))) {
    const held = or(pressed, linkedLanes(group, slot));
    const heldLimit = plus(
      choose(pressed, times(radius, splat(PRESSED_SPEED)), times(scale, splat(LINKED_SPEED))),
      times(jitter, splat(world.substeps / world.dt)),
    );
    let speed = most(magnitude(vx), magnitude(vy));
    if (rolls(group)) speed = most(speed, times(magnitude(get(group.spin, slot)), radius));
    const isSlow = atMost(speed, choose(held, heldLimit, times(scale, splat(LONE_SPEED))));

    let endsWindow = zero();
    for (let k: f64 = 1; k <= WINDOWS; k++) endsWindow = or(endsWindow, isAt(calm, k * window));
    const time = splat(window * world.dt);
    const leastDrift = choose(
      pressed,
      times(radius, splat(PRESSED_DRIFT)),
      times(scale, splat(LINKED_DRIFT)),
    );
    const least = plus(times(jitter, splat(0.25)), and(held, leastDrift));
    const isDrifting = or(drifts(dx, vx, time, least), drifts(dy, vy, time, least));
    const isCalm = unless(and(endsWindow, isDrifting), and(stays, isSlow));
    const settles = atMost(splat(WINDOWS * window), calm);
    next = choose(isCalm, choose(settles, splat(Calm.settled), plus(calm, splat(1))), next);
    anchors = unless(unless(endsWindow, isCalm), simulated);
  }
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
  const window = windowTicks();
  const fall = gravityStrength() * world.dt * world.dt;
  for (let slot = tile * TILE; slot < (tile + 1) * TILE; slot += LANES) {
    let calm = getCalm(group, slot);
    const wakeful = and(liveLanes(group.alive, slot), less(calm, splat(Calm.asleep)));
    if (!any(wakeful)) continue;
    let sleeps = and(wakeful, atMost(splat(Calm.fixed), calm));
    if (any(sleeps)) {
      // A fixed neighbour has no velocity unless it was struck.
      const speed = plus(magnitude(get(group.vx, slot)), magnitude(get(group.vy, slot)));
      const struck = and(isAt(calm, Calm.fixed), less(zero(), speed));
      sleeps = unless(struck, sleeps);
      stop(group, slot, sleeps);
      calm = choose(sleeps, splat(Calm.asleep), calm);
    }
    const simulated = unless(sleeps, wakeful);
    calm = inline.always(count(group, slot, calm, simulated, window, fall));
    putCalm(group, slot, calm);
    if (any(and(wakeful, stampedLanes(group, calm)))) putStamps(group, slot);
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
