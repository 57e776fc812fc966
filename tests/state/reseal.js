// The digest and the snapshot header, written again from docs/formats.md as a plain reference.

function mix(a, b, word) {
  const product = Math.imul(a ^ word, 0x9e3779b1);
  return (((product << 15) | (product >>> 17)) + b) | 0;
}

export function referenceDigest(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let a = 0x243f6a88;
  let b = 0x243f6a88;
  const count = bytes.length >> 2;
  for (let i = 0; i < count + 8; i++) {
    const next = mix(a, b, i < count ? view.getInt32(4 * i, true) : i - count + 1);
    a = b;
    b = next;
  }
  return new Uint8Array(Uint32Array.of(a, b).buffer);
}

function referenceHash(body) {
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  const lanes = new Int32Array(16).fill(0x243f6a88);
  for (let i = 0; 4 * i + 4 <= body.length; i++) {
    lanes[i % 16] = mix(lanes[i % 16], lanes[(i + 4) % 16], view.getInt32(4 * i, true));
  }
  return referenceDigest(new Uint8Array(lanes.buffer));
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
  snapshot.set(referenceHash(snapshot.subarray(start)), 12);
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

function keyOf(name) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  return hash | 1;
}

/** A sealed copy of a snapshot whose body holds `tables`: a map of `{ runs, columns }` by name. */
export function rewriteBody(snapshot, tables) {
  const words = [];
  for (const [table, { runs, columns }] of tables) {
    if (runs.length > 0) words.push(keyOf(table), runs.length / 2, ...runs);
    for (const [name, values] of columns) {
      if (values.length === 1 && Object.is(values[0], 0)) continue;
      words.push(keyOf(name), values.length);
      if (values instanceof Float64Array && words.length % 2) words.push(0);
      for (const word of new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4)) {
        words.push(word);
      }
    }
  }
  const start = bodyStart(snapshot);
  const bytes = new Uint8Array(start + 64 * Math.ceil(words.length / 16));
  bytes.set(snapshot.subarray(0, start));
  new Int32Array(bytes.buffer, start).set(words);
  return resealSnapshot(bytes);
}
