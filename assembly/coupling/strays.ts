// The candidates of a tick hold for the velocities that it began with. So a particle or a body that is
// struck hard searches again.

import { awakeAt, Body, bodies } from '../bodies/body';
import { bodyOf, boxesOverlap, PART_BYTES, Part } from '../bodies/part';
import { xOf, yOf } from '../collide/distance';
import { TILE } from '../constants';
import {
  and,
  any,
  get,
  LANES,
  lanesBefore,
  less,
  magnitude,
  minus,
  most,
  plus,
  put,
  splat,
  times,
} from '../math/lanes';
import { gravityStrength, world } from '../memory/world';
import { tilesFor } from '../particles/group';
import { solver } from '../solver-arrays';
import {
  boundPaths,
  Candidate,
  candidateAt,
  candidates,
  centerOf,
  reachAt,
  searchPacket,
  testVector,
} from './candidates';
import { BODY_STRAY, SKIN, STRAY, TRAVEL_ALLOWANCE } from './tolerances';

function swap(first: i32, second: i32): void {
  const a = changetype<usize>(candidateAt(first));
  const b = changetype<usize>(candidateAt(second));
  for (let word: usize = 0; word < offsetof<Candidate>(); word += 4) {
    const kept = load<u32>(a + word);
    store<u32>(a + word, load<u32>(b + word));
    store<u32>(b + word, kept);
  }
}

/** Puts the candidates from `first` on among those that last. Any that are there twice do no harm. */
function keepFrom(first: i32): void {
  for (let k = first; k < candidates.count; k++) swap(k, candidates.lasting++);
}

function searchAgain(i: i32, end: i32): void {
  const first = candidates.count;
  searchPacket(i, min(i + LANES, end), false, true);
  put(candidates.searchedVx, i, get(solver.vx, i));
  put(candidates.searchedVy, i, get(solver.vy, i));
  keepFrom(first);
}

function searchStraysIn(first: i32, end: i32): void {
  if (first >= end) return;
  const rate = 1 / (solver.h * (world.substeps - solver.substep));
  const perRadius = splat((SKIN + STRAY) * rate);
  const fall = splat(2 * gravityStrength() * world.dt);
  const vx = solver.vx;
  const vy = solver.vy;
  const searchedVx = candidates.searchedVx;
  const searchedVy = candidates.searchedVy;
  const radii = solver.radius;
  let i = first;
  do {
    const changeX = magnitude(minus(get(vx, i), get(searchedVx, i)));
    const change = plus(changeX, magnitude(minus(get(vy, i), get(searchedVy, i))));
    const strays = less(plus(times(get(radii, i), perRadius), fall), change);
    if (any(strays) && any(and(strays, lanesBefore(i, end)))) searchAgain(i, end);
    i += LANES;
  } while (i < end);
}

function searchRound(body: Body, first: i32, end: i32): void {
  const time = splat(TRAVEL_ALLOWANCE * world.dt);
  const center = centerOf(body);
  for (let i = first; i < end; i += LANES) {
    const x = magnitude(minus(get(solver.fromX, i), splat(xOf(center))));
    const y = magnitude(minus(get(solver.fromY, i), splat(yOf(center))));
    const vx = magnitude(minus(get(solver.vx, i), splat(body.searchedVx)));
    const vy = magnitude(minus(get(solver.vy, i), splat(body.searchedVy)));
    const gap = most(minus(x, times(vx, time)), minus(y, times(vy, time)));
    if (!any(less(gap, plus(reachAt(i), splat(body.extent))))) continue;
    for (let part = body.firstPart; part < body.endPart; part += PART_BYTES)
      testVector(changetype<Part>(part), i, end, true);
  }
}

function noteVelocity(body: Body, vx: f64, vy: f64, spin: f64): void {
  body.searchedVx = <f32>vx;
  body.searchedVy = <f32>vy;
  body.searchedSpin = <f32>spin;
}

function hasStrayed(body: Body): bool {
  if (body.asleep || !(body.particleGroups & solver.groups)) return false;
  const change =
    abs(body.startVx - body.searchedVx) +
    abs(body.startVy - body.searchedVy) +
    abs(body.startSpin - body.searchedSpin) * body.extent;
  const left = solver.h * (world.substeps - solver.substep);
  return (change - 2 * gravityStrength() * world.dt) * left > BODY_STRAY * body.size;
}

function dropStrayed(): void {
  for (let k = candidates.lasting - 1; k >= 0; k--) {
    if (!hasStrayed(bodyOf(candidateAt(k).part))) continue;
    swap(k, --candidates.lasting);
    swap(candidates.lasting, --candidates.count);
  }
}

function boundTiles(): void {
  for (let tile = 0; tile < tilesFor(solver.firstRider); tile++) {
    const bounds = boundPaths(tile * TILE, min((tile + 1) * TILE, solver.firstRider), 1, true);
    v128.store(candidates.tileBoxes + 32 * tile, bounds.low);
    v128.store(candidates.tileBoxes + 32 * tile, bounds.high, 16);
  }
}

/** The tree has the body on its old path, so it is tried against each tile of particles. */
function searchAfresh(body: Body): void {
  noteVelocity(body, body.startVx, body.startVy, body.startSpin);
  const time = TRAVEL_ALLOWANCE * world.dt;
  const reach = f64x2(
    body.extent + abs(body.startVx) * time,
    body.extent + abs(body.startVy) * time,
  );
  const low = f64x2.sub(centerOf(body), reach);
  const high = f64x2.add(centerOf(body), reach);
  for (let first = 0; first < solver.firstRider; first += TILE) {
    const box = candidates.tileBoxes + 32 * (first / TILE);
    if (!boxesOverlap(low, high, v128.load(box), v128.load(box, 16))) continue;
    searchRound(body, first, min(first + TILE, solver.solidCount));
    searchRound(body, max(first, solver.contactCount), min(first + TILE, solver.firstRider));
  }
}

function searchStruckBodies(): void {
  let anyStrayed = false;
  for (let k = 0; k < bodies.awakeCount; k++) {
    const body = awakeAt(k);
    if (!solver.substep) noteVelocity(body, body.velocityX, body.velocityY, body.spin);
    if (hasStrayed(body)) anyStrayed = true;
  }
  if (!anyStrayed) return;
  dropStrayed();
  boundTiles();
  const first = candidates.count;
  for (let k = 0; k < bodies.awakeCount; k++) if (hasStrayed(awakeAt(k))) searchAfresh(awakeAt(k));
  keepFrom(first);
}

/** Call in each substep, once contacts and links have changed the velocities. */
export function searchStrays(): void {
  if (!solver.solidCount && solver.firstRider <= solver.contactCount) return;
  searchStruckBodies();
  searchStraysIn(0, solver.solidCount);
  searchStraysIn(solver.contactCount, solver.firstRider);
}
