// The digest and the snapshot header, written again from docs/formats.md as a plain reference.

export function referenceDigest(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let a = 0x243f6a88;
  let b = 0x13198a2e;
  function round(word) {
    const product = Math.imul(a ^ word, 0x9e3779b1);
    const next = (((product << 15) | (product >>> 17)) + b) >>> 0;
    a = b;
    b = next;
  }
  for (let at = 0; at + 4 <= bytes.length; at += 4) round(view.getUint32(at, true));
  for (let word = 1; word <= 8; word++) round(word);
  return new Uint8Array(Uint32Array.of(a, b).buffer);
}

export function bodyStart(snapshot) {
  const textLength = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(32, true);
  return Math.ceil((36 + textLength) / 8) * 8;
}

/** Makes an edited snapshot's length and checksums true again, as a forger would. */
export function resealSnapshot(snapshot) {
  if (snapshot.length < 36) return snapshot;
  const start = bodyStart(snapshot);
  new DataView(snapshot.buffer, snapshot.byteOffset).setUint32(8, snapshot.length, true);
  snapshot.set(referenceDigest(snapshot.subarray(start)), 12);
  snapshot.set(referenceDigest(snapshot.subarray(28, start)), 20);
  return snapshot;
}

/** A sealed copy of a snapshot whose two lines of description `rewrite` has replaced. */
export function rewriteDescription(snapshot, rewrite) {
  const oldLength = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(32, true);
  const lines = new TextDecoder().decode(snapshot.subarray(36, 36 + oldLength)).split('\n');
  const text = new TextEncoder().encode(rewrite(lines).join('\n'));
  const body = snapshot.subarray(bodyStart(snapshot));
  const bytes = new Uint8Array(Math.ceil((36 + text.length) / 8) * 8 + body.length);
  bytes.set(snapshot.subarray(0, 32));
  new DataView(bytes.buffer).setUint32(32, text.length, true);
  bytes.set(text, 36);
  bytes.set(body, bytes.length - body.length);
  return resealSnapshot(bytes);
}
