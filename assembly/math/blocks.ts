// A block is four vectors, for loops that are unrolled. `vector` is a constant wherever these are
// inlined, and becomes part of the instruction: a sum added to the address would cost one of its own.

export const BLOCK: usize = 64;

export function loadVector(block: usize, vector: i32): v128 {
  if (vector < 2) return vector ? v128.load(block, 16) : v128.load(block);
  return vector === 2 ? v128.load(block, 32) : v128.load(block, 48);
}

export function storeVector(block: usize, vector: i32, value: v128): void {
  if (vector === 0) v128.store(block, value);
  else if (vector === 1) v128.store(block, value, 16);
  else if (vector === 2) v128.store(block, value, 32);
  else v128.store(block, value, 48);
}

/** Fills at least `count` Reals, in whole blocks. */
export function fillBlocks(array: usize, count: i32, value: v128): void {
  const end = array + <usize>count * sizeof<Real>();
  do {
    v128.store(array, value);
    v128.store(array, value, 16);
    v128.store(array, value, 32);
    v128.store(array, value, 48);
    array += BLOCK;
  } while (array < end);
}
