// Every tuned number of the links. Each is a share of a link's length, unless it says otherwise.

/**
 * A link pushes along its direction at the start of the substep while its correction is under this.
 * That makes its sideways stiffness explicit, and so unstable under a correction as long as the link.
 */
export const GENTLE_CORRECTION: f64 = 0.125;
/** From this on it pushes along its predicted direction, which is always stable and loses energy. */
export const VIOLENT_CORRECTION: f64 = 0.25;

// The count of substeps keeps the stretch that no compliance accounts for within these.

/** The mean over the links of a figure. */
export const MEAN_STRETCH: f64 = 0.0125;
/** What a heavy mass would make that in a smooth swing. The chain's whipping comes on top. */
export const SWING_STRETCH: f64 = 0.005;
/** That of any one link. */
export const PEAK_STRETCH: f64 = 0.1;
/** A figure bears a heavy mass once it has stretched by this share of what the mass may stretch it. */
export const TAUT: f64 = 1.0 / 16;

/** The share of its creep that a link gives back in a tick, and the creep that is too little to keep. */
export const CREEP_RECOVERY: f64 = 1.0 / 32;
export const LEAST_CREEP: f64 = 1e-5;
/** Where forces act, it keeps this share of that rate under any load. */
export const FORCED_RECOVERY: f64 = 1.0 / 6;

/** A jump of less than this, or than this share of a radius, is solved as any other error. */
export const LEAST_JUMP: f64 = 0.005;
/** Passes of projection in a tick, and the stretch that they may give a link with no load. */
export const PROJECTION_PASSES: i32 = 64;
export const PROJECTED_STRETCH: f64 = 2 * MEAN_STRETCH;
