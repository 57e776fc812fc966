// The operations on registers. Each is one loop over a tile. `op` is a constant wherever a function
// that takes it is inlined, so each loop holds only its own operation.
import {
  arcTangent,
  cosine,
  exponential,
  log2,
  power,
  remainder,
  sine,
} from '../math/lane-functions';
import {
  and,
  atMost,
  choose,
  dot,
  least,
  less,
  magnitude,
  minus,
  most,
  negate,
  or,
  over,
  plus,
  root,
  splat,
  times,
  zero,
} from '../math/lanes';
import { noise } from '../math/noise';
import { BLOCK, Machine, openBlock, openTile, registerOf } from './machine';
import { byteOf, Op } from './program';

function quick(op: Op, a: v128, b: v128, c: v128, d: v128): v128 {
  if (op === Op.copy) return a;
  if (op === Op.negate) return negate(a);
  if (op === Op.abs) return magnitude(a);
  if (op === Op.sqrt) return root(a);
  if (op === Op.floor) return v128.floor<Real>(a);
  if (op === Op.ceil) return v128.ceil<Real>(a);
  if (op === Op.trunc) return v128.trunc<Real>(a);
  if (op === Op.add) return plus(a, b);
  if (op === Op.subtract) return minus(a, b);
  if (op === Op.multiply) return times(a, b);
  if (op === Op.divide) return over(a, b);
  // A lane of all ones is a NaN, which JavaScript's `min` and `max` pass on.
  if (op === Op.min) return or(least(a, b), v128.ne<Real>(b, b));
  if (op === Op.max) return or(most(a, b), v128.ne<Real>(b, b));
  if (op === Op.less) return and(less(a, b), splat(1));
  if (op === Op.atMost) return and(atMost(a, b), splat(1));
  if (op === Op.equal) return and(v128.eq<Real>(a, b), splat(1));
  if (op === Op.select) return choose(less(zero(), magnitude(a)), b, c);
  if (op === Op.selectLess) return choose(less(a, b), c, d);
  if (op === Op.multiplyAdd) return plus(times(a, b), c);
  if (op === Op.subtractProduct) return minus(c, times(a, b));
  if (op === Op.scaleDifference) return times(a, minus(b, c));
  return op === Op.dot ? dot(a, c, b, d) : root(dot(a, c, b, d));
}

function slow(op: Op, a: v128, b: v128, c: v128): v128 {
  if (op === Op.sin) return inline.always(sine(times(a, b)));
  if (op === Op.cos) return inline.always(cosine(times(a, b)));
  if (op === Op.exp) return exponential(a);
  if (op === Op.log2) return log2(a);
  if (op === Op.pow) return power(a, b);
  if (op === Op.atan2) return arcTangent(a, b);
  if (op === Op.remainder) return remainder(a, b);
  return noise(a, b, c, op === Op.noise3);
}

/** What all the particles share is worked out for one block only. */
function loop(op: Op, machine: Machine, instruction: u64): void {
  const first = registerOf(machine, byteOf(instruction, 2));
  const second = registerOf(machine, byteOf(instruction, 3));
  const third = registerOf(machine, byteOf(instruction, 4));
  const fourth = registerOf(machine, byteOf(instruction, 5));
  let a = first.address;
  let b = second.address;
  let c = third.address;
  let d = fourth.address;
  const strideA = first.stride;
  const strideB = second.stride;
  const strideC = third.stride;
  const strideD = fourth.stride;
  let to = openTarget(machine, instruction);
  const end = to + (registerOf(machine, byteOf(instruction, 1)).stride ? machine.bytes : BLOCK);
  if (op >= Op.sin) {
    do {
      v128.store(to, inline.always(slow(op, v128.load(a), v128.load(b), v128.load(c))));
      a += strideA;
      b += strideB;
      c += strideC;
      to += 16;
    } while (to < end);
    return;
  }
  do {
    v128.store(
      to,
      inline.always(quick(op, v128.load(a), v128.load(b), v128.load(c), v128.load(d))),
    );
    v128.store(
      to,
      inline.always(
        quick(op, v128.load(a, 16), v128.load(b, 16), v128.load(c, 16), v128.load(d, 16)),
      ),
      16,
    );
    v128.store(
      to,
      inline.always(
        quick(op, v128.load(a, 32), v128.load(b, 32), v128.load(c, 32), v128.load(d, 32)),
      ),
      32,
    );
    v128.store(
      to,
      inline.always(
        quick(op, v128.load(a, 48), v128.load(b, 48), v128.load(c, 48), v128.load(d, 48)),
      ),
      48,
    );
    a += 4 * strideA;
    b += 4 * strideB;
    c += 4 * strideC;
    d += 4 * strideD;
    to += BLOCK;
  } while (to < end);
}

/** A result varies from particle to particle if any operand does. */
function openTarget(machine: Machine, instruction: u64): usize {
  const varies =
    registerOf(machine, byteOf(instruction, 2)).stride |
    registerOf(machine, byteOf(instruction, 3)).stride |
    registerOf(machine, byteOf(instruction, 4)).stride |
    registerOf(machine, byteOf(instruction, 5)).stride;
  const target = byteOf(instruction, 1);
  return varies ? openTile(machine, target) : openBlock(machine, target);
}

export function operate(machine: Machine, instruction: u64): void {
  const op = byteOf(instruction, 0);
  if (op === Op.copy) inline.always(loop(Op.copy, machine, instruction));
  else if (op === Op.negate) inline.always(loop(Op.negate, machine, instruction));
  else if (op === Op.abs) inline.always(loop(Op.abs, machine, instruction));
  else if (op === Op.sqrt) inline.always(loop(Op.sqrt, machine, instruction));
  else if (op === Op.floor) inline.always(loop(Op.floor, machine, instruction));
  else if (op === Op.ceil) inline.always(loop(Op.ceil, machine, instruction));
  else if (op === Op.trunc) inline.always(loop(Op.trunc, machine, instruction));
  else if (op === Op.add) inline.always(loop(Op.add, machine, instruction));
  else if (op === Op.subtract) inline.always(loop(Op.subtract, machine, instruction));
  else if (op === Op.multiply) inline.always(loop(Op.multiply, machine, instruction));
  else if (op === Op.divide) inline.always(loop(Op.divide, machine, instruction));
  else if (op === Op.min) inline.always(loop(Op.min, machine, instruction));
  else if (op === Op.max) inline.always(loop(Op.max, machine, instruction));
  else if (op === Op.less) inline.always(loop(Op.less, machine, instruction));
  else if (op === Op.atMost) inline.always(loop(Op.atMost, machine, instruction));
  else if (op === Op.equal) inline.always(loop(Op.equal, machine, instruction));
  else if (op === Op.select) inline.always(loop(Op.select, machine, instruction));
  else if (op === Op.selectLess) inline.always(loop(Op.selectLess, machine, instruction));
  else if (op === Op.multiplyAdd) inline.always(loop(Op.multiplyAdd, machine, instruction));
  else if (op === Op.subtractProduct) inline.always(loop(Op.subtractProduct, machine, instruction));
  else if (op === Op.scaleDifference) inline.always(loop(Op.scaleDifference, machine, instruction));
  else if (op === Op.dot) inline.always(loop(Op.dot, machine, instruction));
  else if (op === Op.length) inline.always(loop(Op.length, machine, instruction));
  else if (op === Op.sin) inline.always(loop(Op.sin, machine, instruction));
  else if (op === Op.cos) inline.always(loop(Op.cos, machine, instruction));
  else inline.always(loop(max(op, Op.exp), machine, instruction));
}
