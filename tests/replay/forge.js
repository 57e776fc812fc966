// The replay format, written again from docs/formats.md, so that tests can edit one as a forger would.
import { deflateSync, inflateSync } from 'node:zlib';
import { referenceDigest } from '../state/reseal.js';

export function takeApart(replay) {
  const bytes = Buffer.from(replay);
  const bodyStart = 24 + bytes.readUInt32LE(20);
  const header = JSON.parse(bytes.toString('utf8', 24, bodyStart));
  const packed = bytes.subarray(bodyStart, bodyStart + bytes.readUInt32LE(16));
  const body = new Uint8Array(inflateSync(packed));
  const user = new Float64Array(body.buffer, 0, header.userLength);
  const marks = Math.ceil(header.ticks / header.hashEvery) + 1;
  const hashes = new Int32Array(body.buffer, user.byteLength, 2 * marks);
  const inputCount = header.ticks * header.players * header.inputCount;
  const changes = new Int32Array(body.buffer, hashes.byteOffset + hashes.byteLength, inputCount);
  const keyframes = [];
  for (let at = changes.byteOffset + changes.byteLength; at < body.length; ) {
    const length = new DataView(body.buffer).getUint32(at + 8, true);
    keyframes.push(body.subarray(at, at + length));
    at += length;
  }
  return { header, body, user, hashes, changes, keyframes };
}

export function resealReplay(bytes) {
  if (bytes.length >= 24) bytes.set(referenceDigest(bytes.subarray(16)), 8);
  return bytes;
}

export function putTogether({ header, body, packed = deflateSync(body, { level: 1 }) }) {
  const text = Buffer.from(JSON.stringify(header));
  const bytes = Buffer.alloc(4 * Math.ceil((24 + text.length + packed.length) / 4));
  bytes.write('4bRp');
  bytes.writeUInt32LE(1, 4);
  bytes.writeUInt32LE(packed.length, 16);
  bytes.writeUInt32LE(text.length, 20);
  bytes.set(text, 24);
  bytes.set(packed, 24 + text.length);
  return resealReplay(bytes);
}

/** A copy of a replay, changed by `edit(parts)`, with a true checksum. */
export function forge(replay, edit) {
  const parts = takeApart(replay);
  edit(parts);
  return putTogether(parts);
}

/** Gives a replay's parts other keyframes, of any length. */
export function replaceKeyframes(parts, keyframes) {
  const { header, body } = parts;
  const start = body.length - header.keyframeBytes;
  parts.body = Buffer.concat([body.subarray(0, start), ...keyframes]);
  header.keyframeBytes = parts.body.length - start;
}
