// No length here has a unit. Each is a share of the size of the coordinates concerned.
import { IS_F32 } from '../math/lanes';

/** Hundreds of times the error of the sweeps, which work in f64. */
export const FINE: f64 = 1.0 / 17592186044416.0;
/** Four times the error of rounding a position to a Real, or more. */
export const COARSE: f64 = IS_F32 ? 1.0 / 4194304.0 : FINE;
/** A velocity into a surface counts once a step of it would go this many times less than the tolerance. */
export const URGENCY: f64 = 64;
