import { Brush, Driver, STEPS } from '../generated/raster-layout.ts';
import { channelsOf } from './color.ts';
import type { Look } from './options.ts';

/** A surface's puffs reach this many radii. At rest they sum to 3, and a lone one peaks at 1. */
const SURFACE_REACH = 3.4;

interface AnyRamp {
  speed?: number[];
  field?: string;
  range?: number[];
  values?: unknown[];
  random?: unknown[];
  density?: unknown[];
}

/** Fills `table` with a look's three ramps, and `brush` with their drivers. */
export function tabulateRamps(look: Look, brush: Float32Array, table: Float32Array): void {
  function tabulate<T>(
    ramp: unknown,
    entry: number,
    lane: number,
    parse: (stop: T) => number[],
  ): void {
    const spec: AnyRamp = Array.isArray(ramp) ? { values: ramp } : Object(ramp);
    const { speed, range, random, density } = spec;
    const stops = ((random ?? density ?? spec.values ?? [ramp]) as T[]).map(parse);
    const [from, to] = speed ?? range ?? [0, 1];
    let driver: number = random ? Driver.Random : speed ? Driver.Speed : Driver.Life;
    if (density) driver = Driver.Density;
    if (range) driver = Driver.Field;
    brush.set([stops.length > 1 ? driver : Driver.None, from, 1 / (to - from)], entry);
    const whole = random && entry === Brush.ColorBy;
    for (let step = 0; step < STEPS; step++) {
      const along = whole
        ? Math.floor((step * stops.length) / STEPS)
        : (step * (stops.length - 1)) / (STEPS - 1);
      const after = stops[Math.ceil(along)];
      stops[Math.floor(along)].forEach((before, i) => {
        table[step * 8 + lane + i] = before + (after[i] - before) * (along % 1);
      });
      if (density) table[step * 8 + 3] = 1;
    }
  }

  const reach = look.shape === 'surface' ? SURFACE_REACH : 1;
  tabulate(look.color ?? '#fff', Brush.ColorBy, 0, channelsOf);
  tabulate(look.opacity ?? 1, Brush.OpacityBy, 4, (opacity: number) => [opacity]);
  tabulate(look.size ?? 1, Brush.SizeBy, 5, (size: number) => [size * reach]);
}

/** The entry of the one driver that settles both colour and opacity, or 0 if they need two. */
export function sharedDriver(brush: Float32Array): number {
  const color = brush[Brush.ColorBy];
  const opacity = brush[Brush.OpacityBy];
  if (!opacity) return Brush.ColorBy;
  const fixed = !color || color === Driver.Density;
  return fixed || (color === Driver.Life && opacity === Driver.Life) ? Brush.OpacityBy : 0;
}

export const largestSize = (table: Float32Array): number =>
  Math.max(...table.filter((_, i) => i % 8 === 5));
