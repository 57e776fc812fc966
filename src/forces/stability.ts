import type { Handle } from '../handle.ts';
import { isSolved, type ValidGroup } from '../particles/definition.ts';
import type { Pool } from '../pool.ts';
import type { ForceDefinition, SpringForce } from './definition.ts';

type Forces = Pool<ForceDefinition, Handle<ForceDefinition>>;

/** The springs in the world but the one with this id. */
export function springsBut(pool: Forces, id: number): SpringForce[] {
  return Array.from({ length: pool.count }, (_, index) => index)
    .filter((index) => pool.recordAt(index).id !== id)
    .map((index) => pool.definitionAt(index))
    .filter((force) => force.kind === 'spring');
}

/** Refuses springs that put a group's step at or past 2√(m/Σk), unless they allow it. */
export function checkStability(
  pool: Forces,
  springs: SpringForce[],
  name: string,
  group: ValidGroup,
  path: string,
): void {
  const { dt, substeps } = pool.engine.scene;
  const step = isSolved(group) ? dt / substeps : dt;
  const acting = springs.filter((spring) => spring.group?.includes(name) ?? true);
  const boundOf = (some: SpringForce[]): number =>
    2 * Math.sqrt(group.mass / some.reduce((sum, spring) => sum + spring.stiffness, 0));
  const wary = acting.filter((spring) => !spring.allowUnstable);
  // Where the springs that allow it are too stiff by themselves, the others answer for their own part.
  const waived = step >= boundOf(acting.filter((spring) => spring.allowUnstable));
  const bound = boundOf(waived ? wary : acting);
  if (step < bound) return;
  throw new RangeError(
    `${path} makes groups.${name} unstable: its step of ${step} s must be under 2√(m/Σk) = ${bound} s; lower stiffness or dt, raise mass, or set allowUnstable: true`,
  );
}
