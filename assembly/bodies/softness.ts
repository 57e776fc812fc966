// Soft constraints (Catto, "Solver2D", 2024): a spring and a damper for each unit of the constraint's
// own mass, solved implicitly. The impulse is `massScale` times the rigid one that would close the
// error at `biasRate`.
import { solver } from '../solver-arrays';

/** `frequency` is in cycles a substep. The rate is in shares of the error a second. */
export function biasRateOf(frequency: f64, dampingRatio: f64): f64 {
  const angle = 2 * Math.PI * frequency;
  return angle / (2 * dampingRatio + angle) / solver.h;
}

export function massScaleOf(frequency: f64, dampingRatio: f64): f64 {
  const angle = 2 * Math.PI * frequency;
  const stiffness = angle * (2 * dampingRatio + angle);
  return stiffness / (1 + stiffness);
}
