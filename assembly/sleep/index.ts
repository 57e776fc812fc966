// Sleep by region. sleep.ts describes the method.
import { world } from '../memory/world';
import { groupAt } from '../particles/group';
import { markBodies, wakeEditedBodies } from './bodies';
import { markMovingColliders, noteMovingWalls } from './colliders';
import { edits, layOutEdits } from './edits';
import { completeFigures, keepFiguresStiff } from './figures';
import { hashForces, layOutReaches } from './forces';
import { markRestless, markUnloaded } from './marks';
import { anyCalm, layOutRegions, openRegions, regions, spread } from './regions';
import { chooseFixed, chooseSimulated } from './roles';
import { sleep } from './sleep';
import { survey } from './survey';

export function layOutSleep(): void {
  let slots = 0;
  for (let g = 0; g < world.groupCount; g++) if (groupAt(g).calm) slots += groupAt(g).capacity;
  sleep.isOn = slots > 0;
  if (!sleep.isOn) return;
  layOutRegions(slots);
  layOutEdits();
  layOutReaches();
}

/** Decides what the solver takes in this tick. Call before the gather. */
export function chooseAwake(): void {
  if (!sleep.isOn) return;
  sleep.sleepingGroups = 0;
  sleep.anyFixed = false;
  noteMovingWalls();
  hashForces();
  const radius = survey();
  wakeEditedBodies();
  if (anyCalm()) {
    openRegions(radius);
    markRestless();
    markBodies();
    markMovingColliders(sleep.calmGroups);
    if (regions.topLevel) markUnloaded();
    spread();
    if (regions.topLevel || sleep.wakefulGroups) {
      chooseSimulated();
      completeFigures();
      keepFiguresStiff();
      chooseFixed();
    } else sleep.sleepingGroups = sleep.calmGroups;
  } else keepFiguresStiff();
  edits.count = 0;
}
