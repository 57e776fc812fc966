import { type ForceDefinition, forceRule } from '../definitions/force.ts';
import { checkPoint } from '../definitions/rules/point.ts';
import { ForceLayout } from '../generated/layout.ts';
import type { Family } from '../store/pool.ts';
import type { ForceRecord, SpringBound } from '../store/stability.ts';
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

/**
 * `springBounds` has one for each group, in order.
 * @internal
 */
export const forceFamily = (
  springBounds: readonly SpringBound[],
): Family<ForceDefinition, Force> => ({
  name: 'forces',
  layout: ForceLayout,
  rule: forceRule,
  Handle: Force,
  check(pool, force, path, id) {
    if (force.kind !== 'spring' || force.allowUnstable) return;
    const replaced = id < 0 ? undefined : (pool.recordAt(pool.indexOf(id)) as ForceRecord);
    pool.engine.scope.groups.forEach((name, g) => {
      if (force.group && !force.group.includes(name)) return;
      springBounds[g].checkSpring({ stiffness: force.stiffness, replaced }, `${path}.stiffness`);
    });
  },
  written(record, isNew, name) {
    if (isNew) record.stream = hashText(name);
  },
  tally(record, sign) {
    for (const bound of springBounds) bound.tally(record as ForceRecord, sign);
  },
});
