/**
 * A 64-bit digest of 32-bit words, held as two lanes. Each round is a bijection of the lanes and of
 * the word, so a change to any one word always shows. It detects accidents, and is no signature.
 */
export type Digest = Int32Array;

/** What every lane starts as. */
export const FIRST_LANE = 0x243f6a88;

/** One round: lanes (a, b) become (b, `mix(a, b, word)`). */
export function mix(a: number, b: number, word: number): number {
  const product = Math.imul(a ^ word, 0x9e3779b1 | 0);
  return (((product << 15) | (product >>> 17)) + b) | 0;
}

/** The digest of the whole words from byte `start` to byte `end`, read little-endian. */
export function digestOf(
  view: DataView,
  start: number,
  end: number,
  digest: Digest = new Int32Array(2),
): Digest {
  let a = FIRST_LANE;
  let b = FIRST_LANE;
  // Eight more rounds spread the last words over all 64 bits.
  for (let at = start, extra = 0; extra < 8; at += 4) {
    const next = mix(a, b, at + 4 <= end ? view.getInt32(at, true) : ++extra);
    a = b;
    b = next;
  }
  digest[0] = a;
  digest[1] = b;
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

/** FNV-1a over code units. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
