// Births where other particles died or collided. They come at the very end of the tick.

import { selectGroup } from '../free/group-batch';
import { claim, newborn } from '../life/births';
import { fill, write, zero } from '../math/lanes';
import { mix, streamKey } from '../math/random';
import { atan2 } from '../math/trig';
import { pagedAt } from '../memory/pages';
import { entryAt } from '../memory/pool';
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { Trigger, TriggerOn, triggers } from '../triggers';
import { cohort, headings } from './cohort';
import { Emitter, emitters } from './emitter';
import { firstSteps, launch } from './launch';
import { tallyBirths } from './release';

/** How many particles the emitter makes for the tick's trigger at this index. */
function childCount(emitter: Emitter, index: i32): f64 {
  const trigger = pagedAt<Trigger>(triggers, index);
  const heard = trigger.on === emitter.trigger_on && emitter.trigger_group & (1 << trigger.group);
  if (!heard || <f64>trigger.speed < emitter.trigger_minSpeed) return 0;
  const spread = emitter.trigger_countMax - emitter.trigger_countMin;
  if (spread <= 0) return Math.floor(emitter.trigger_countMin);
  const bits = mix(mix(streamKey(emitter.stream), ~(<u64>world.tick)), index);
  return Math.floor(emitter.trigger_countMin + ((spread + 1) * <u32>bits) / 4294967296);
}

/** Answers the first `triggerCount` triggers, with at most a ring's worth of particles. */
export function answerTriggers(emitter: Emitter, triggerCount: i32): void {
  const group = groupAt(emitter.group);
  let births: f64 = 0;
  for (let t = 0; t < triggerCount; t++) births += childCount(emitter, t);
  if (!births) return;
  selectGroup(group);
  const rebounds = emitter.trigger_on === TriggerOn.collision;
  cohort.first = emitter.emitted;
  cohort.start = 1;
  cohort.spacing = cohort.turnRate = 0;
  cohort.turned = rebounds || emitter.heading !== 0;
  let next = 0;
  let children: f64 = 0;
  let heading = emitter.heading;
  for (let left = <i32>Math.min(births, group.capacity); left > 0; left -= cohort.count) {
    const count = claim(group, left, true);
    if (!count) break;
    // The last launch may have added triggers, and so turned the page.
    let parent = pagedAt<Trigger>(triggers, max(0, next - 1));
    for (let i = 0; i < count; i++, children--) {
      while (!children) {
        parent = pagedAt<Trigger>(triggers, next);
        children = childCount(emitter, next++);
        if (children && rebounds) heading = emitter.heading + atan2(parent.normalY, parent.normalX);
      }
      write<Real>(newborn.x, i, parent.x + <Real>emitter.positionX);
      write<Real>(newborn.y, i, parent.y + <Real>emitter.positionY);
      write<Real>(newborn.vx, i, parent.vx);
      write<Real>(newborn.vy, i, parent.vy);
      write<u32>(newborn.color, i, parent.color);
      write<i32>(newborn.tag, i, parent.tag);
      write<Real>(headings, i, <Real>heading);
    }
    fill(firstSteps, count, zero());
    cohort.count = count;
    launch(emitter, group);
    cohort.first += count;
  }
  tallyBirths(emitter, births);
}

/** Starts a tick with no triggers, and learns which are wanted. */
export function watchForTriggers(): void {
  triggers.count = triggers.deaths = triggers.collisions = 0;
  triggers.minSpeed = Infinity;
  for (let e = 0; e < emitters.count; e++) {
    const emitter = entryAt<Emitter>(emitters, e);
    if (!emitter.trigger) continue;
    if (emitter.trigger_on === TriggerOn.death) triggers.deaths |= emitter.trigger_group;
    else {
      triggers.collisions |= emitter.trigger_group;
      triggers.minSpeed = Math.min(triggers.minSpeed, emitter.trigger_minSpeed);
    }
  }
}
