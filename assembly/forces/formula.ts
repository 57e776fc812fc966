import { AY, Batch, REACH, taint } from '../batch';
import { Machine, openMachine, outputOf } from '../formula/machine';
import { wrote } from '../formula/outputs';
import { Variable } from '../formula/program';
import { countFaults, run } from '../formula/run';
import {
  and,
  any,
  bitsOf,
  get,
  LANES,
  less,
  liveLanes,
  or,
  times,
  unless,
  zero,
} from '../math/lanes';
import { dataOf } from '../memory/pool';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { addTo, Force } from './force';

const zeros = memory.data(16, 16);

/** The acceleration that the user's formula writes. Where it is not finite, there is none. */
export function applyFormula(batch: Batch, force: Force): void {
  const inSolver = batch.groupIndices !== 0;
  const group = groupAt(ctz(batch.groups));
  const columns = inSolver ? group : batch.columns;
  const machine = openMachine(
    group,
    columns,
    batch.firstSlot,
    batch.count,
    batch.alive,
    batch.tick,
  );
  machine.solverBatch = inSolver ? changetype<usize>(batch) : 0;
  machine.slots = batch.slots;
  machine.elapsed = batch.end - (batch.drifted ? 0 : batch.step / world.dt);
  run(machine, dataOf(force), force.codeProgramStart, force.codeProgramLength, force.stream);
  const faults = addAccelerations(batch, machine);
  countFaults(changetype<usize>(force) + offsetof<Force>('faults'), faults);
}

/** Returns how many live particles within reach had one that is not finite. */
function addAccelerations(batch: Batch, machine: Machine): i32 {
  const hasX = wrote(machine, Variable.ax);
  const hasY = wrote(machine, Variable.ay);
  let xs = hasX ? outputOf(machine, Variable.ax).address : zeros;
  let ys = hasY ? outputOf(machine, Variable.ay).address : zeros;
  const strideX = hasX ? outputOf(machine, Variable.ax).stride : 0;
  const strideY = hasY ? outputOf(machine, Variable.ay).stride : 0;
  const alive = batch.alive;
  const sums = batch.ax;
  const count = batch.count;
  let faults = 0;
  let i = 0;
  do {
    const reach = get(sums + REACH, i);
    let ax = times(v128.load(xs), reach);
    let ay = times(v128.load(ys), reach);
    const tainted = or(taint(ax), taint(ay));
    if (any(tainted)) {
      const isFaulty = v128.ne<Real>(tainted, tainted);
      const isFelt = and(less(zero(), reach), inline.always(liveLanes(alive, i)));
      faults += popcnt(bitsOf(and(isFaulty, isFelt)));
      ax = unless(isFaulty, ax);
      ay = unless(isFaulty, ay);
    }
    inline.always(addTo(sums, i, ax));
    inline.always(addTo(sums + AY, i, ay));
    xs += strideX;
    ys += strideY;
    i += LANES;
  } while (i < count);
  return faults;
}
