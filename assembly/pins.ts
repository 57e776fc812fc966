// A pin has infinite mass, and moves only to where it was told to be by the end of the tick.
// A pinned particle of a body is a joint instead: see coupling/pins.ts.
import { read, write } from './math/lanes';
import { world } from './memory/world';
import { Fate } from './particles/fate';
import { Group, groupAt } from './particles/group';
import { solver } from './solver-arrays';

/** Calls `visit` for each pinned particle that the solver has, and that is not part of a body. */
function forEachPin(visit: (group: Group, slot: i32) => void): void {
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let first = 0; group.pinned && first < group.capacity; first += 8) {
      for (let bits = load<u64>(group.pinned + first); bits; bits &= bits - 1) {
        const slot = first + (<i32>ctz(bits) >> 3);
        if (read<i32>(group.solverIndex, slot) < 0) continue;
        if (!group.body || read<i32>(group.body, slot) < 0) visit(group, slot);
      }
    }
  }
}

/** Along one axis: a pin's speed in this tick, and where it is as this substep ends. */
export function pinSpeed(targets: usize, starts: usize, slot: i32): f64 {
  return (<f64>read<Real>(targets, slot) - read<Real>(starts, slot)) / world.dt;
}

export function pinPlace(targets: usize, slot: i32, speed: f64): f64 {
  return read<Real>(targets, slot) - speed * solver.h * (world.substeps - 1 - solver.substep);
}

let anyKinematic = false;

function startPin(group: Group, slot: i32): void {
  const i = read<i32>(group.solverIndex, slot);
  if (read<bool>(group.hasTarget, slot)) anyKinematic = true;
  else {
    write<Real>(group.pinX, slot, read<Real>(solver.x, i));
    write<Real>(group.pinY, slot, read<Real>(solver.y, i));
  }
  write<Real>(solver.vx, i, <Real>pinSpeed(group.pinX, group.prevX, slot));
  write<Real>(solver.vy, i, <Real>pinSpeed(group.pinY, group.prevY, slot));
  write<Real>(solver.inverseMass, i, 0);
  if (read<u8>(solver.alive, i) === Fate.live) write<u8>(solver.alive, i, <u8>Fate.dead);
}

function moveKinematicPin(group: Group, slot: i32): void {
  const i = read<i32>(group.solverIndex, slot);
  const vx = pinSpeed(group.pinX, group.prevX, slot);
  const vy = pinSpeed(group.pinY, group.prevY, slot);
  write<Real>(solver.vx, i, <Real>vx);
  write<Real>(solver.vy, i, <Real>vy);
  write<Real>(solver.x, i, <Real>pinPlace(group.pinX, slot, vx));
  write<Real>(solver.y, i, <Real>pinPlace(group.pinY, slot, vy));
  write<bool>(group.hasTarget, slot, false);
}

/** Call once a tick, after the gather. */
export function beginPins(): void {
  anyKinematic = false;
  forEachPin(startPin);
}

/** Call in each substep, after integration, which leaves pins still. */
export function movePins(): void {
  if (anyKinematic) forEachPin(moveKinematicPin);
}

function landPin(group: Group, slot: i32): void {
  const i = read<i32>(group.solverIndex, slot);
  write<Real>(solver.x, i, read<Real>(group.pinX, slot));
  write<Real>(solver.y, i, read<Real>(group.pinY, slot));
}

/** Call after the last substep. A pin ends exactly where it was told to, however its moves rounded. */
export function endPins(): void {
  if (anyKinematic) forEachPin(landPin);
}
