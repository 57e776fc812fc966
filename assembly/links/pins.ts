// A pin has infinite mass, and moves only to where it was told to be by the end of the tick.
// A pinned particle of a body keeps its mass: see bodies/touches.ts.
import { read, write } from '../math/lanes';
import { world } from '../memory/world';
import { Fate } from '../particles/deaths';
import { Group, groupAt } from '../particles/group';
import { solver } from '../solver/solver';

/** Calls `visit` for each pinned particle that is not part of a body. */
function forEachPin(visit: (group: Group, slot: i32) => void): void {
  for (let g = 0; g < world.groupCount; g++) {
    const group = groupAt(g);
    for (let first = 0; group.pinned && first < group.capacity; first += 8) {
      for (let bits = load<u64>(group.pinned + first); bits; bits &= bits - 1) {
        const slot = first + (<i32>ctz(bits) >> 3);
        if (!group.body || read<i32>(group.body, slot) < 0) visit(group, slot);
      }
    }
  }
}

function launch(group: Group, slot: i32): void {
  const i = read<i32>(group.solverIndex, slot);
  const x = read<Real>(solver.x, i);
  const y = read<Real>(solver.y, i);
  if (!read<bool>(group.gliding, slot)) {
    write<Real>(group.pinX, slot, x);
    write<Real>(group.pinY, slot, y);
  }
  write<Real>(solver.vx, i, <Real>((read<Real>(group.pinX, slot) - x) / world.dt));
  write<Real>(solver.vy, i, <Real>((read<Real>(group.pinY, slot) - y) / world.dt));
  write<Real>(solver.inverseMass, i, 0);
  if (read<u8>(solver.alive, i) === Fate.live) write<u8>(solver.alive, i, <u8>Fate.dead);
}

function land(group: Group, slot: i32): void {
  write<Real>(group.x, slot, read<Real>(group.pinX, slot));
  write<Real>(group.y, slot, read<Real>(group.pinY, slot));
  write<bool>(group.gliding, slot, false);
}

/** Call once a tick, after the gather. */
export function beginPins(): void {
  forEachPin(launch);
}

/** Call once a tick, after the scatter. */
export function endPins(): void {
  forEachPin(land);
}
