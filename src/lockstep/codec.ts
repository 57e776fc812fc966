// The bytes of a lockstep message, as docs/formats.md gives them.
import { digestOf } from '../store/state/digest.ts';
import { viewOf } from '../store/state/format.ts';
import {
  CHUNK_BYTES,
  HISTORY,
  JOINING,
  MAX_REQUEST,
  type Message,
  Refusal,
  type SeatReport,
  type Series,
} from './message.ts';

/** Part of every game's key, so that peers with another protocol refuse each other. */
const PROTOCOL = 2;

const MAX_SNAPSHOT = 2 ** 28;
const MAX_TICK = 2 ** 31 - 1 - 2 * HISTORY;
const AT_KEY = 4;
const AT_NUMBERS = 8;
const KINDS = ['update', 'request', 'chunk'] as const;

/** What the peers of one game share, and their messages' shape depends on. */
export interface Protocol {
  readonly key: number;
  readonly players: number;
  readonly inputCount: number;
}

const checksum = (bytes: Uint8Array): number => digestOf(viewOf(bytes), AT_KEY, bytes.length)[0];

/** `identity` is whatever else the peers must have in common, as JSON can hold it. */
export function protocolOf(players: number, inputCount: number, identity: unknown): Protocol {
  const text = `${JSON.stringify([PROTOCOL, players, inputCount, identity])}   `;
  const bytes = new TextEncoder().encode(text);
  return { key: digestOf(viewOf(bytes), 0, bytes.length)[0], players, inputCount };
}

class Writer {
  readonly packed: number[] = [];

  /** Zigzag, then seven bits to a byte: small numbers of either sign take one. */
  number(number: number): void {
    let zigzag = ((number << 1) ^ (number >> 31)) >>> 0;
    for (; zigzag > 127; zigzag >>>= 7) this.packed.push((zigzag & 127) | 128);
    this.packed.push(zigzag);
  }

  numbers(...numbers: number[]): void {
    for (const number of numbers) this.number(number);
  }

  seats(seats: readonly SeatReport[]): void {
    for (const { epoch, since, have } of seats) this.numbers(epoch, since, have);
  }

  series({ first, values }: Series, width: number): void {
    this.number(values.length / width);
    if (values.length > 0) this.number(first);
    for (let i = 0; i < values.length; i++) {
      this.number((values[i] - (i < width ? 0 : values[i - width])) | 0);
    }
  }
}

function writeMessage(writer: Writer, message: Message, inputCount: number): void {
  writer.numbers(KINDS.indexOf(message.kind), message.tick);
  if (message.kind === 'request') {
    writer.numbers(message.heard, message.chunks.length, ...message.chunks);
    return;
  }
  writer.seats(message.seats);
  if (message.kind === 'chunk') {
    writer.numbers(message.length, message.index);
    return;
  }
  writer.numbers(message.sequence, message.heard, message.lead, message.agreed);
  for (const series of message.inputs) writer.series(series, inputCount);
  writer.series(message.hashes, 1);
}

export function encodeMessage(
  { key, inputCount }: Protocol,
  from: number,
  to: number,
  message: Message,
): Uint8Array<ArrayBuffer> {
  const writer = new Writer();
  writer.numbers(from, to);
  writeMessage(writer, message, inputCount);
  const { packed } = writer;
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
  readonly #bytes: Uint8Array;
  #at = AT_NUMBERS;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  number(min = 0, max = MAX_TICK): number {
    let zigzag = 0;
    for (let shift = 0; shift < 35 && this.#at < this.#bytes.length; shift += 7) {
      const byte = this.#bytes[this.#at++];
      zigzag |= (byte & 127) << shift;
      if (byte > 127) continue;
      const number = (zigzag >>> 1) ^ -(zigzag & 1);
      if (number >= min && number <= max) return number;
      break;
    }
    throw new Refusal('it is malformed');
  }

  seats(players: number): SeatReport[] {
    const seats = [];
    while (seats.length < players) {
      seats.push({ epoch: this.number(), since: this.number(), have: this.number() });
    }
    return seats;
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
    if (length > this.#bytes.length - this.#at) throw new Refusal('it is malformed');
    return this.#bytes.subarray(this.#at, this.#at + length);
  }
}

function readMessage(reader: Reader, { players, inputCount }: Protocol): Message {
  const kind = KINDS[reader.number(0, KINDS.length - 1)];
  const tick = reader.number(kind === 'request' ? JOINING : 0);
  if (kind === 'request') {
    const heard = reader.number();
    const chunks = Array.from({ length: reader.number(0, MAX_REQUEST) }, () => reader.number());
    return { kind, tick, heard, chunks };
  }
  const seats = reader.seats(players);
  if (kind === 'chunk') {
    const length = reader.number(1, MAX_SNAPSHOT);
    const index = reader.number(0, Math.ceil(length / CHUNK_BYTES) - 1);
    const bytes = reader.tail(Math.min(CHUNK_BYTES, length - index * CHUNK_BYTES));
    return { kind, tick, seats, length, index, bytes };
  }
  return {
    kind,
    tick,
    seats,
    sequence: reader.number(),
    heard: reader.number(),
    lead: reader.number(-HISTORY, HISTORY),
    agreed: reader.number(),
    inputs: seats.map(() => reader.series(inputCount)),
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
