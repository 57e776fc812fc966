// Every tuned number of the rigid bodies. None is a fixed length or speed, so a scene in pixels is
// the same scene as in metres. A body's size is the radius of the largest disc that fits in one of
// its parts, and a pair's is the lesser of its two.

// Collision

/** Shapes that would come this near within the tick get a speculative contact. In sizes. */
export const SPECULATIVE_MARGIN: f64 = 0.05;
/** Shapes this near are touching, and a corner that would catch by less slips past. In sizes. */
export const CONTACT_SLOP: f64 = 0.02;
/** The second shape's face is the reference only if it separates them by this much more. In sizes. */
export const REFERENCE_BIAS: f64 = 1e-3;
/** Two polygons that move further than this in a tick are swept to their time of impact. In sizes. */
export const SWEPT_TRAVEL: f64 = 1;
export const MAX_SWEEP_STEPS: i32 = 24;
/** The halvings that find where a point leaves a circular container. */
export const EXIT_BISECTIONS: i32 = 16;
/** A corner's normal is a ghost if it leans over the next edge by more than this. A sine. */
export const GHOST_SINE: f64 = 1e-3;
/** So is a face's, if it leans this far over a face that another tile hides. */
export const SEAM_SINE: f64 = 0.03;
/** A polygon's corner is straight if the tangent of its turn is under this. */
export const STRAIGHT_TURN: f64 = 1e-9;
/** A face that opposes the motion less than this is slid along, and never slipped past. A sine. */
export const GRAZING_SINE: f64 = 0.1;
/** What a box in the tree has to spare, in sizes. It changes the cost, and no result. */
export const FAT_MARGIN: f64 = 0.5;
/** The disc at the middle of each part, which never enters a collider. In the part's sizes. */
export const CORE_RADIUS: f64 = 0.5;
/** A part is thin if its size is under this share of its body's. */
export const THIN_PART: f64 = 0.25;
/** A fast body is lifted out of colliders at most this many times in a tick. */
export const MAX_LIFTS: i32 = 8;
/** A body that ends a tick further than this from where its velocity pointed has strayed. In sizes of its least part. */
export const STRAY_DISTANCE: f64 = 1;
/** If its path takes it this deep into another body, it goes back to where it had gone this much deeper. In sizes. */
export const CROSSING_DEPTH: f64 = 1;
export const STOPPING_DEPTH: f64 = 0.1;
/** Of two that cross, one goes on if it closes the gap this many times slower, or else is this many times heavier. */
export const STOPPING_RATIO: f64 = 4;
/** A body that is taken back may be in another's way. This many in a row are followed up. */
export const MAX_STRAY_ROUNDS: i32 = 32;
/** A body whirls if it turns by more than this in a tick, in radians. */
export const WHIRL_TURN: f64 = 0.5;
/** A sliver or a point is given this much size, in extents of its body. */
export const LEAST_SIZE: f64 = 0.01;

// Soft constraints. A frequency is in cycles a substep, so more substeps make everything stiffer.

/** A stiffer contact outruns what two passes can solve, and a tall stack then rings. */
export const CONTACT_FREQUENCY: f64 = 0.16;
export const COLLIDER_FREQUENCY: f64 = 0.25;
export const CONTACT_DAMPING_RATIO: f64 = 10;
export const JOINT_FREQUENCY: f64 = 0.25;
export const JOINT_DAMPING_RATIO: f64 = 2;
/** A grab is a spring that a hand can feel. In cycles a tick. */
export const GRAB_FREQUENCY: f64 = 1.0 / 12;
export const GRAB_DAMPING_RATIO: f64 = 0.7;
/** The pull of a grab that is given no limit, in masses times extents a tick squared. */
export const GRAB_ACCELERATION: f64 = 0.5;
/** The fastest that an overlap is pushed out, in sizes a tick. */
export const PUSH_OUT_SPEED: f64 = 0.2;
/** A contact's warm start grows by at most this factor in a substep. */
export const WARM_GROWTH: f64 = 1.5;
/** Two points are solved as a block unless the determinant is under this share of its largest. */
export const LEAST_DETERMINANT: f64 = 1e-3;

// The direct solver: whose contacts it takes

/** None of an island with more bodies than this, or more contacts for each. */
export const MOST_DIRECT_BODIES: i32 = 256;
export const CONTACTS_PER_BODY: i32 = 3;
/** With no more contacts for each body than this, an island is sparse, and cheap to solve. */
export const SPARSE_CONTACTS: f64 = 1.4;
/** A sparse one is taken if it is struck, if its masses differ by this factor, or if it is this slender. 7.84 buckles. */
export const UNEVEN_MASS_RATIO: f64 = 8;
export const SLENDERNESS: f64 = 2;
/** Any other is taken in a tick in which it is struck by this many times the mass of its lightest body. */
export const HEAVY_IMPACT_RATIO: f64 = 16;
/** An island is too dense to factor if a body is left with more neighbours, or if it needs more new blocks. */
export const MOST_NEIGHBOURS: i32 = 16;
export const FILL_PER_BODY: i32 = 6;

// The direct solver: its rows and rounds

/** The softness of a row, as a share of its bodies' inverse mass: a joint's, a contact's, and one's in a loop. */
export const JOINT_GIVE: f64 = 1e-4;
export const CONTACT_GIVE: f64 = 1e-6;
export const LOOP_CONTACT_GIVE: f64 = 1e-3;
/** The share of that softness that is left in an impact, which would lose energy by it. A particle's may have many times their mass. */
export const STRIKE_GIVE: f64 = 1.0 / 128;
/** The quickest swing of a spring that is left undamped, in radians a substep. A change of substep alters a quicker one's energy. */
export const SPRING_SWING: f64 = 0.5;
/** Past this turn in a substep no chord follows a joint's path, and aiming for one would add energy. In radians. */
export const MAX_CHORD_TURN: f64 = 1;
/** A pass ends once no row is wrong by this share of the island's greatest speed, or after so many rounds. */
export const ROUND_TOLERANCE: f64 = 1e-5;
export const MAX_ROUNDS: i32 = 8;
/** Once a substep is relaxed, joints are solved again if contacts have put them out by this share of the same speed. */
export const RELAXED_TOLERANCE: f64 = 0.02;
/** Curves that change more in each round are running away, once that is by this share of the same speed. */
export const RUNAWAY: f64 = 0.02;
/** The most work that biases and curves may do in a substep, as a share of the island's kinetic energy. */
export const CORRECTION_WORK: f64 = 0.05;
/** A contact is being crushed if its impulse is this many times its island's whole momentum. */
export const CRUSH_RATIO: f64 = 8;

// Unloading. A speed is in what gravity adds in a tick.

/** An island with a body of HEAVY_IMPACT_RATIO times its lightest springs back from it no faster than this. */
export const REBOUND_SPEED: f64 = 1;
/** An island is overlapped if its contacts push out by more than this for each body. */
export const OVERLAP_SPEED: f64 = 0.25;
/** In any other island, less work than this in a substep is rounding. In masses times squared speeds. */
export const LEAST_WORK: f64 = 2e-7;

// The projection of joints

/** A joint that is out by less than this, beyond the give of its load, is left to the bias. In extents. */
export const JOINT_SLOP: f64 = 1e-4;
/** So is an island that one step closes, but for this share of its squared error, with no move above this many extents. */
export const LINEAR_REMAINDER: f64 = 1e-4;
export const LINEAR_MOVE: f64 = 0.5;
/** A step must remove this share of the squared error, and turn no body by more than this many radians. */
export const LEAST_PROGRESS: f64 = 1e-3;
export const MAX_PROJECTED_TURN: f64 = 1;
/** A step that fails makes the joints this many times softer for the next, and one that succeeds stiffer. */
export const DAMPING_FACTOR: f64 = 8;
export const MAX_PROJECTION_STEPS: i32 = 32;
/** This share of a spring's misfit that no move can take up becomes tension in each tick. */
export const MISFIT_RECOVERY: f64 = 1.0 / 32;
/** Contacts are this many times stiffer than usual meanwhile, so that it is the joints that give. */
export const PROJECTED_CONTACT_STIFFNESS: f64 = 65536;

// Impacts

/** The most sweeps over the impacts of a substep. Any that are left do not bounce. */
export const MAX_IMPACT_SWEEPS: i32 = 16;
/** With no gravity, a slower approach than this is rounding. In sizes a tick. */
export const LEAST_APPROACH: f64 = 1e-4;

// The count of substeps keeps the give under a lasting load within these.

/** Of any contact, and of the mean one, since a stack's add up. In sizes. */
export const CONTACT_STRAIN: f64 = 0.3;
export const MEAN_CONTACT_STRAIN: f64 = 0.015;
/** Of a joint, in extents of the smaller body. */
export const JOINT_STRAIN: f64 = 0.01;
/** It also keeps within these the quickest swing that a joint's pull allows, and a turn about a pivot. In radians a substep. */
export const JOINT_SWING: f64 = 0.4;
export const JOINT_TURN: f64 = 0.05;

// Sleep

/** A body is calm while no point of it is faster than this, in extents a second. */
export const CALM_SPEED: f64 = 0.02;
/** An island sleeps once all of it has been calm for this long, in seconds, and at least this many ticks. */
export const CALM_SECONDS: f64 = 0.5;
export const LEAST_TICKS_TO_SLEEP: f64 = 16;
