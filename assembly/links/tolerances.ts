// Every tuned number of the links. All are strains, which are shares of a link's length, or ticks.

/**
 * A link pushes along its direction at the start of the substep while its correction is under this.
 * That makes its sideways stiffness explicit, and so unstable under a correction as long as the link.
 */
export const GENTLE_CORRECTION: f64 = 0.125;
/** From this on it pushes along its predicted direction, which is always stable and loses energy. */
export const VIOLENT_CORRECTION: f64 = 0.25;

// The count of substeps keeps the stretch that no compliance accounts for within these.

/** The mean over the links of a figure. */
export const MEAN_STRETCH: f64 = 0.01;
/** That of any one link. */
export const PEAK_STRETCH: f64 = 0.1;
/** A figure that a heavy mass is stretching is judged by where that will take it, up to this far ahead. */
export const MOST_COASTING_TICKS: f64 = 8;
