// The operators, functions and constants of the language, in terms of the core's operations.
import { Op } from '../../generated/layout.ts';
import type { Graph, Term } from './graph.ts';

type Build = (...terms: Term[]) => Term;

export interface Builtin {
  readonly build: Build;
  /** How many arguments it takes. */
  readonly least: number;
  readonly most: number;
}

/** Each is a property of `Math`, which gives its value. */
export const CONSTANTS = ['PI', 'E', 'LN2', 'LN10', 'LOG2E', 'LOG10E', 'SQRT2', 'SQRT1_2'];

/** Up to this, a whole exponent is multiplied out, which is quicker and more exact. */
const MOST_PRODUCTS = 16;

export interface Library {
  readonly operators: Record<string, Build>;
  readonly functions: Map<string, Builtin>;
}

export function createLibrary(graph: Graph): Library {
  const of =
    (op: number): Build =>
    (...terms) =>
      graph.apply(op, ...terms);
  const [add, subtract, multiply, divide] = [Op.add, Op.subtract, Op.multiply, Op.divide].map(of);
  const [less, atMost, equal, select] = [Op.less, Op.atMost, Op.equal, Op.select].map(of);
  const [min, max, abs, sqrt, negate] = [Op.min, Op.max, Op.abs, Op.sqrt, Op.negate].map(of);
  const [exp, log2, atan2, ceil] = [Op.exp, Op.log2, Op.atan2, Op.ceil].map(of);
  const unequal: Build = (a, b) => subtract(1, equal(a, b));
  const sin: Build = (x) => graph.apply(Op.sin, x, 1);
  const cos: Build = (x) => graph.apply(Op.cos, x, 1);
  const log: Build = (x) => multiply(log2(x), Math.LN2);
  const clamp: Build = (x, least, most) => min(max(x, least), most);
  const signed: Build = (x, size) => select(less(x, 0), negate(size), size);
  const otherLeg: Build = (x) => sqrt(multiply(subtract(1, x), add(1, x)));

  function pow(base: Term, exponent: Term): Term {
    if (typeof exponent !== 'number' || exponent % 1 || !(Math.abs(exponent) <= MOST_PRODUCTS)) {
      return graph.apply(Op.pow, base, exponent);
    }
    if (exponent < 0) return divide(1, pow(base, -exponent));
    if (exponent === 0) return 1;
    const half = pow(base, exponent >> 1);
    return multiply(multiply(half, half), exponent % 2 ? base : 1);
  }

  /** Each takes as many arguments as it names. */
  const fixed: Record<string, Build> = {
    abs: (x) => abs(x),
    sign: (x) => select(less(x, 0), -1, select(less(0, x), 1, x)),
    floor: (x) => graph.apply(Op.floor, x),
    ceil: (x) => ceil(x),
    trunc: (x) => graph.apply(Op.trunc, x),
    round: (x) => subtract(ceil(x), less(x, subtract(ceil(x), 0.5))),
    sqrt: (x) => sqrt(x),
    cbrt: (x) => signed(x, pow(abs(x), 1 / 3)),
    pow,
    exp: (x) => exp(x),
    log,
    log2: (x) => log2(x),
    log10: (x) => multiply(log2(x), Math.LN2 / Math.LN10),
    sin,
    cos,
    tan: (x) => divide(sin(x), cos(x)),
    asin: (x) => atan2(x, otherLeg(x)),
    acos: (x) => atan2(otherLeg(x), x),
    atan: (x) => atan2(x, 1),
    atan2: (y, x) => atan2(y, x),
    sinh: (x) => multiply(subtract(exp(x), exp(negate(x))), 0.5),
    cosh: (x) => multiply(add(exp(x), exp(negate(x))), 0.5),
    tanh: (x) => subtract(1, divide(2, add(exp(multiply(x, 2)), 1))),
    clamp,
    mix: (a, b, share) => add(a, multiply(subtract(b, a), share)),
    smoothstep(from, to, x) {
      const t = clamp(divide(subtract(x, from), subtract(to, from)), 0, 1);
      return multiply(multiply(t, t), subtract(3, multiply(2, t)));
    },
    random: () => graph.random(),
  };
  const functions = new Map<string, Builtin>();
  const define = (name: string, least: number, most: number, build: Build): void => {
    functions.set(name, { build, least, most });
  };
  const fold = (terms: Term[], join: Build): Term => terms.reduce((a, b) => join(a, b));
  for (const [name, build] of Object.entries(fixed))
    define(name, build.length, build.length, build);
  define('min', 2, Infinity, (...terms) => fold(terms, min));
  define('max', 2, Infinity, (...terms) => fold(terms, max));
  define('hypot', 2, Infinity, (...terms) =>
    sqrt(
      fold(
        terms.map((x) => multiply(x, x)),
        add,
      ),
    ),
  );
  define('noise', 2, 3, (...terms) =>
    graph.apply(terms.length > 2 ? Op.noise3 : Op.noise2, ...terms),
  );

  const operators: Record<string, Build> = {
    '||': (a, b) => select(a, a, b),
    '&&': (a, b) => select(a, b, a),
    '==': equal,
    '===': equal,
    '!=': unequal,
    '!==': unequal,
    '<': less,
    '<=': atMost,
    '>': (a, b) => less(b, a),
    '>=': (a, b) => atMost(b, a),
    '+': add,
    '-': subtract,
    '*': multiply,
    '/': divide,
    '%': of(Op.remainder),
    '**': pow,
  };
  return { operators, functions };
}
