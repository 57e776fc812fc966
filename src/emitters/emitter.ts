import { EmitterLayout } from '../generated/layout.ts';
import { Handle } from '../handle.ts';
import { type Family, hashText } from '../pool.ts';
import { type EmitterDefinition, emitterRule } from './definition.ts';

/** An emitter in a world. */
export class Emitter extends Handle<EmitterDefinition> {
  /** Births so far. */
  get emitted(): number {
    return this.record.emitted;
  }

  /** Whether its duration has passed and its last particle has died. */
  get done(): boolean {
    return this.record.done === 1;
  }
}

export const emitterFamily: Family<EmitterDefinition, Emitter> = {
  name: 'emitters',
  layout: EmitterLayout,
  rule: emitterRule,
  Handle: Emitter,
  written(record, isNew, name) {
    if (!isNew) return;
    record.stream = hashText(name);
    record.fromX = record.positionX;
    record.fromY = record.positionY;
  },
  checkIncoming(entries, engine) {
    const known = Array.from(entries.column('group')).every((g) => g < engine.scope.groups.length);
    return known ? undefined : 'an emitter has no group';
  },
};
