import { type ForceDefinition, forceRule } from '../definitions/force.ts';
import { checkPoint } from '../definitions/rules/point.ts';
import { ForceLayout } from '../generated/layout.ts';
import type { Family } from '../store/pool.ts';
import { SpringBound } from '../store/stability.ts';
import { hashText } from '../store/state/digest.ts';
import { offsetOf } from '../wasm/record.ts';
import { Handle } from './handle.ts';

const POSITION = offsetOf(ForceLayout, 'positionX');

/** A force in a world. */
export class Force extends Handle<ForceDefinition> {
  /** Tells apart what `world.find` returns. */
  readonly type = 'force';

  /** Sets its position, or a spring's anchor, and allocates nothing. */
  moveTo(x: number, y: number): void {
    const { view, scope } = this.pool.engine;
    const { at } = this.record;
    checkPoint(x, y, scope);
    view.setFloat64(at + POSITION, x + 0, true);
    view.setFloat64(at + POSITION + 8, y + 0, true);
  }
}

/** @internal */
export const forceFamily: Family<ForceDefinition, Force> = {
  name: 'forces',
  layout: ForceLayout,
  rule: forceRule,
  Handle: Force,
  check({ engine }, force, path, id) {
    if (force.kind !== 'spring' || force.allowUnstable) return;
    engine.scope.groups.forEach((name, index) => {
      if (force.group && !force.group.includes(name)) return;
      const bound = new SpringBound(engine, index);
      bound.check(bound.lightest(), `${path}.stiffness`, force.stiffness, force, id);
    });
  },
  written(record, isNew, name) {
    if (isNew) record.stream = hashText(name);
  },
};
