// What peers say to each other. codec.ts turns it into bytes.

/** Ticks of inputs and hashes that a peer keeps, and so the most that a message can carry. */
export const HISTORY = 256;
/** Bytes of a snapshot in one message, which then fits in one packet. */
export const CHUNK_BYTES = 1000;
/** Chunks that one request may ask for. */
export const MAX_REQUEST = 32;
/** The tick that a joiner asks for, not knowing the real one yet. */
export const JOINING = -1;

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
  /** Rises with each of the sender's steps. */
  readonly sequence: number;
  /** The newest `sequence` that the sender has from the receiver. While it rises, both ways work. */
  readonly heard: number;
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
  /** As in an update. */
  readonly heard: number;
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

/** Why a message is of no use. It has changed nothing. */
export class Refusal extends Error {}
