export function median(values) {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Times `steps` calls of each entry's step(). The entries take turns of `round` steps, and the
 * one that goes first rotates, so that a slow spell on the machine hits them all alike.
 * `afterStep(entry, stepsDone)` is not timed.
 *
 * @param {{name: string, step: () => void}[]} entries
 * @returns {{name: string, median: number, mean: number}[]} ms per step, in the order given
 */
export function race(entries, { steps = 300, round = 10, afterStep } = {}) {
  if (![steps, round].every((count) => Number.isInteger(count) && count > 0)) {
    throw new RangeError('steps and round must be positive integers');
  }
  const samples = entries.map(() => new Float64Array(steps));
  for (let from = 0, first = 0; from < steps; from += round, first++) {
    const to = Math.min(from + round, steps);
    for (let turn = 0; turn < entries.length; turn++) {
      const k = (first + turn) % entries.length;
      for (let i = from; i < to; i++) {
        const start = performance.now();
        entries[k].step();
        samples[k][i] = performance.now() - start;
        afterStep?.(entries[k], i + 1);
      }
    }
  }
  return entries.map(({ name }, k) => {
    const mean = samples[k].reduce((sum, ms) => sum + ms) / steps;
    return { name, median: median(samples[k]), mean };
  });
}
