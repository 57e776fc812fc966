// The interpreter. It runs each instruction over a whole tile before the next, so the cost of
// decoding is shared among 256 particles, and every value stays in the first-level cache.
import { operate } from './arithmetic';
import { drawRandom, readVariable } from './inputs';
import { Machine, outputOf, registerOf, setShared } from './machine';
import { byteOf, instructionAt, Op } from './program';

/** An i32 that is set when some formula has its first fault, for the host to report and clear. */
export const newFault: usize = memory.data(4, 4);

/**
 * Runs a program, and leaves what it writes in the machine's outputs. `data` begins with its
 * parameters, and `stream` tells its random numbers from those of other formulas.
 */
export function run(machine: Machine, data: usize, start: i32, length: i32, stream: u32): void {
  const end = data + 8 * <usize>(start + length);
  for (let at = data + 8 * <usize>start; at < end; at += 8) {
    const instruction = instructionAt(at);
    const op = byteOf(instruction, 0);
    const target = byteOf(instruction, 1);
    const number = <i32>(instruction >> 16) & 0xffff;
    if (op > Op.write) operate(machine, instruction);
    else if (op === Op.read) readVariable(machine, target, number);
    else if (op === Op.param) setShared(machine, target, load<f64>(data + 8 * <usize>number));
    else if (op === Op.constant) {
      at += 8;
      setShared(machine, target, load<f64>(at));
    } else if (op === Op.random) drawRandom(machine, target, ((<u64>(number + 2)) << 32) | stream);
    else {
      outputOf(machine, target).address = registerOf(machine, number).address;
      outputOf(machine, target).stride = registerOf(machine, number).stride;
      machine.written |= (<u64>1) << target;
    }
  }
}

/** Adds to the f64 at an address. Sums of whole numbers are exact, so threads may come in any order. */
export function countFaults(total: usize, faults: i32): void {
  if (!faults) return;
  let before = load<u64>(total);
  if (ASC_FEATURE_THREADS) {
    do before = atomic.load<u64>(total);
    while (
      atomic.cmpxchg<u64>(total, before, reinterpret<u64>(reinterpret<f64>(before) + faults)) !==
      before
    );
  } else store<f64>(total, reinterpret<f64>(before) + faults);
  if (!before) store<i32>(newFault, 1);
}
