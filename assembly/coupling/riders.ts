// Particles that ride on bodies. One that has a link, or that a force acts on, goes through the solver
// as a stand-in for its point of the body, which takes the impulses that it is given.
import { Body, bodies, bodyAt } from '../bodies/body';
import { wakeBody } from '../bodies/islands';
import { motionOf, pushMotion } from '../bodies/motion';
import { forEachRider } from '../bodies/removal';
import { rotate, rotationBy } from '../bodies/rotation';
import { xOf, yOf } from '../collide/distance';
import { TILE } from '../constants';
import { anyForceOn } from '../forces/index';
import { forEachLinkOf } from '../links/adjacency';
import { Link } from '../links/link';
import { read, write } from '../math/lanes';
import { world } from '../memory/world';
import { Calm, calmOf, setCalm } from '../particles/calm';
import { Fate } from '../particles/fate';
import { Group, groupAt } from '../particles/group';
import { windowTicks } from '../sleep/sleep';
import { groupOf, solver } from '../solver-arrays';
import { notePlacing, placeRider } from './members';

// Only the tick's own thread uses these: the groups that forces act on, and a result of `noteEnds`.
let forcedGroups = 0;
let anyRestless = false;

export function isLinked(group: Group, slot: i32): bool {
  return group.linkHeads !== 0 && read<usize>(group.linkHeads, slot) !== 0;
}

/** Whether a particle has moved of late. One that cannot sleep always has. */
export function isRestless(group: Group, slot: i32): bool {
  return !group.calm || calmOf(group, slot) < windowTicks();
}

/** The riders of a body that is awake may be calm, but do not settle. So what is tied to them stays awake too. */
function keepAwake(body: Body, group: Group, slot: i32): void {
  if (group.calm && !body.asleep)
    setCalm(group, slot, min(calmOf(group, slot), <i32>windowTicks() + 1));
}

/** Call before the particles' sleep is decided. */
export function rouseRiders(): void {
  forEachRider(keepAwake);
}

function noteEnds(link: Link): void {
  if (isRestless(groupAt(link.owner), link.a) || isRestless(groupAt(link.group), link.b))
    anyRestless = true;
}

function enlistRider(body: Body, group: Group, slot: i32): void {
  const hasLinks = isLinked(group, slot);
  const isForced = (forcedGroups >> group.index) & 1 && !read<bool>(group.attached, slot);
  write<i32>(group.solverIndex, slot, -1);
  write<Real>(group.prevX, slot, read<Real>(group.x, slot));
  write<Real>(group.prevY, slot, read<Real>(group.y, slot));
  if (!(hasLinks || isForced) || (group.calm && calmOf(group, slot) >= Calm.fixed)) return;
  anyRestless = isRestless(group, slot);
  if (hasLinks) forEachLinkOf(group, slot, noteEnds);
  if (anyRestless) wakeBody(body);
  body.linkedRiders += i32(hasLinks);
  write<u8>(solver.groupIndices, solver.count, <u8>group.index);
  write<i32>(solver.slots, solver.count++, slot);
}

/** Appends the riders that the solver needs to its list. */
export function enlistRiders(): void {
  solver.firstRider = solver.count;
  forcedGroups = 0;
  for (let g = 0; bodies.hasRiders && g < world.groupCount; g++)
    if (anyForceOn(1 << g)) forcedGroups |= 1 << g;
  forEachRider(enlistRider);
}

export function bodyOfRider(i: i32): Body {
  return bodyAt(read<i32>(groupOf(i).body, read<i32>(solver.slots, i)));
}

/** At (x, y) in a body's frame, in the direction in which it is lightest there. */
export function inverseMassAt(body: Body, x: f64, y: f64): f64 {
  return 1 / body.mass + (x * x + y * y) * body.inverseInertia;
}

/**
 * To its links a rider is as heavy as the body is at that point, shared among all that have links
 * (mass splitting: Tonge and others, 2012).
 */
export function weighRiders(): void {
  for (let i = solver.firstRider; i < solver.count; i++) {
    const body = bodyOfRider(i);
    const x = <f64>read<Real>(groupOf(i).localX, read<i32>(solver.slots, i));
    const y = <f64>read<Real>(groupOf(i).localY, read<i32>(solver.slots, i));
    const inverseMass = inverseMassAt(body, x, y) * max(1, body.linkedRiders);
    write<Real>(solver.inverseMass, i, <Real>(body.asleep ? 0 : inverseMass));
    write<Real>(solver.drag, i, 0);
  }
}

/** Forces pass over the riders while they are not live, and so do colliders. */
export function setRiderFates(tile: i32, fate: Fate): void {
  const first = max(tile * TILE, solver.firstRider);
  const end = min((tile + 1) * TILE, solver.count);
  if (first < end) memory.fill(solver.alive + first, <u8>fate, end - first);
}

/** From a body's centre to a rider, as the substep begins. */
function armOf(body: Body, i: i32): v128 {
  const slot = read<i32>(solver.slots, i);
  const rotation = rotationBy(body.angle + (body.asleep ? 0 : motionOf(body).turn));
  return rotate(rotation, read<Real>(groupOf(i).localX, slot), read<Real>(groupOf(i).localY, slot));
}

/** Gives a body the impulse that changed its rider's velocity by more than (x, y) since `oldVx`. */
function passOn(body: Body, i: i32, mass: f64, x: f64, y: f64): void {
  x = mass * (read<Real>(solver.vx, i) - (read<Real>(solver.oldVx, i) + <Real>x));
  y = mass * (read<Real>(solver.vy, i) - (read<Real>(solver.oldVy, i) + <Real>y));
  if (!x && !y) return;
  const arm = armOf(body, i);
  const moment = xOf(arm) * y - yOf(arm) * x;
  pushMotion(motionOf(body), x, y, moment);
  body.unheldVx += x / body.mass;
  body.unheldVy += y / body.mass;
  body.unheldSpin += moment * body.inverseInertia;
}

/**
 * Links see a body move as forces alone would move it. Its contacts and joints begin a substep by
 * pushing back as hard as the links last pulled, and an answer to that would add up without end.
 * Call before the bodies' own forces and warm start.
 */
export function predictUnheld(): void {
  for (let i = solver.firstRider; i < solver.count; i++) {
    const body = bodyOfRider(i);
    if (body.asleep) continue;
    const motion = motionOf(body);
    body.unheldVx = (motion.vx + motion.kickX) * motion.keepX;
    body.unheldVy = (motion.vy + motion.kickY) * motion.keepY;
    body.unheldSpin = (motion.spin + motion.kickSpin) * motion.keepSpin;
  }
}

/** Passes on what forces have done to the riders, and then sets each on its body's course for the substep. */
export function predictRiders(): void {
  const fallX = <Real>world.gravityX * <Real>solver.h;
  const fallY = <Real>world.gravityY * <Real>solver.h;
  for (let i = solver.firstRider; !solver.uniform && i < solver.count; i++) {
    const body = bodyOfRider(i);
    if (!body.asleep && !read<bool>(groupOf(i).attached, read<i32>(solver.slots, i)))
      passOn(body, i, read<Real>(solver.mass, i), fallX, fallY);
  }
  for (let i = solver.firstRider; i < solver.count; i++) {
    const body = bodyOfRider(i);
    const arm = armOf(body, i);
    let x = body.positionX + xOf(arm);
    let y = body.positionY + yOf(arm);
    let vx: f64 = 0;
    let vy: f64 = 0;
    if (!body.asleep) {
      const motion = motionOf(body);
      x += motion.dx;
      y += motion.dy;
      vx = body.unheldVx - body.unheldSpin * yOf(arm);
      vy = body.unheldVy + body.unheldSpin * xOf(arm);
      body.isHeld = true;
    }
    write<Real>(solver.fromX, i, <Real>x);
    write<Real>(solver.fromY, i, <Real>y);
    write<Real>(solver.x, i, <Real>(x + vx * solver.h));
    write<Real>(solver.y, i, <Real>(y + vy * solver.h));
    write<Real>(solver.vx, i, <Real>vx);
    write<Real>(solver.vy, i, <Real>vy);
    write<Real>(solver.oldVx, i, <Real>vx);
    write<Real>(solver.oldVy, i, <Real>vy);
  }
}

/** Passes on what links have done to them. */
export function pullBodies(): void {
  for (let i = solver.firstRider; i < solver.count; i++) {
    const inverseMass = <f64>read<Real>(solver.inverseMass, i);
    if (inverseMass > 0) passOn(bodyOfRider(i), i, 1 / inverseMass, 0, 0);
  }
}

/** Call once the bodies have moved, so that a force which reads a rider's velocity sees how its body has turned. */
export function carryRiders(): void {
  for (let i = solver.firstRider; !solver.uniform && i < solver.count; i++) {
    const body = bodyOfRider(i);
    if (body.asleep) continue;
    const motion = motionOf(body);
    const arm = armOf(body, i);
    write<Real>(solver.vx, i, <Real>(motion.vx - motion.spin * yOf(arm)));
    write<Real>(solver.vy, i, <Real>(motion.vy + motion.spin * xOf(arm)));
  }
}

/** The body of the last rider that was placed. */
let placed: usize = 0;

/** Call as a tick ends, after the scatter. */
export function placeRiders(): void {
  placed = 0;
  forEachRider((body: Body, group: Group, slot: i32): void => {
    if (placed !== changetype<usize>(body)) notePlacing(body);
    placed = changetype<usize>(body);
    placeRider(body, group, slot);
    keepAwake(body, group, slot);
  });
}
