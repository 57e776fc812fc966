// The tick's births, and the emitters that it finishes.
import { EventType, report } from '../events';
import { read } from '../math/lanes';
import { entryAt } from '../memory/pool';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { nextLive } from '../particles/ring';
import { triggers } from '../triggers';
import { Emitter, emitters, markOf } from './emitter';
import { isOver, runSchedule, wasOn } from './schedule';
import { answerTriggers } from './sub-emitter';

export function emit(): void {
  for (let e = 0; e < emitters.count; e++) runSchedule(entryAt<Emitter>(emitters, e));
  // What a sub-emitter's own births trigger within this tick goes unanswered, so no chain is endless.
  const triggerCount = triggers.count;
  for (let e = 0; e < emitters.count; e++) {
    const emitter = entryAt<Emitter>(emitters, e);
    if (emitter.trigger && wasOn(emitter)) answerTriggers(emitter, triggerCount);
  }
  for (let e = 0; e < emitters.count; e++) {
    const emitter = entryAt<Emitter>(emitters, e);
    reportIfDone(emitter);
    emitter.fromX = emitter.positionX;
    emitter.fromY = emitter.positionY;
    emitter.fromHeading = emitter.heading;
  }
}

function reportIfDone(emitter: Emitter): void {
  if (!isOver(emitter)) emitter.done = 0;
  else if (!emitter.done && !hasSurvivor(emitter)) {
    emitter.done = 1;
    const event = report(EventType.done);
    event.source = emitter.id;
    event.group = emitter.group;
    event.x = emitter.positionX;
    event.y = emitter.positionY;
  }
}

/** A stopped emitter fills no more slots, so the search never turns back and deaths cost nothing. */
function hasSurvivor(emitter: Emitter): bool {
  const mark = markOf(emitter);
  for (; emitter.reached; emitter.reached &= emitter.reached - 1) {
    if (ctz(emitter.reached) >= world.groupCount) continue;
    const group = groupAt(ctz(emitter.reached));
    let slot = nextLive(group, emitter.witness);
    while (slot < group.capacity && read<u16>(group.origin, slot) !== mark) {
      slot = nextLive(group, slot + 1);
    }
    emitter.witness = slot < group.capacity ? slot : 0;
    if (slot < group.capacity) return true;
  }
  return false;
}
