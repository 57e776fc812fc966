// Every tuned number of the contacts between particles and bodies.

/** A particle is a candidate if it is this near to a body, in its radii, on top of their travel. */
export const SKIN: f64 = 0.5;
/** Fluid presses on a body from up to this many times as far. */
export const FLUID_REACH: f64 = 2.5;
/** That travel is this many times what their velocities would give in the tick. */
export const TRAVEL_ALLOWANCE: f64 = 1.5;
/**
 * A particle that a collider or another body has pressed into a body is a spring. This is its
 * stiffness, in units of the one that would undo the overlap in a substep.
 */
export const SQUEEZE_STIFFNESS: f64 = 1;
/** That spring parts them no faster than this, in radii a tick. */
export const MAX_RELEASE: f64 = 0.1;
/** The count of substeps keeps it from giving by more than this, in radii. */
export const SQUEEZE_STRAIN: f64 = 0.4;
/** A particle that is nearer than this as a substep begins has already met the body. In its radii. */
export const LEAST_GAP: f64 = 0.01;
/** A linked particle whose centre is this near a body that has links on it is a knot, and passes. In its radii. */
export const KNOT_DEPTH: f64 = 0.5;
/** A particle this slow lets a body sleep, after which it can settle on it. In radii a second. */
export const STILL_SPEED: f64 = 0.25;
/** A free particle gives up the rest of its move after this many hits on bodies in a tick. */
export const MAX_BODY_HITS: i32 = 4;
/** The centre of mass is moved once it is out by this share of the radius of gyration, squared. */
export const OFF_CENTER: f64 = 1e-10;
