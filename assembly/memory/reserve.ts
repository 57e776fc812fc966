// Hands out the addresses above the static data, once, while the world is laid out.
// Nothing here touches them, so the host can refuse a world before memory is grown for it.

const total = memory.data(8, 8);

/**
 * Reserves an array and returns its address. Each starts on a cache line, after a spare one:
 * a kernel may run a vector past its end, and equal arrays fall in different cache sets.
 */
export function reserve(count: f64, width: usize): usize {
  const start = Math.ceil(reservedBytes() / 64) * 64;
  store<f64>(total, start + count * <f64>width + 64);
  return <usize>start;
}

export function reservedBytes(): f64 {
  return Math.max(load<f64>(total), <f64>__heap_base);
}
