// Every tuned number of the fluid. Lengths are in spacings, a spacing being two radii, and times in
// passes or ticks, so a scene in pixels is the same scene as in metres. Densities are 1 at rest.
import { user } from '../lay-out';

export const SUPPORT: f64 = 2.5;
export let REST_DENSITY: f64 = 1.013;
export let EDGE_LACK: f64 = 0.08;
export let EDGE_TILT: f64 = 0.15;
export let WALL_RANGE: f64 = 1.4;
export let WALL_DENSITY: f64 = 1;
export let SPRING: f64 = 2.2;
export let DASHPOT: f64 = 0.25;
export let RELIEF: f64 = 1;
export let SQUEEZE_CREEP: f64 = 0.15;
export let SQUEEZE_CREEP_RATE: f64 = 0.25;
export let LEAST_VISCOSITY: f64 = 0.04;
export let MEAN_SQUEEZE: f64 = 0.016;
export let PEAK_SQUEEZE: f64 = 0.035;
export let HALF_CURVATURE: f64 = 0.5;
export let ALOOF: f64 = 1.03;
export let SHEAR_CANCELLED: f64 = 0.8;
export let K17: f64 = 0;
export let K18: f64 = 0;
export let K19: f64 = 0;
function knob(k: i32, v: f64): f64 { const u = k < user.capacity ? load<f64>(user.base + 8 * k) : 0; return u ? u : v; }
export function tune(): void {
  REST_DENSITY = knob(1, REST_DENSITY); EDGE_LACK = knob(2, EDGE_LACK); EDGE_TILT = knob(3, EDGE_TILT);
  WALL_RANGE = knob(4, WALL_RANGE); WALL_DENSITY = knob(5, WALL_DENSITY); SPRING = knob(6, SPRING); DASHPOT = knob(7, DASHPOT);
  RELIEF = knob(8, RELIEF); SQUEEZE_CREEP = knob(9, SQUEEZE_CREEP); SQUEEZE_CREEP_RATE = knob(10, SQUEEZE_CREEP_RATE); LEAST_VISCOSITY = knob(11, LEAST_VISCOSITY);
  MEAN_SQUEEZE = knob(12, MEAN_SQUEEZE); PEAK_SQUEEZE = knob(13, PEAK_SQUEEZE); HALF_CURVATURE = knob(14, HALF_CURVATURE); ALOOF = knob(15, ALOOF);
  SHEAR_CANCELLED = knob(16, SHEAR_CANCELLED); K17 = knob(17, K17); K18 = knob(18, K18); K19 = knob(19, K19);
}
export const FASTEST_RECOVERY: f64 = 0.003;
export const HARD_CORE: f64 = 0.7;
export const STRIKE_RANGE: f64 = 0.8;
export const RIM_SHARE: f64 = 0.75;
export const ALIKE: f64 = 0.99;
export const SHOCK: f64 = 0.2;
export const JAM_SLACK: f64 = 0.01;
export const SHAKEN: f64 = 0.05;
export const SHAKE: f64 = 0.01;
export const FLUID_CROWD: i32 = 40;
export const FLUID_ROOMY: f64 = 0.55;
export const HEAP: f64 = 2.5;
export const RUB_VISCOSITY: f64 = 0.05;
export const MOST_RUBS: f64 = 8;
export const STRONGEST_PULL: f64 = 0.012;
export const LIST_TIME: f64 = 0.4;
export const SEARCH_RANGE: f64 = 1.9;
export const OPAQUE_THICKNESS: f64 = 1.5;
export const ONE_WAY_STANDOFF: f64 = 0.45;
export const OVERLAP_RELIEF: f64 = 0.2;
