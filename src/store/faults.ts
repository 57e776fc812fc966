// Tells the user which formula gave a number that no particle can take.
import { ForceLayout, PoolLayout } from '../generated/layout.ts';
import { groupRecord } from './columns.ts';
import type { Engine } from './engine.ts';

/** Returns a function that warns of each formula whose count of faults has left 0. */
export function createFaultReporter(engine: Engine, forcePath: (id: number) => string): () => void {
  const flag: number = engine.core.newFault.value;
  const warned = engine.warnedOfFaults;

  function warn(path: string, faults: number, outcome: string): void {
    if (!faults || warned.has(path)) return;
    warned.add(path);
    console.warn(
      `fourbeat: ${path} gave NaN, infinity or an impossible size by tick ${engine.world.tick}; ${outcome}. See \`faults\`.`,
    );
  }

  function report(): void {
    engine.view.setInt32(flag, 0, true);
    const { base, count } = engine.record(PoolLayout, engine.core.forces.value);
    for (let row = 0; row < count; row++) {
      const { id, faults } = engine.record(ForceLayout, base + row * ForceLayout.size);
      if (faults) warn(`${forcePath(id)}.code`, faults, 'there it does not act');
    }
    engine.scope.groups.forEach((name, index) => {
      for (const key of ['onBirth', 'onTick'] as const) {
        const faults = groupRecord(engine, index)[`${key}Faults`];
        warn(`groups.${name}.${key}`, faults, 'such particles keep their old numbers');
      }
    });
  }

  return () => {
    if (engine.view.getInt32(flag, true)) report();
  };
}
