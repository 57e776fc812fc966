/** Compiles a module as scripts/build-wasm.js embeds it: deflated, then in base64. */
export async function compileEmbedded(packed: string): Promise<WebAssembly.Module> {
  const deflated = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream('deflate'));
  return compile(await new Response(stream).arrayBuffer());
}

/** Compiles Wasm, and explains the two refusals that a page's author can do something about. */
export async function compile(bytes: BufferSource): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new Error(
      `fourbeat could not compile its WebAssembly (${cause}). It needs Wasm SIMD and, under a Content-Security-Policy, 'wasm-unsafe-eval' in script-src`,
      { cause },
    );
  }
}
