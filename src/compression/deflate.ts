// The host's one use of zlib streams: for the embedded Wasm, and for replays.

function requireStreams(name: 'CompressionStream' | 'DecompressionStream'): void {
  if (globalThis[name]) return;
  throw new Error(
    `fourbeat needs ${name}, which this browser lacks; use Chrome 100, Firefox 113, Safari 16.4 or later`,
  );
}

export async function deflate(parts: BlobPart[]): Promise<Uint8Array> {
  requireStreams('CompressionStream');
  const stream = new Blob(parts).stream().pipeThrough(new CompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Browsers inflate each piece whole, up to a thousandfold, so a piece bounds the work wasted. */
const PIECE = 16384;

/** Inflates to exactly `size` bytes. Gives up, with `undefined`, as soon as that cannot be so. */
export async function inflate(packed: Uint8Array, size: number): Promise<Uint8Array | undefined> {
  requireStreams('DecompressionStream');
  let fed = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (fed < packed.length)
        controller.enqueue(new Uint8Array(packed.subarray(fed, fed + PIECE)));
      else controller.close();
      fed += PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('deflate')).getReader();
  const bytes = new Uint8Array(size);
  let filled = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      if (next.value.length > size - filled) {
        await reader.cancel();
        return undefined;
      }
      bytes.set(next.value, filled);
      filled += next.value.length;
    }
  } catch {
    return undefined;
  }
  return filled === size ? bytes : undefined;
}
