// Every threshold that decides what a collision does. None is a fixed length or speed, so a scene
// behaves alike in metres and in pixels.
import { IS_F32 } from '../math/lanes';

// Rounding

/** Hundreds of times the error of a sweep, which works in f64. A share of the coordinates' size. */
export const SWEEP_ERROR: f64 = 1.0 / 17592186044416.0;
/** Four times the error of storing a position as a Real, or more. A share of the coordinates' size. */
export const POSITION_ERROR: f64 = IS_F32 ? 1.0 / 4194304.0 : SWEEP_ERROR;
/**
 * A velocity into a touched surface is a hit once one step of it covers the tolerance divided by
 * this. Rounding may swallow such a move, and the velocity would otherwise grow unseen. A ratio.
 */
export const VELOCITY_SENSITIVITY: f64 = 64;
/** The broad phase's margin, which finds a resting particle whose fall rounds to nothing. A share of g · step². */
export const RESTING_MARGIN: f64 = 1.0 / 16;

// Rest

/** A bounce is over once the forces would stop its rise within this time, in ticks. */
export const SETTLING_TICKS: f64 = 1.5;
/** A particle is still on the surface that it slid along while its centre is this near, in radii. */
export const SUPPORT_REACH: f64 = 1.25;
/** Surfaces that face each other more squarely than this make no corner. The sine of their angle. */
export const NARROWEST_WEDGE: f64 = 0.01;
/** Surfaces that face the same way more closely than this are one. The sine of their angle. */
export const FLATTEST_CORNER: f64 = 1e-6;

// The work of one particle in one step

/** It gives up the rest of its move after this many hits. */
export const MAX_HITS: i32 = 64;
/** The same, for hits on one spot with no bounce. */
export const MAX_STALLS: i32 = 8;
/** After this many hits on one spot there is no room for it, and overlaps are left as they are. */
export const CRAMPED_STALLS: i32 = 4;
/** A path is straight in each frame, so a step is cut into legs in which none turns further. In radians. */
export const MAX_LEG_TURN: f64 = 0.125;
export const MAX_LEGS: f64 = 64;

// The SIMD narrow phase, which leaves anything past these to the scalar one

/** The most that hits may lengthen a move, in radii. */
export const LANE_SLACK: f64 = 0.125;
/** The most edges that a step follows. */
export const MAX_RUN_EDGES: i32 = 16;
/** The least cosine between an edge of a run and its nearest edge. A disc takes the joints as mitred. */
export const POINT_RUN_COSINE: f64 = 0.5;
export const DISC_RUN_COSINE: f64 = 0.999;

// The way out of several colliders

/** A disc that overlaps by more than this is buried, so a far narrower crack is no room. In radii. */
export const BURIED_DEPTH: f64 = 0.75;
/** The search begins no nearer than this share of an edge's length. */
export const LEAST_ESCAPE: f64 = 1.0 / 1024;
/** The ratio of each of its rings to the last, and how many it tries. */
export const ESCAPE_GROWTH: f64 = 1.25;
export const ESCAPE_RINGS: i32 = 64;

// One-way colliders

/** A surface faces the solid side if its normal is nearer to it than this, which rules out a box's sides. A cosine. */
export const ONE_WAY_COSINE: f64 = 1e-6;
/** A disc that overlaps by more than this is on its way through. In radii, on top of rounding. */
export const ONE_WAY_SLOP: f64 = 1.0 / 64;

// Crushing

/**
 * A closing wedge that is wider than this drives a particle out, however rough it is, at no more
 * than five times its own speed. A narrower one grips it if friction can. The sine of its angle.
 */
export const WIDEST_GRIP: f64 = 0.2;
/** A crushed disc leaves the collider by this share a tick of its radius, or of half its depth if that is more. */
export const RELEASE_RATE: f64 = 1.0 / 16;
