// The hash of a snapshot's body, which passes through a block that stays in cache.

export const BLOCK_BYTES: i32 = 16384;
/** One round takes a word for each of sixteen lanes. */
export const ROUND_BYTES: i32 = 64;

/** The sixteen lanes, then the block, then the word by which `pack` may overrun. */
export const hashing: usize = memory.data(ROUND_BYTES + BLOCK_BYTES + 4, 16);

function mix(lanes: v128, others: v128, words: v128): v128 {
  const product = i32x4.mul(v128.xor(lanes, words), i32x4.splat(0x9e3779b1));
  return i32x4.add(v128.or(i32x4.shl(product, 15), i32x4.shr_u(product, 17)), others);
}

/** Mixes the block's first bytes, which make whole rounds, into the lanes. */
export function absorb(bytes: usize): void {
  let a = v128.load(hashing);
  let b = v128.load(hashing, 16);
  let c = v128.load(hashing, 32);
  let d = v128.load(hashing, 48);
  for (let at = hashing + ROUND_BYTES; at <= hashing + bytes; at += ROUND_BYTES) {
    a = mix(a, b, v128.load(at));
    b = mix(b, c, v128.load(at, 16));
    c = mix(c, d, v128.load(at, 32));
    d = mix(d, a, v128.load(at, 48));
  }
  v128.store(hashing, a);
  v128.store(hashing, b, 16);
  v128.store(hashing, c, 32);
  v128.store(hashing, d, 48);
}
