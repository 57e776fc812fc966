// The second beat: velocities and positions, from the accelerations.
import { Batch } from '../batch';
import { Integrator } from '../particles/group';
import { integrateExplicit, integrateSemiImplicit } from './euler';
import { integrateVerlet } from './verlet';

/** Only semi-implicit Euler takes a uniform batch. */
export function integrate(batch: Batch, integrator: i32): void {
  if (integrator === Integrator.verlet) integrateVerlet(batch);
  else if (integrator === Integrator.explicit) integrateExplicit(batch);
  else integrateSemiImplicit(batch);
}
