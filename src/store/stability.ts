// A spring is stable only while the step is under 2√(m/Σk), for the lightest particle that it pulls.

import type { SpringForce } from '../definitions/force.ts';
import { ForceKind, ForceLayout, PoolLayout } from '../generated/layout.ts';
import type { Fields } from '../wasm/record.ts';
import { type GroupRecord, groupRecord } from './columns.ts';
import type { Engine } from './engine.ts';

/** The bound on one group's step. */
export class SpringBound {
  readonly #engine: Engine;
  readonly #group: GroupRecord;
  readonly #forces: Fields<typeof PoolLayout>;
  readonly #force: Fields<typeof ForceLayout>;
  #mass = 0.5;

  constructor(engine: Engine, index: number) {
    this.#engine = engine;
    this.#group = groupRecord(engine, index);
    this.#forces = engine.record(PoolLayout, engine.core.forces.value);
    this.#force = engine.record(ForceLayout, 0);
  }

  /** The least mass that the group has, or that one of its particles or emitters has. */
  lightest(): number {
    return this.#engine.core.lightestMass(this.#group.at);
  }

  /**
   * Refuses a mass that the springs would shake apart, with `spring` in place of the force `id`.
   * `path` and `value` name what is to blame. It makes no garbage unless it throws.
   */
  check(mass: number, path: string, value?: number, spring?: SpringForce, id = -1): void {
    // A field holds the number in place, where an argument to a long function would be boxed.
    this.#mass = mass;
    this.#check(path, value, spring, id);
  }

  #check(
    path: string,
    value: number | undefined,
    spring: SpringForce | undefined,
    id: number,
  ): void {
    const mass = this.#mass;
    const { scene, scope } = this.#engine;
    const { index, solved } = this.#group;
    const { base, count } = this.#forces;
    const force = this.#force;
    let wary = spring?.stiffness ?? 0;
    let allowing = 0;
    for (let f = 0; f < count; f++) {
      force.at = base + f * ForceLayout.size;
      if (force.kind !== ForceKind.spring || force.id === id || !((force.group >> index) & 1))
        continue;
      if (force.allowUnstable) allowing += force.stiffness;
      else wary += force.stiffness;
    }
    const step = solved ? scene.dt / this.#engine.substeps.least : scene.dt;
    // Where the springs that allow it are too stiff by themselves, the others answer for their own part.
    const waived = step >= 2 * Math.sqrt(mass / allowing);
    const bound = 2 * Math.sqrt(mass / (waived ? wary : wary + allowing));
    if (step < bound) return;
    throw new RangeError(
      `${path} of ${value ?? mass} makes groups.${scope.groups[index]} unstable: its step of ${step} s must be under 2√(m/Σk) = ${bound} s; lower stiffness or dt, raise mass, or set allowUnstable: true`,
    );
  }
}
