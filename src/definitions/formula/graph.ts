// A formula's values, as a graph in which equal expressions are one node and constants are folded.
import { Op } from '../../generated/layout.ts';

export interface Node {
  /** Its place in the graph, which is after its operands'. */
  readonly index: number;
  readonly op: number;
  readonly operands: readonly Node[];
  /** A constant's value, or the number of a parameter, variable or random stream. */
  readonly number: number;
}

/** A node, or a constant. */
export type Term = Node | number;

/** Only what every engine works out to the same bits is folded. */
const FOLDS: Record<number, (a: number, b: number) => number> = {
  [Op.negate]: (a) => -a,
  [Op.abs]: Math.abs,
  [Op.sqrt]: Math.sqrt,
  [Op.floor]: Math.floor,
  [Op.ceil]: Math.ceil,
  [Op.trunc]: Math.trunc,
  [Op.add]: (a, b) => a + b,
  [Op.subtract]: (a, b) => a - b,
  [Op.multiply]: (a, b) => a * b,
  [Op.divide]: (a, b) => a / b,
  [Op.remainder]: (a, b) => a % b,
  [Op.min]: Math.min,
  [Op.max]: Math.max,
  [Op.less]: (a, b) => Number(a < b),
  [Op.atMost]: (a, b) => Number(a <= b),
  [Op.equal]: (a, b) => Number(a === b),
};

export class Graph {
  readonly nodes: Node[] = [];
  readonly #known = new Map<string, Node>();
  #streams = 0;

  #intern(op: number, operands: Node[], number: number): Node {
    const key = `${[op, Object.is(number, -0) ? '-0' : number, operands.map(({ index }) => index)]}`;
    let node = this.#known.get(key);
    if (!node) {
      node = { index: this.nodes.length, op, operands, number };
      this.nodes.push(node);
      this.#known.set(key, node);
    }
    return node;
  }

  /** A parameter or a variable. */
  leaf(op: number, number: number): Node {
    return this.#intern(op, [], number);
  }

  /** A random number that no other call shares. */
  random(): Node {
    return this.leaf(Op.random, this.#streams++);
  }

  /** A program holds only finite numbers, so any other is a division by 0. */
  nodeOf(term: Term): Node {
    if (typeof term !== 'number') return term;
    if (Number.isFinite(term)) return this.leaf(Op.constant, term);
    return this.#intern(Op.divide, [this.nodeOf(Math.sign(term) || 0), this.nodeOf(0)], 0);
  }

  apply(op: number, ...terms: Term[]): Term {
    const [a, b, c] = terms;
    if (FOLDS[op] && terms.every((term) => typeof term === 'number')) {
      return FOLDS[op](a as number, b as number);
    }
    if (op === Op.select && typeof a === 'number') return a ? b : c;
    if ((op === Op.multiply || op === Op.divide) && b === 1) return a;
    if (op === Op.multiply && a === 1) return b;
    const operands = terms.map((term) => this.nodeOf(term));
    return this.#intern(op, operands, 0);
  }
}
