/**
 * A 64-bit digest of 32-bit words, held as two lanes. Each round is a bijection of the lanes and of
 * the word, so a change to any one word always shows. It detects accidents, and is no signature.
 */
export type Digest = Int32Array;

/** One round: lanes (a, b) become (b, `mix(a, b, word)`). */
export function mix(a: number, b: number, word: number): number {
  const product = Math.imul(a ^ word, 0x9e3779b1 | 0);
  return (((product << 15) | (product >>> 17)) + b) | 0;
}

export function beginDigest(digest: Digest): void {
  digest[0] = 0x243f6a88;
  digest[1] = 0x13198a2e;
}

export function addWord(digest: Digest, word: number): void {
  const next = mix(digest[0], digest[1], word);
  digest[0] = digest[1];
  digest[1] = next;
}

/** Spreads the last words over all 64 bits. */
export function endDigest(digest: Digest): void {
  for (let round = 1; round <= 8; round++) addWord(digest, round);
}

/** The digest of the whole words from byte `start` to byte `end`, read little-endian. */
export function digestOf(view: DataView, start: number, end: number): Digest {
  const digest = new Int32Array(2);
  beginDigest(digest);
  let a = digest[0];
  let b = digest[1];
  let at = start;
  for (; at + 8 <= end; at += 8) {
    a = mix(a, b, view.getInt32(at, true));
    b = mix(b, a, view.getInt32(at + 4, true));
  }
  digest[0] = a;
  digest[1] = b;
  if (at + 4 <= end) addWord(digest, view.getInt32(at, true));
  endDigest(digest);
  return digest;
}

export function storeDigest(view: DataView, at: number, digest: Digest): void {
  view.setInt32(at, digest[0], true);
  view.setInt32(at + 4, digest[1], true);
}

export const digestIsAt = (view: DataView, at: number, digest: Digest): boolean =>
  view.getInt32(at, true) === digest[0] && view.getInt32(at + 4, true) === digest[1];

/** Sixteen hex digits, first lane first. */
export const digestText = (digest: ArrayLike<number>): string =>
  Array.from(digest, (lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
