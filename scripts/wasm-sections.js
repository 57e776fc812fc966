export const CUSTOM_SECTION = 0;
export const ELEMENT_SECTION = 9;
const CODE_SECTION = 10;

const HEADER_BYTES = 8;

/** The unsigned LEB128 number at an offset, and the offset after it. */
function readNumber(wasm, at) {
  let number = 0;
  for (let shift = 0; shift === 0 || wasm[at - 1] & 128; shift += 7) {
    number |= (wasm[at++] & 127) << shift;
  }
  return [number, at];
}

function* sectionsOf(wasm) {
  for (let start = HEADER_BYTES; start < wasm.length; ) {
    const [size, contents] = readNumber(wasm, start + 1);
    yield { id: wasm[start], start, contents, end: contents + size };
    start = contents + size;
  }
}

/** A module's bytes, less its sections with this id. */
export function withoutSections(wasm, id) {
  const kept = [...sectionsOf(wasm)].filter((section) => section.id !== id);
  const parts = kept.map(({ start, end }) => wasm.subarray(start, end));
  return Buffer.concat([wasm.subarray(0, HEADER_BYTES), ...parts]);
}

/** A view of the body of each function that a module defines. */
export function bodiesOf(wasm) {
  const { contents } = [...sectionsOf(wasm)].find(({ id }) => id === CODE_SECTION);
  let [count, at] = readNumber(wasm, contents);
  return Array.from({ length: count }, () => {
    const [size, start] = readNumber(wasm, at);
    at = start + size;
    return wasm.subarray(start, at);
  });
}
