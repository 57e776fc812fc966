// The third beat, for rigid bodies.
import { forEachChunk } from '../chunks';
import { at, LANES, read } from '../math/lanes';
import { Fate } from '../particles/fate';
import { Group } from '../particles/group';
import { solver } from '../solver-arrays';
import { solveBlows } from './blows';
import { Body, bodies, bodyAt, countMembers, forEachMember, Members } from './body';
import { advanceBody, orient, placeMembers } from './pose';
import { answerTouches } from './touches';

const BODIES_PER_CHUNK: i32 = 16;
/** The centre of mass is moved once it is out by this share of the radius of gyration, squared. */
const OFF_CENTRE: f64 = 1e-10;

/** Adds a particle to its body's vectors, and its moments to the sums that `weigh` ends. */
function enlist(body: Body, group: Group, slot: i32): void {
  const i = read<i32>(group.solverIndex, slot);
  const x = read<Real>(group.localX, slot);
  const y = read<Real>(group.localY, slot);
  let mass = read<u8>(solver.alive, i) === Fate.live ? read<Real>(solver.mass, i) : 0;
  body.mass += mass;
  body.prevX += <f64>mass * x;
  body.prevY += <f64>mass * y;
  body.inertia += <f64>mass * (<f64>x * x + <f64>y * y);
  if (read<bool>(group.pinned, slot)) body.pinned = true;
  const members = body.first + <usize>(body.count / LANES) * offsetof<Members>();
  for (let lane = body.count++ & (LANES - 1); lane < LANES; lane++, mass = 0) {
    store<i32>(at<i32>(members, lane), i);
    store<Real>(at<Real>(members, lane), mass, offsetof<Members>('mass'));
    store<Real>(at<Real>(members, lane), x, offsetof<Members>('localX'));
    store<Real>(at<Real>(members, lane), y, offsetof<Members>('localY'));
  }
}

/** Lists each body's particles. Until `beginBodies` ends, `prevX` and `prevY` hold its moments. */
function weigh(): void {
  countMembers();
  for (let row = 0, next = bodies.members; row < bodies.count; row++) {
    const body = bodyAt(row);
    body.first = next;
    next += <usize>((body.count + LANES - 1) / LANES) * offsetof<Members>();
    body.end = next;
    body.count = 0;
    body.holds = 0;
    body.pinned = false;
    body.mass = body.inertia = body.prevX = body.prevY = 0;
  }
  forEachMember(enlist);
}

/** Moves a body's frame to its centre of mass, if a death or a change of mass has shifted that. */
function recentre(body: Body): bool {
  const x = body.prevX / body.mass;
  const y = body.prevY / body.mass;
  if (!((x * x + y * y) * body.mass > OFF_CENTRE * body.inertia)) {
    body.prevX = body.prevY = 0;
    return false;
  }
  const dx = body.cos * x - body.sin * y;
  const dy = body.sin * x + body.cos * y;
  body.rim = 0;
  body.prevX = x;
  body.prevY = y;
  body.positionX += dx;
  body.positionY += dy;
  body.velocityX -= body.placedSpin * dy;
  body.velocityY += body.placedSpin * dx;
  body.placedX -= body.placedSpin * dy;
  body.placedY += body.placedSpin * dx;
  return true;
}

function shiftMember(body: Body, group: Group, slot: i32): void {
  const x = at<Real>(group.localX, slot);
  const y = at<Real>(group.localY, slot);
  store<Real>(x, <Real>(load<Real>(x) - body.prevX));
  store<Real>(y, <Real>(load<Real>(y) - body.prevY));
}

/** Call once a tick, after the gather. */
export function beginBodies(): void {
  if (!bodies.count) return;
  bodies.pairsEnd = 0;
  weigh();
  let shifted = false;
  for (let row = 0; row < bodies.count; row++) {
    orient(bodyAt(row));
    if (recentre(bodyAt(row))) shifted = true;
  }
  if (shifted) {
    forEachMember(shiftMember);
    weigh();
  }
  for (let row = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    body.prevX = body.positionX;
    body.prevY = body.positionY;
    body.prevAngle = body.angle;
    if (body.count !== body.built) body.rim = 0;
    body.inverseInertia = body.count > 1 && body.inertia > 0 ? 1 / body.inertia : 0;
  }
}

@unmanaged
class Stage {
  visit: (body: Body) => void;
}

const stage = changetype<Stage>(memory.data(offsetof<Stage>(), 4));

function visitChunk(chunk: i32): void {
  const end = min((chunk + 1) * BODIES_PER_CHUNK, bodies.count);
  for (let row = chunk * BODIES_PER_CHUNK; row < end; row++) stage.visit(bodyAt(row));
}

function forEachBody(visit: (body: Body) => void): void {
  stage.visit = visit;
  forEachChunk((bodies.count + BODIES_PER_CHUNK - 1) / BODIES_PER_CHUNK, visitChunk);
}

/** Makes the bodies rigid again, after all else but the colliders has acted on their particles. */
export function advanceBodies(): void {
  forEachBody(advanceBody);
  solveBlows();
  forEachBody((body: Body): void => placeMembers(body, true));
}

export function answerColliders(): void {
  forEachBody((body: Body): void => {
    body.holds = 0;
    if (body.touched || body.pinned) answerTouches(body);
  });
}

/** Call once a tick, after the last substep. */
export function endBodies(): void {
  for (let row = 0; row < bodies.count; row++) {
    const body = bodyAt(row);
    body.forceX = body.forceY = body.torque = 0;
  }
}
