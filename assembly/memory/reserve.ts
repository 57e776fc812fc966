// Hands out the addresses above the static data, while the world is laid out.
// Nothing here touches them, so the host can refuse a world before memory is grown for it.
// An address may be past 2³¹, so it is never compared, shifted or converted as a signed number.

const total = memory.data(8, 8);

/** In a debug build, each array has a spare line at both ends, and then so many bytes that nothing may write. */
const GUARD_BYTES: i32 = ASC_NO_ASSERT ? 0 : 1024;
const GUARD_WORD: i32 = 0x5a5a5a5a;
const MAX_GUARDS: i32 = ASC_NO_ASSERT ? 0 : 4096;

/** The count of guards, and then the address of each. */
const guards = memory.data(4 + 4 * MAX_GUARDS, 4);

/**
 * Reserves an array and returns its address. Each starts on a cache line, after a spare one:
 * a kernel may run a vector past either end, and equal arrays fall in different cache sets.
 */
export function reserve(count: f64, width: usize): usize {
  const start = Math.ceil(reservedBytes() / 64) * 64;
  const end = start + count * <f64>width + 64;
  store<f64>(total, ASC_NO_ASSERT ? end : end + GUARD_BYTES + 64);
  if (!ASC_NO_ASSERT) {
    store<i32>(guards, load<i32>(guards) + 1);
    assert(load<i32>(guards) <= MAX_GUARDS);
    store<usize>(guards + 4 * load<i32>(guards), <usize>end);
  }
  return <usize>start;
}

export function reservedBytes(): f64 {
  return Math.max(load<f64>(total), <f64>__heap_base);
}

function forEachGuardVector(visit: (at: usize) => void): void {
  for (let k = 1; k <= load<i32>(guards); k++) {
    const guard = load<usize>(guards + 4 * k);
    for (let at = guard; at < guard + GUARD_BYTES; at += 16) visit(at);
  }
}

/** In a debug build, fills the guards. Then a read past the end of an array is likely to change a hash. */
export function setGuards(): void {
  if (!ASC_NO_ASSERT)
    forEachGuardVector((at: usize): void => v128.store(at, i32x4.splat(GUARD_WORD)));
}

/** In a debug build, traps if anything has written past the end of an array since `setGuards`. */
export function checkGuards(): void {
  if (ASC_NO_ASSERT) return;
  forEachGuardVector((at: usize): void => {
    assert(i32x4.all_true(i32x4.eq(v128.load(at), i32x4.splat(GUARD_WORD))));
  });
}
