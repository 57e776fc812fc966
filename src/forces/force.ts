import { ForceLayout } from '../generated/layout.ts';
import { Handle } from '../handle.ts';
import { groupRecord } from '../particles/columns.ts';
import type { Family } from '../pool.ts';
import { type ForceDefinition, forceRule } from './definition.ts';
import { checkStability, springsBut } from './stability.ts';

/** A force in a world. */
export class Force extends Handle<ForceDefinition> {}

export const forceFamily: Family<ForceDefinition, Force> = {
  name: 'forces',
  layout: ForceLayout,
  rule: forceRule,
  Handle: Force,
  check(pool, force, path, id) {
    if (force.kind !== 'spring' || force.allowUnstable) return;
    const { engine } = pool;
    const springs = [...springsBut(pool, id), force];
    engine.scope.groups.forEach((name, index) => {
      if (force.group && !force.group.includes(name)) return;
      const group = { ...engine.scene.groups[name], mass: groupRecord(engine, index).mass };
      checkStability(pool, springs, name, group, `${path}.stiffness of ${force.stiffness}`);
    });
  },
};
