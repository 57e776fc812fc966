import { awake } from './awake.ts';

/** With no Blob or Response: a browser sends those through another process, and Node loads fetch. */
async function inflate(deflated: BufferSource): Promise<Uint8Array> {
  const { readable, writable } = new DecompressionStream('deflate');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  writer.write(deflated);
  writer.close();
  for (let bytes = new Uint8Array(); ; ) {
    const { value } = await reader.read();
    if (!value) return bytes;
    const longer = new Uint8Array(bytes.length + value.length);
    longer.set(bytes);
    longer.set(value, bytes.length);
    bytes = longer;
  }
}

/** Undoes scripts/pack-wasm.js. */
export async function unpack(packed: string): Promise<Uint8Array<ArrayBuffer>> {
  const sorted = await inflate(Uint8Array.from(atob(packed), (char) => char.charCodeAt(0)));
  const wasm = new Uint8Array(sorted.length);
  for (let at = 0, front = 0, back = wasm.length; front < back; ) {
    const byte = sorted[front++];
    wasm[at++] = byte;
    if (byte >= 0x20 && byte <= 0x24) wasm[at++] = sorted[--back];
  }
  return wasm;
}

/** Compiles Wasm, and explains the two refusals that a page's author can do something about. */
export async function compile(bytes: BufferSource): Promise<WebAssembly.Module> {
  try {
    return await awake(WebAssembly.compile(bytes));
  } catch (cause) {
    throw new Error(
      `fourbeat could not compile its WebAssembly (${cause}). It needs Wasm SIMD and, under a Content-Security-Policy, 'wasm-unsafe-eval' in script-src`,
      { cause },
    );
  }
}
