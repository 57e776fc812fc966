/** The number between 0 and `bound` that is nearest to `value`. */
export function clampTo(value: f64, bound: f64): f64 {
  return max(min(0, bound), min(value, max(0, bound)));
}
