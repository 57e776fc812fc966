// Every tuned number of the fluid. Lengths are in spacings, a spacing being two radii, and times in
// passes or ticks, so a scene in pixels is the same scene as in metres. Density is about 1 at rest.

// Density.

/** Where the kernel ends. Much less, and the particles lock into a square lattice. */
export const SUPPORT: f64 = 2.5;
/**
 * The neighbour list is made once a tick, for where the particles will be at this share of it, and reaches
 * this far. The kernel is under a 10,000th of its peak for the last 0.2 of that, which serves as a skin.
 */
export const LIST_TIME: f64 = 0.4;
export const LIST_RANGE: f64 = 2.3;
/** The sum of the kernel when each particle fills a square spacing. */
export const REST_DENSITY: f64 = 1.0138;
/**
 * Where Ψ ends, and its value on the surface. They fit the sum of W over a row of particles at twice the
 * distance, so that a flat wall takes up no room but its own and the first row has the pressure of its depth.
 */
export const WALL_RANGE: f64 = 1.18;
export const WALL_DENSITY: f64 = 0.68;
/** A disc of this radius has half the Ψ of a flat wall, and then displaces its area. */
export const HALF_CURVATURE: f64 = 0.5;
/** Groups whose densities are not this alike keep this much farther apart, and so do not mix. */
export const ALIKE: f64 = 0.99;
export const UNLIKE_SPACING: f64 = 1.03;

// Pressure.

/** The spring, the dashpot and the push. Each would undo an excess in one pass at about 1. */
export const SPRING: f64 = 2.5;
export const DASHPOT: f64 = 0.33;
export const RELIEF: f64 = 1;
/** Pressure itself stiffens the fluid, so the spring gives way by this many times the squeeze. */
export const SOFTENING: f64 = 4;
/** A particle with fewer neighbours than this is loose, if its density changes by this much in a pass. The edge of a still pool is not. */
export const LOOSE_NEIGHBOURS: f64 = 6.5;
export const LOOSE_RISE: f64 = 0.002;
/** Its spring softens by this many times its net slope squared. In a ring of drops that closes, both ends of each pair move and press. */
export const LOOSE_SOFTENING: f64 = 4;
/** No more than this becomes squeeze in one pass, or an impact too fast to follow would add energy. */
export const SHOCK: f64 = 0.2;
/** Under a steady load, this share of the squeeze is creep. */
export const SQUEEZE_CREEP: f64 = 0.3;
/** The share of the way to that which it goes in a tick, which damps most at about 2 swings a second. */
export const SQUEEZE_CREEP_RATE: f64 = 0.15;
/** Creep recovers as if it were no more than this too great, so a pool that regains volume is not thrown up. A soft spring's is quicker. */
export const FASTEST_RECOVERY: f64 = 0.003;
/** The count of substeps keeps the mean of the squeeze, less its creep, within this. */
export const MEAN_SQUEEZE: f64 = 0.011;
/** The same for the mean weighted by itself, which is how one deep pool among shallow ones shows. */
export const PEAK_SQUEEZE: f64 = 0.04;
/** The same among springs that something light leaves under this share of their stiffness. Much more, and they would collapse. */
export const SOFT_SQUEEZE: f64 = 0.05;
export const SOFT_FIRMNESS: f64 = 0.2;
/** All are up to this many times as much in a rush: once more for each such variance of the moves in a pass. */
export const RUSH_ALLOWANCE: f64 = 2.5;
export const RUSH_VARIANCE: f64 = 0.008;
/** A mean excess of more than this is a crush in a jam. Without one it may be a water hammer, up to `SHOCK`. */
export const CRUSH: f64 = 0.06;
/** Up to this many times the pressure that weight and speed explain is a load, which must be borne. */
export const CRUSH_MARGIN: f64 = 3;
/** In a crush, a pressure under half of that grows by this share in a tick. */
export const CRUSH_RECOVERY: f64 = 0.2;

// Overlap that no motion made, as from a spawn or a teleport.

/** The last pass of a tick pushes. With a mean slack of more than this, all do. */
export const JAM_SLACK: f64 = 0.01;
/** A push from this much slack comes with a shake of this many radii. */
export const SHAKEN: f64 = 0.05;
export const SHAKE: f64 = 0.01;
/** Drops in the air part until each weighs this much in the others' density, where its own weighs 1. */
export const DROP_WEIGHT: f64 = 0.5;
/** Up to twenty neighbours are listed at rest. This many is a crowd, of which only a sample is. */
export const FLUID_CROWD: i32 = 40;

// Viscosity and cohesion.

/** What all fluid has, in square spacings a tick. */
export const LEAST_VISCOSITY: f64 = 0.04;
/** The viscosity that a diffusion step of unit weight gives at rest: Σⱼ |∇W| r² / 16, or the same of |∇W|². */
export const VISCOSITY_PER_SLOPE: f64 = 0.14;
export const VISCOSITY_PER_SQUARED_SLOPE: f64 = 0.035;
/** The most that one such step gives without overshooting, in square spacings, and the most in a pass. */
export const STEP_VISCOSITY: f64 = 0.05;
export const MOST_DIFFUSION_STEPS: f64 = 12;
/** A tick with fewer passes than this may have as many steps in all, so a light load thins no fluid. */
export const DIFFUSION_PASSES: f64 = 6;
/** A step is weaker for a particle denser than this. */
export const DIFFUSION_DENSITY: f64 = 2;
/** In a jam thin fluid takes a step in every pass. Those after the first are this strong, or bunches would swing ever wider. */
export const JAM_DIFFUSION: f64 = 0.5;
/** Cohesion packs a surface closer than the inside, and there a spring of more than this share would overshoot. */
export const COHESIVE_SPRING: f64 = 0.6;
/** The most that cohesion moves a particle in a pass. Pressure could not hold more. */
export const STRONGEST_PULL: f64 = 0.009;
/** More passes in a tick than this allow no more pull. Its squeeze would ask for more passes without end. */
export const PULL_PASSES: f64 = 12;

// Shear.

/** The share that is cancelled. The rest keeps the particles in order, or they would never be still. */
export const SHEAR_CANCELLED: f64 = 0.7;
/** The share of the way to its value that the stress goes in a tick of up to this many passes. More slow it. */
export const SHEAR_RATE: f64 = 0.4;
export const SHEAR_PASSES: f64 = 4;
/** The share of it that spreads to the neighbours. With more, a lattice's finest pattern would change sign. */
export const SHEAR_SPREAD: f64 = 0.66;
/** Σⱼ |∇W|² at rest. */
export const REST_SLOPES: f64 = 0.6;
/** None is cancelled with this much Ψ from corners and curves, where the image is only a guess. */
export const BENT_DENSITY: f64 = 0.1;
/** A wall counts as a curve this far from its ends, or the stress would stir the fluid round a corner. */
export const TIP_RANGE: f64 = 5;

// Boundaries.

/** A boundary counts for a particle that may come this near. It covers Ψ, and any pair across the boundary. */
export const SEARCH_RANGE: f64 = 2.2;
/** The kernel cannot reach across a wall this thick, with a radius kept on each side. */
export const OPAQUE_THICKNESS: f64 = 1.5;
/** A particle nearer than this to a one-way collider is on its way through. */
export const ONE_WAY_STANDOFF: f64 = 0.45;
/** A solid or a body softens the spring of a particle that may come this near, and fully from half a spacing nearer. */
export const YIELDING_RANGE: f64 = 1.4;
/** It may come this much nearer than was foreseen with no change, or every ripple would soften a spring. */
export const YIELDING_SLOP: f64 = 0.2;
/** The share of a body's perimeter that can press on it along one line. */
export const RIM_SHARE: f64 = 0.75;
/** That counts as no less than this. One particle can meet a small body where Ψ is steepest, and turn it too. */
export const LEAST_RIM: f64 = 9;
/** The same for a solid, which pressure does not turn. */
export const LEAST_DISC_RIM: f64 = LEAST_RIM / 2;
/** The share of its radius with which a particle strikes a solid or a body, and within which it may. */
export const HARD_CORE: f64 = 0.35;
export const STRIKE_RANGE: f64 = 0.55;
/** A particle with no more neighbours than this is a drop. */
export const DROP_NEIGHBOURS: f64 = 3.5;
/** The share of that core's overlap with a solid that a pass removes. */
export const OVERLAP_RELIEF: f64 = 0.2;

// Films.

/** A gap of less than this may be dry, or hold rows that lock. */
export const SEAL_GAP: f64 = 3.4;
/** No particle enters a gap of less than this. */
export const DRY_GAP: f64 = 0.75;
/** How many points along a gap are tried. */
export const SEAL_PROBES: i32 = 32;
/** The fastest that a seal parts, in √(pressure / density). */
export const SEEP_SPEED: f64 = 0.07;

/** What is this many times as heavy as the fluid that it could displace surely sinks. */
export const SURELY_SINKS: f64 = 1.04;
/** It is under water if fluid on top of it presses with this share of its weight. */
export const SUNK_SHARE: f64 = 0.05;
/** A lone particle on a floor has the density of rest when a body is this near. Nearer, it props the body. */
export const PROPPING_RANGE: f64 = 0.39;
/** One that is this near is pressed to its hard core, or lies inside. */
export const CAUGHT_RANGE: f64 = 0.2;
