// A spring is stable only while the step is under 2√(m/Σk), for the lightest particle that it pulls.
import { type ForceLayout, PoolLayout } from '../generated/layout.ts';
import type { Fields } from '../wasm/record.ts';
import { type GroupRecord, groupRecord } from './columns.ts';
import type { Engine } from './engine.ts';

/** A force as its record holds it. */
export type ForceRecord = Fields<typeof ForceLayout>;

/** A spring that is to be added, or put in place of a force that there is. */
export interface SpringEdit {
  readonly stiffness: number;
  readonly replaced: ForceRecord | undefined;
}

/** Totals within this share of the bound are summed afresh. Rounding in such a sum is far less. */
const MARGIN = 1e-9;

/**
 * The bound on one group's step. Running totals of stiffness settle most checks at once. They
 * carry the rounding of past edits, so a close call is settled by a fresh sum, which depends on state alone.
 */
export class SpringBound {
  readonly #engine: Engine;
  readonly #group: GroupRecord;
  readonly #forces: Fields<typeof PoolLayout>;
  /** The summed stiffness of the springs without `allowUnstable`, and of those with it. */
  #checked = 0;
  #waived = 0;
  /** The most that rounding can have put each of the two out by. */
  #checkedError = 0;
  #waivedError = 0;
  /** The mass under test. A field holds it in place, where an argument would be boxed. */
  #mass = 0.5;

  constructor(engine: Engine, index: number) {
    this.#engine = engine;
    this.#group = groupRecord(engine, index);
    this.#forces = engine.record(PoolLayout, engine.core.forces.value);
    engine.afterRestore.push(() => this.#recount());
  }

  /** Counts a force into (1) or out of (−1) the totals, if it is a spring on this group. */
  tally(force: ForceRecord, sign: number): void {
    const stiffness = this.#engine.core.stiffnessOn(this.#group.at, force.at);
    if (!stiffness) return;
    if (force.allowUnstable) {
      this.#waived += sign * stiffness;
      this.#waivedError += Number.EPSILON * Math.abs(this.#waived);
    } else {
      this.#checked += sign * stiffness;
      this.#checkedError += Number.EPSILON * Math.abs(this.#checked);
    }
  }

  /** Refuses a mass that the springs would make unstable. It makes no garbage unless it throws. */
  checkMass(mass: number, path: string): void {
    this.#mass = mass;
    if (!this.#isClearlyStable(undefined)) this.#checkAfresh(path, undefined);
  }

  /** Refuses a spring that would make the group's lightest particle unstable. */
  checkSpring(edit: SpringEdit, path: string): void {
    this.#mass = this.#engine.core.lightestMass(this.#group.at);
    if (edit.replaced) this.tally(edit.replaced, -1);
    const isStable = this.#isClearlyStable(edit);
    if (edit.replaced) this.tally(edit.replaced, 1);
    if (!isStable) this.#checkAfresh(path, edit);
  }

  /** In seconds: the shortest substep, or for free particles the tick. */
  get #step(): number {
    const { dt } = this.#engine.world;
    return this.#group.solved ? dt / this.#engine.substeps.most : dt;
  }

  #isClearlyStable(edit: SpringEdit | undefined): boolean {
    const step = this.#step;
    const most = (4 * this.#mass) / (step * step);
    const checked = this.#checked + this.#checkedError + (edit ? edit.stiffness : 0);
    const isWaived = this.#waived - this.#waivedError > most * (1 + MARGIN);
    const total = isWaived ? checked : checked + this.#waived + this.#waivedError;
    return total < most * (1 - MARGIN);
  }

  #checkAfresh(path: string, edit: SpringEdit | undefined): void {
    this.#recount(edit?.replaced?.at);
    const mass = this.#mass;
    const step = this.#step;
    const checked = this.#checked + (edit ? edit.stiffness : 0);
    // Where the waived springs are too stiff by themselves, the others answer only for their own part.
    const isWaived = step >= 2 * Math.sqrt(mass / this.#waived);
    const bound = 2 * Math.sqrt(mass / (isWaived ? checked : checked + this.#waived));
    if (edit?.replaced) this.tally(edit.replaced, 1);
    if (step < bound) return;
    const group = this.#engine.scope.groups[this.#group.index];
    throw new RangeError(
      `${path} of ${edit ? edit.stiffness : mass} makes groups.${group} unstable: its step of ${step} s must be under 2√(m/Σk) = ${bound} s; lower stiffness or dt, raise mass, or set allowUnstable: true`,
    );
  }

  /** Has the core sum the totals afresh, leaving out the force at this address. */
  #recount(skipped = 0): void {
    const { core } = this.#engine;
    const rounding = this.#forces.count * Number.EPSILON;
    this.#checked = core.sumStiffness(this.#group.at, 0, skipped);
    this.#waived = core.sumStiffness(this.#group.at, 1, skipped);
    this.#checkedError = rounding * this.#checked;
    this.#waivedError = rounding * this.#waived;
  }
}
