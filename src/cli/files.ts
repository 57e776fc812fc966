import { createReadStream } from 'node:fs';
import { DEFAULT_MAX_BYTES, ReplayError } from '../replay/format.ts';
import { Exit, Failure } from './terminal.ts';

/** The most that is read of a file that is the user's own, as opposed to an upload. */
export const MAX_FILE = 2 ** 31 - 1;

/** Reads a file or a pipe, and stops as soon as it is past the limit. */
export async function readBytes(path: string, limit = DEFAULT_MAX_BYTES): Promise<Uint8Array> {
  const pieces: Buffer[] = [];
  let length = 0;
  for await (const piece of createReadStream(path, { highWaterMark: 1 << 20 })) {
    length += piece.length;
    if (length > limit) throw new ReplayError('too-large', `The file has over ${limit} bytes`);
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

export const startsWith = (bytes: Uint8Array, magic: number): boolean =>
  bytes.length >= 4 && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === magic;

/** Blames a file for whatever goes wrong in working with it. */
export async function withFile<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(Exit.unusable, `${path}: ${(error as Error).message}`);
  }
}
