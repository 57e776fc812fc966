// When each emitter's particles are born, and when it is done.
import { ROUNDING } from '../constants';
import { EventType, report } from '../events';
import { selectGroup } from '../free';
import { read } from '../math/lanes';
import { entryAt } from '../memory/pool';
import { world } from '../memory/world';
import { claim } from '../particles/births';
import { groupAt, WhenFull } from '../particles/group';
import { nextLive } from '../particles/ring';
import { Emitter, emitters, markOf } from './emitter';
import { launch } from './launch';

export function emit(): void {
  for (let e = 0; e < emitters.count; e++) run(entryAt<Emitter>(emitters, e));
  for (let e = 0; e < emitters.count; e++) noteCompletion(entryAt<Emitter>(emitters, e));
}

/** The births due by an age in ticks, with the fraction of the next. Nothing is summed tick by tick. */
function birthsBy(emitter: Emitter, age: f64): f64 {
  const ticks = Math.min(age, emitter.duration / world.dt) - emitter.epochAge;
  return emitter.epochBirths + Math.max(ticks, 0) * world.dt * emitter.epochRate;
}

function run(emitter: Emitter): void {
  if (emitter.rate !== emitter.epochRate) {
    emitter.epochBirths = birthsBy(emitter, emitter.age);
    emitter.epochAge = emitter.age;
    emitter.epochRate = emitter.rate;
  }
  const before = birthsBy(emitter, emitter.age);
  emitter.age += 1;
  const due = Math.floor(birthsBy(emitter, emitter.age) * (1 + ROUNDING));
  if (due > emitter.emitted) {
    const group = groupAt(emitter.group);
    const perTick = emitter.rate * world.dt;
    const room = <f64>group.capacity;
    let left = <i32>Math.min(due - emitter.emitted, room);
    // Births that later ones of the same tick would overwrite are passed over.
    let next = group.whenFull === WhenFull.drop ? emitter.emitted + 1 : due - <f64>left + 1;
    selectGroup(group);
    while (left > 0) {
      const count = claim(group, left, true);
      if (!count) break;
      launch(emitter, group, count, next, (next - before) / perTick, 1 / perTick);
      next += <f64>count;
      left -= count;
    }
    emitter.emitted = due;
    emitter.witness = 0;
  }
  emitter.fromX = emitter.positionX;
  emitter.fromY = emitter.positionY;
}

function noteCompletion(emitter: Emitter): void {
  if (emitter.age * world.dt * (1 + ROUNDING) < emitter.duration) emitter.done = 0;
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
  const group = groupAt(emitter.group);
  const mark = markOf(emitter);
  let slot = nextLive(group, emitter.witness);
  while (slot < group.capacity && read<u16>(group.origin, slot) !== mark) {
    slot = nextLive(group, slot + 1);
  }
  emitter.witness = slot;
  return slot < group.capacity;
}
