import { ROUND_BYTES } from '../generated/layout.ts';
import { type Digest, digestOf, digestText, FIRST_LANE, mix } from '../store/state/digest.ts';
import { AT_HASH, decodeSnapshot, type StoredState, viewOf } from '../store/state/format.ts';

/** The core's `absorb`, a word at a time, for reading a snapshot where there is no world. */
function hashOf(body: Uint8Array): Digest {
  const words = new Int32Array(body.buffer, body.byteOffset, body.length / 4);
  const lanes = new Int32Array(ROUND_BYTES / 4).fill(FIRST_LANE);
  for (let i = 0; i < words.length; i++) {
    lanes[i & 15] = mix(lanes[i & 15], lanes[(i + 4) & 15], words[i]);
  }
  return digestOf(viewOf(new Uint8Array(lanes.buffer)), 0, ROUND_BYTES);
}

/** The hash that a snapshot's header claims, as `world.hash()` writes it. */
export const storedHash = (bytes: Uint8Array): string =>
  digestText([AT_HASH, AT_HASH + 4].map((at) => viewOf(bytes).getUint32(at, true)));

export const readSnapshot = (bytes: Uint8Array): StoredState => decodeSnapshot(bytes, hashOf);
