// Every tuned number of the contacts between particles and bodies.

/** A particle is a candidate if it is this near to a body, in its radii, on top of their travel. */
export const SKIN: f64 = 0.5;
/** Fluid presses on a body from up to this many times as far. */
export const FLUID_REACH: f64 = 2.5;
/** That travel is this many times what their velocities would give in the tick. */
export const TRAVEL_ALLOWANCE: f64 = 1.5;
/** One that a change of velocity takes this much further still, in its radii, searches again. */
export const STRAY: f64 = 1;
/** So does a body that such a change takes this far, in its sizes. */
export const BODY_STRAY: f64 = 0.25;
/**
 * A particle that a collider or another body has pressed into a body is a spring. This is its
 * stiffness, in units of the one that would undo the overlap in a substep.
 */
export const SQUEEZE_STIFFNESS: f64 = 1;
/** That spring parts them no faster than this, in radii a tick. */
export const MAX_RELEASE: f64 = 0.1;
/** It may be compressed by this share of that speed more than their motion explains. */
export const SQUEEZE_SEED: f64 = 0.25;
/** The count of substeps keeps it from giving by more than this, in radii. */
export const SQUEEZE_STRAIN: f64 = 0.4;
/** A particle that is nearer than this as a substep begins has already met the body. In its radii. */
export const LEAST_GAP: f64 = 0.01;
/** What holds a body takes part in the bounce of a particle that has this share of its mass, or more. */
export const STRIKER_MASS: f64 = 1.0 / 32;
/** A linked particle whose centre is this near a body that has links on it does not collide with it. In its radii. */
export const LINK_FILTER_DEPTH: f64 = 0.5;
/** A particle this slow lets a body sleep, after which it can settle on it. In radii a second. */
export const STILL_SPEED: f64 = 0.25;
/** A body and a linked particle may be taken back by amounts that differ by this much. In its radii. */
export const PATH_MISMATCH: f64 = 0.1;
/** A free particle gives up the rest of its move after this many hits on bodies in a tick. */
export const MAX_BODY_HITS: i32 = 4;
/** The centre of mass is moved once it is out by this share of the radius of gyration, squared. */
export const OFF_CENTER: f64 = 1e-10;

// The limit of the pull of links and pins: see pull.ts.

/** The usual limit is the force that moves a body this far in a substep. In its sizes. */
export const LINK_PULL: f64 = 0.005;
export const PIN_PULL: f64 = 0.03;
/** The range of the limit, in times the usual. */
export const LEAST_PULL: f64 = 1.0 / 64;
export const MOST_PULL: f64 = 1e6;
/** What it is multiplied by in a tick, as it rises and at the least. */
export const PULL_GROWTH: f64 = 2;
export const PULL_SHRINKAGE: f64 = 1.0 / 16;
/** It rises at once to this many times the weight of the bodies that the pull may have to move. */
export const PULL_WEIGHTS: f64 = 4;
/** A link that is far from its length, with nothing in the way, returns at a speed that would take this many ticks. */
export const RETURN_TICKS: f64 = 8;
/** A body is jammed while it has less than this share of the speed that is asked of it. */
export const JAM_PROGRESS: f64 = 0.01;
/** With more than this share nothing holds it back, and the limit sets its speed and no force. */
export const FREE_PROGRESS: f64 = 0.5;
/** A jammed body is pulled this far into what stands in its way, and any other no further than that. In sizes. */
export const PULL_STRAIN: f64 = 0.002;
export const MOST_PULL_STRAIN: f64 = 0.03;
/** The pins of a jammed body lead it by no more than this, in sizes. */
export const JAMMED_LEAD: f64 = 0.1;
