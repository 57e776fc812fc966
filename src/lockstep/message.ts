// The bytes of a lockstep message, as docs/formats.md gives them.
import { digestOf } from '../state/digest.ts';
import { viewOf } from '../state/format.ts';

/** Part of every game's key, so that peers with another protocol refuse each other. */
const PROTOCOL = 1;

/** Ticks of inputs and hashes that a peer keeps, and so the most that a message can carry. */
export const HISTORY = 256;
/** Bytes of a snapshot in one message, which then fits in one packet. */
export const CHUNK = 1000;
/** Chunks that one request may ask for. */
export const MAX_REQUEST = 32;
/** The tick that a joiner asks for, not knowing the real one yet. */
export const JOINING = -1;

const MAX_SNAPSHOT = 2 ** 28;
const MAX_TICK = 2 ** 31 - 1 - 2 * HISTORY;
const AT_KEY = 4;
const AT_NUMBERS = 8;
const KINDS = ['update', 'request', 'chunk'] as const;

/** What a peer knows of a seat. See `Seat`. */
export interface SeatReport {
  readonly epoch: number;
  readonly since: number;
  readonly have: number;
}

/** Values for consecutive ticks. */
export interface Series {
  readonly first: number;
  readonly values: readonly number[];
}

/** All that the receiver has not acknowledged. So the newest one makes up for any that were lost. */
export interface Update {
  readonly kind: 'update';
  readonly sequence: number;
  readonly tick: number;
  /** How many ticks the sender seems to itself to be ahead of the receiver. */
  readonly lead: number;
  /** The next of the receiver's hashes that the sender needs. */
  readonly agreed: number;
  readonly seats: readonly SeatReport[];
  /** For each seat. */
  readonly inputs: readonly Series[];
  readonly hashes: Series;
}

export interface Request {
  readonly kind: 'request';
  readonly tick: number;
  readonly chunks: readonly number[];
}

export interface Chunk {
  readonly kind: 'chunk';
  readonly tick: number;
  /** Of the whole snapshot. */
  readonly length: number;
  readonly index: number;
  readonly seats: readonly SeatReport[];
  readonly bytes: Uint8Array;
}

export type Message = Update | Request | Chunk;

/** What the peers of one game share, and their messages' shape depends on. */
export interface Protocol {
  readonly key: number;
  readonly players: number;
  readonly inputCount: number;
}

/** Why a message is of no use. It has changed nothing. */
export class Refusal extends Error {}

const checksum = (bytes: Uint8Array): number => digestOf(viewOf(bytes), AT_KEY, bytes.length)[0];

/** `identity` is whatever else the peers must have in common, as JSON can hold it. */
export function protocolOf(players: number, inputCount: number, identity: unknown): Protocol {
  const text = `${JSON.stringify([PROTOCOL, players, inputCount, identity])}   `;
  const bytes = new TextEncoder().encode(text);
  return { key: digestOf(viewOf(bytes), 0, bytes.length)[0], players, inputCount };
}

function numbersOf(message: Message, inputCount: number): number[] {
  if (message.kind === 'request') return [message.tick, message.chunks.length, ...message.chunks];
  const seats = message.seats.flatMap(({ epoch, since, have }) => [epoch, since, have]);
  if (message.kind === 'chunk') return [message.tick, message.length, message.index, ...seats];
  const series = ({ first, values }: Series, width: number): number[] => [
    values.length / width,
    ...(values.length > 0 ? [first] : []),
    ...values.map((value, i) => (value - (i < width ? 0 : values[i - width])) | 0),
  ];
  const { sequence, tick, lead, agreed, inputs, hashes } = message;
  const inputNumbers = inputs.flatMap((seat) => series(seat, inputCount));
  return [sequence, tick, lead, agreed, ...seats, ...inputNumbers, ...series(hashes, 1)];
}

export function encodeMessage(
  { key, inputCount }: Protocol,
  from: number,
  to: number,
  message: Message,
): Uint8Array<ArrayBuffer> {
  const packed: number[] = [];
  for (const number of [from, to, KINDS.indexOf(message.kind), ...numbersOf(message, inputCount)]) {
    let zigzag = ((number << 1) ^ (number >> 31)) >>> 0;
    for (; zigzag > 127; zigzag >>>= 7) packed.push((zigzag & 127) | 128);
    packed.push(zigzag);
  }
  const tail = message.kind === 'chunk' ? message.bytes : [];
  const bytes = new Uint8Array((AT_NUMBERS + packed.length + tail.length + 3) & ~3);
  bytes.set(packed, AT_NUMBERS);
  bytes.set(tail, AT_NUMBERS + packed.length);
  const view = viewOf(bytes);
  view.setInt32(AT_KEY, key, true);
  view.setInt32(0, checksum(bytes), true);
  return bytes;
}

class Reader {
  private readonly bytes: Uint8Array;
  private at = AT_NUMBERS;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  number(min = 0, max = MAX_TICK): number {
    let zigzag = 0;
    for (let shift = 0; shift < 35 && this.at < this.bytes.length; shift += 7) {
      const byte = this.bytes[this.at++];
      zigzag |= (byte & 127) << shift;
      if (byte > 127) continue;
      const number = (zigzag >>> 1) ^ -(zigzag & 1);
      if (number >= min && number <= max) return number;
      break;
    }
    throw new Refusal('it is malformed');
  }

  seats(players: number): SeatReport[] {
    return Array.from({ length: players }, () => ({
      epoch: this.number(),
      since: this.number(),
      have: this.number(),
    }));
  }

  series(width: number): Series {
    const count = this.number(0, HISTORY);
    const first = count > 0 ? this.number() : 0;
    const values: number[] = [];
    for (let i = 0; i < count * width; i++) {
      values.push((this.number(-Infinity, Infinity) + (i < width ? 0 : values[i - width])) | 0);
    }
    return { first, values };
  }

  tail(length: number): Uint8Array {
    if (length > this.bytes.length - this.at) throw new Refusal('it is malformed');
    return this.bytes.subarray(this.at, this.at + length);
  }
}

function readMessage(reader: Reader, { players, inputCount }: Protocol): Message {
  const kind = KINDS[reader.number(0, KINDS.length - 1)];
  if (kind === 'request') {
    const tick = reader.number(JOINING);
    const chunks = Array.from({ length: reader.number(0, MAX_REQUEST) }, () => reader.number());
    return { kind, tick, chunks };
  }
  if (kind === 'chunk') {
    const tick = reader.number();
    const length = reader.number(1, MAX_SNAPSHOT);
    const index = reader.number(0, Math.ceil(length / CHUNK) - 1);
    const seats = reader.seats(players);
    const bytes = reader.tail(Math.min(CHUNK, length - index * CHUNK));
    return { kind, tick, length, index, seats, bytes };
  }
  return {
    kind,
    sequence: reader.number(),
    tick: reader.number(),
    lead: reader.number(-HISTORY, HISTORY),
    agreed: reader.number(),
    seats: reader.seats(players),
    inputs: Array.from({ length: players }, () => reader.series(inputCount)),
    hashes: reader.series(1),
  };
}

/** Reads the whole of a message, or throws a `Refusal`. One for another player gives `undefined`. */
export function decodeMessage(
  protocol: Protocol,
  me: number,
  data: unknown,
): { from: number; message: Message } | undefined {
  if (!(data instanceof ArrayBuffer) && !ArrayBuffer.isView(data)) {
    throw new Refusal("it is not bytes; on a WebSocket, set binaryType to 'arraybuffer'");
  }
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  const view = viewOf(bytes);
  if (
    bytes.length <= AT_NUMBERS ||
    bytes.length % 4 ||
    view.getInt32(0, true) !== checksum(bytes)
  ) {
    throw new Refusal('its checksum does not match');
  }
  if (view.getInt32(AT_KEY, true) !== protocol.key) {
    throw new Refusal('it is of another scene, seed, player count, game version or release');
  }
  const reader = new Reader(bytes);
  const from = reader.number(0, protocol.players - 1);
  const to = reader.number(0, protocol.players - 1);
  return to === me && from !== me ? { from, message: readMessage(reader, protocol) } : undefined;
}
