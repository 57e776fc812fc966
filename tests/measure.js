/** The greatest that a measure is over some ticks. */
export function peakOf(world, ticks, measure) {
  let peak = -Infinity;
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
    peak = Math.max(peak, measure());
  }
  return peak;
}
