// Every tuned number of sleep. A particle's scale is its radius plus what gravity moves it by in a
// tick, so a scene in pixels is the same scene as in metres.
import { IS_F32 } from '../math/lanes';

// When a particle is calm.

/** A particle is watched in windows of this many seconds, within these bounds in ticks. */
export const WINDOW: f64 = 0.2;
export const SHORTEST_WINDOW: f64 = 6;
export const LONGEST_WINDOW: f64 = 16384;
/** It settles after this many with no drift. A turning point hides a drift for two at most. */
export const WINDOWS: f64 = 3;
/** It drifts if its velocity at a window's end accounts for its move, to within this share. */
export const STEADINESS: f64 = 0.6;

/**
 * Of a solid that others press on, in radii: how far it may stray in a window, how fast it may go in
 * a second, and the least move in a window that counts as a drift.
 */
export const PRESSED_SLACK: f64 = 0.02;
export const PRESSED_SPEED: f64 = 0.5;
export const PRESSED_DRIFT: f64 = 5e-4;
/** The same for a linked particle, in scales. */
export const LINKED_SLACK: f64 = 1e-3;
export const LINKED_SPEED: f64 = 1e-2;
export const LINKED_DRIFT: f64 = 1e-4;
/** The speed under which a particle that is neither has stopped, in scales a second. */
export const LONE_SPEED: f64 = 1e-6;

/** The jitter that rounding keeps up, as a share of a particle's coordinates: 16 roundings. */
export const JITTER: f64 = IS_F32 ? 1.0 / 1048576.0 : 1.0 / 562949953421312.0;

// The map of regions.

/** A region's width, in radii of a typical calm solid. */
export const REGION_RADII: f64 = 10;
/** With no calm solid to go by, the calm particles span this many regions. */
export const DEFAULT_SPAN: f64 = 32;
/** A particle wider than this share of a region counts by its box, and the rest by their centres. */
export const LARGE: f64 = 0.25;
/**
 * A particle that goes this share of a region in a tick is fast. It may be gone before its effect on
 * its neighbours shows, so it makes them start their counts again.
 */
export const FAST: f64 = 0.01;
