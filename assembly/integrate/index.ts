// The second beat: velocities and positions, from the accelerations.
import { Batch } from '../batch';
import { removeTurning } from '../forces/implicit';
import { Integrator } from '../particles/group';
import { integrateSemiImplicit } from './euler';
import { integrateExplicit, integrateVerlet } from './kick-drift';
import { integrateSteady } from './steady';

/** Only semi-implicit Euler takes a uniform batch. */
export function integrate(batch: Batch, integrator: i32): void {
  if (integrator === Integrator.verlet) integrateVerlet(batch);
  else if (integrator === Integrator.explicit) integrateExplicit(batch);
  else if (batch.steady) integrateSteady(batch);
  else integrateSemiImplicit(batch);
  if (!batch.uniform && batch.hasJacobian) removeTurning(batch);
}
