export const CUSTOM_SECTION = 0;
export const ELEMENT_SECTION = 9;

const HEADER_BYTES = 8;

/** A module's bytes, less its sections with this id. */
export function withoutSections(wasm, id) {
  const kept = [wasm.subarray(0, HEADER_BYTES)];
  for (let start = HEADER_BYTES, end = start; start < wasm.length; start = end) {
    let size = 0;
    end++;
    for (let shift = 0; shift === 0 || wasm[end - 1] & 128; shift += 7) {
      size |= (wasm[end++] & 127) << shift;
    }
    end += size;
    if (wasm[start] !== id) kept.push(wasm.subarray(start, end));
  }
  return Buffer.concat(kept);
}
