// The bytes of a replay, as docs/formats.md gives them: a header in JSON, then a deflated body.

import { deflate, inflate } from '../compression/deflate.ts';
import { checkWhole, isWhole } from '../definitions/rules/options.ts';
import { digestIsAt, digestOf, digestText, storeDigest } from '../store/state/digest.ts';
import { AT_LENGTH as AT_SNAPSHOT_LENGTH, viewOf } from '../store/state/format.ts';
import { MAX_INPUT_COUNT, MAX_PLAYERS } from './game.ts';

/** "4bRp" in ASCII, read as a little-endian word. */
export const REPLAY_MAGIC = 0x70526234;
const VERSION = 1;

const AT_VERSION = 4;
const AT_CHECKSUM = 8;
const AT_PACKED_LENGTH = 16;
const AT_HEADER_LENGTH = 20;
const AT_HEADER = 24;
const MAX_HEADER_LENGTH = 4096;

/** Deflate cannot shrink anything further than this. */
const MAX_DEFLATE_RATIO = 1032;

/** Bounds on the work that a stranger's replay can cause. */
export interface ReplayLimits {
  /** The longest replay to open, in ticks. Default 1,000,000. */
  readonly maxTicks?: number;
  /** The largest replay to open, in bytes, before and after decompression. Default 256 MiB. */
  readonly maxBytes?: number;
}

export const LIMIT_OPTIONS = ['maxTicks', 'maxBytes'];
export const DEFAULT_MAX_BYTES = 2 ** 28;

/** What a replay says of how it was recorded. */
export interface ReplayHeader {
  /** The physics revision that recorded it. */
  readonly revision: number;
  /** The game's `version` as text, or `null` if it had none. */
  readonly gameVersion: string | null;
  /** The seed of its world. */
  readonly seed: number;
  /** How many took part. */
  readonly players: number;
  /** Integers for each player and tick. */
  readonly inputCount: number;
  /** Its length. */
  readonly ticks: number;
  /** Ticks from one hash to the next. */
  readonly hashEvery: number;
  /** Ticks from one keyframe to the next, or 0 if there are none. */
  readonly keyframeEvery: number;
}

export interface Replay {
  readonly header: ReplayHeader;
  /** `world.user` at the end, as the replay claims it. */
  readonly user: Float64Array;
  /** Two lanes for each mark of `hashEvery`. */
  readonly hashes: Int32Array;
  /** Tick after tick, player after player. */
  readonly inputs: Int32Array;
  /** A snapshot for each mark of `keyframeEvery`. */
  readonly keyframes: readonly Uint8Array[];
}

/** A replay whose header has been checked, and whose body is still deflated. */
export interface PackedReplay {
  readonly header: ReplayHeader;
  unpack(): Promise<Replay>;
}

/** A fault of the replay's, as opposed to one of the caller's. */
export class ReplayError extends Error {
  readonly status: 'unreadable' | 'too-large';

  constructor(status: ReplayError['status'], message: string) {
    super(message);
    this.status = status;
  }
}

function unreadable(fault: string): never {
  throw new ReplayError('unreadable', `The replay ${fault}`);
}

function checkLimit(what: string, value: number, option: string, limit: number): void {
  if (value <= limit) return;
  throw new ReplayError('too-large', `The replay has ${value} ${what}; ${option} is ${limit}`);
}

/** Marks fall on tick 0, on each multiple of `every`, and on the last tick. */
const markCount = (ticks: number, every: number): number =>
  every > 0 ? Math.ceil(ticks / every) + 1 : 0;

/** The index of the mark on `tick`, or −1. */
export const markAt = (tick: number, ticks: number, every: number): number =>
  every > 0 && (tick % every === 0 || tick === ticks) ? Math.ceil(tick / every) : -1;

export const hashOfMark = ({ hashes }: Replay, mark: number): string =>
  digestText(hashes.subarray(2 * mark, 2 * mark + 2));

/** Each of the `width` series in turn, as changes from tick to tick: mostly zeros, which deflate. */
function toChanges(inputs: Int32Array, width: number): Int32Array<ArrayBuffer> {
  const changes = new Int32Array(inputs.length);
  for (let k = 0, n = 0; k < width; k++) {
    for (let i = k; i < inputs.length; i += width) {
      changes[n++] = inputs[i] - (i < width ? 0 : inputs[i - width]);
    }
  }
  return changes;
}

function fromChanges(changes: Int32Array, width: number): Int32Array {
  const inputs = new Int32Array(changes.length);
  for (let k = 0, n = 0; k < width; k++) {
    for (let i = k; i < inputs.length; i += width) {
      inputs[i] = changes[n++] + (i < width ? 0 : inputs[i - width]);
    }
  }
  return inputs;
}

export async function encodeReplay(replay: Replay): Promise<Uint8Array<ArrayBuffer>> {
  const { header, user, hashes, inputs, keyframes } = replay;
  const keyframeBytes = keyframes.reduce((sum, { length }) => sum + length, 0);
  const fields = { ...header, userLength: user.length, keyframeBytes };
  const text = new TextEncoder().encode(JSON.stringify(fields));
  const changes = toChanges(inputs, header.players * header.inputCount);
  const packed = await deflate([user, hashes, changes, ...keyframes] as BlobPart[]);

  const end = AT_HEADER + text.length + packed.length;
  const bytes = new Uint8Array(4 * Math.ceil(end / 4));
  const view = viewOf(bytes);
  view.setUint32(0, REPLAY_MAGIC, true);
  view.setUint32(AT_VERSION, VERSION, true);
  view.setUint32(AT_PACKED_LENGTH, packed.length, true);
  view.setUint32(AT_HEADER_LENGTH, text.length, true);
  bytes.set(text, AT_HEADER);
  bytes.set(packed, AT_HEADER + text.length);
  storeDigest(view, AT_CHECKSUM, digestOf(view, AT_PACKED_LENGTH, bytes.length));
  return bytes;
}

const WHOLE_FIELDS = {
  revision: [0, 2 ** 32 - 1],
  seed: [-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
  players: [1, MAX_PLAYERS],
  inputCount: [1, MAX_INPUT_COUNT],
  ticks: [0, Infinity],
  hashEvery: [1, Infinity],
  keyframeEvery: [0, Infinity],
  userLength: [0, Infinity],
  keyframeBytes: [0, Infinity],
};

function decodeHeader(
  text: Uint8Array,
): ReplayHeader & { userLength: number; keyframeBytes: number } {
  let found: Record<string, unknown>;
  try {
    found = JSON.parse(new TextDecoder().decode(new Uint8Array(text))) ?? {};
  } catch {
    unreadable('is damaged: its header is not JSON');
  }
  const invalid = (name: string): never => unreadable(`is damaged: its ${name} is not valid`);
  const { gameVersion } = found;
  if (gameVersion !== null && typeof gameVersion !== 'string') invalid('gameVersion');
  const fields = Object.entries(WHOLE_FIELDS).map(([name, [min, max]]) =>
    isWhole(found[name], min, max) ? [name, found[name]] : invalid(name),
  );
  return { gameVersion, ...Object.fromEntries(fields) };
}

function splitKeyframes(bytes: Uint8Array, count: number): Uint8Array[] {
  const view = viewOf(bytes);
  const keyframes = [];
  let at = 0;
  while (keyframes.length < count && at + AT_SNAPSHOT_LENGTH + 4 <= bytes.length) {
    const length = view.getUint32(at + AT_SNAPSHOT_LENGTH, true);
    if (length < 40) break;
    keyframes.push(bytes.subarray(at, at + length));
    at += length;
  }
  if (keyframes.length < count || at !== bytes.length) unreadable('is damaged: a keyframe is cut');
  return keyframes;
}

/**
 * Inflates a stream that must end with its last byte. Some engines refuse bytes after a stream and
 * others ignore them, but all refuse a cut one: so it must fail without that byte, and pass with it.
 */
async function inflateExactly(packed: Uint8Array, size: number): Promise<Uint8Array | undefined> {
  if (size > MAX_DEFLATE_RATIO * packed.length) return undefined;
  return (await inflate(packed.subarray(0, -1), size)) ? undefined : inflate(packed, size);
}

/** Checks the framing, the checksum, the header and the limits, without inflating anything. */
export function openReplay(bytes: Uint8Array, limits: ReplayLimits): PackedReplay {
  const maxTicks = checkWhole('maxTicks', limits.maxTicks ?? 1e6, 0);
  const maxBytes = checkWhole('maxBytes', limits.maxBytes ?? DEFAULT_MAX_BYTES, 0, 2 ** 31 - 1);
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) {
    throw new TypeError('A replay must be a Uint8Array; wrap an ArrayBuffer in one');
  }
  checkLimit('bytes', bytes.length, 'maxBytes', maxBytes);
  const view = viewOf(bytes);
  if (bytes.length < 4 || view.getUint32(0, true) !== REPLAY_MAGIC) {
    throw new ReplayError('unreadable', 'These bytes are not a fourbeat replay');
  }
  if (bytes.length < AT_HEADER) unreadable('is truncated');
  const version = view.getUint32(AT_VERSION, true);
  if (version > VERSION) unreadable(`has format ${version}, which needs a newer fourbeat`);
  const headerLength = view.getUint32(AT_HEADER_LENGTH, true);
  const bodyStart = AT_HEADER + headerLength;
  const end = bodyStart + view.getUint32(AT_PACKED_LENGTH, true);
  if (version < 1 || headerLength > MAX_HEADER_LENGTH) unreadable('is damaged at its start');
  if (bytes.length !== 4 * Math.ceil(end / 4)) {
    unreadable(bytes.length < end + (-end & 3) ? 'is truncated' : 'has bytes after its end');
  }
  if (!digestIsAt(view, AT_CHECKSUM, digestOf(view, AT_PACKED_LENGTH, bytes.length))) {
    unreadable('is damaged: its checksum does not match');
  }

  if (bytes.subarray(end).some(Boolean)) unreadable('has bytes after its end');

  const { userLength, keyframeBytes, ...header } = decodeHeader(
    bytes.subarray(AT_HEADER, bodyStart),
  );
  const { ticks, players, inputCount, hashEvery, keyframeEvery } = header;
  checkLimit('ticks', ticks, 'maxTicks', maxTicks);
  const lanes = 2 * markCount(ticks, hashEvery);
  const width = players * inputCount;
  const atInputs = 8 * userLength + 4 * lanes;
  const atKeyframes = atInputs + 4 * ticks * width;
  const size = atKeyframes + keyframeBytes;
  checkLimit('bytes once decompressed', size, 'maxBytes', maxBytes);

  async function unpack(): Promise<Replay> {
    const body = await inflateExactly(bytes.subarray(bodyStart, end), size);
    if (!body) {
      unreadable(
        'is damaged: its body does not decompress to the size in its header, or has bytes after its end',
      );
    }
    return {
      header,
      user: new Float64Array(body.buffer, 0, userLength),
      hashes: new Int32Array(body.buffer, 8 * userLength, lanes),
      inputs: fromChanges(new Int32Array(body.buffer, atInputs, ticks * width), width),
      keyframes: splitKeyframes(body.subarray(atKeyframes), markCount(ticks, keyframeEvery)),
    };
  }
  return { header, unpack };
}
