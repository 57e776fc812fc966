import { refuse } from '../../definitions/rules/refuse.ts';
import { Group } from '../group.ts';
import { AT, fits, questionFor, refuseNumbers } from './question.ts';

/** The impulse in hand: along x, along y, and outward from the centre. */
const impulse = /* @__PURE__ */ new Float64Array(3);

function aimAt(group: Group, x: number, y: number, radius: number): void {
  if (!(group instanceof Group))
    refuse('the target of an impulse', group, 'one of a world’s groups');
  const question = questionFor(group);
  if (!(fits(x, group) && fits(y, group) && fits(radius, group) && radius >= 0)) {
    refuseNumbers('impulse', group, { x, y, radius });
  }
  question[AT.x] = question[AT.toX] = x;
  question[AT.y] = question[AT.toY] = y;
  question[AT.radius] = radius;
}

function strike(group: Group): number {
  const { core, scope } = group.engine;
  const { record, vx, vy, mass } = group;
  const question = questionFor(group);
  const { largest } = scope;
  let count = 0;
  for (
    let slot = core.nextOverlap(record.at, 0);
    slot >= 0;
    slot = core.nextOverlap(record.at, slot + 1)
  ) {
    const dx = group.x[slot] - question[AT.x];
    const dy = group.y[slot] - question[AT.y];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const outward = distance
      ? (impulse[2] * Math.max(0, 1 - distance / question[AT.radius])) / distance
      : 0;
    const weight = mass ? mass[slot] : record.mass;
    const newVx = vx[slot] + (impulse[0] + outward * dx) / weight;
    const newVy = vy[slot] + (impulse[1] + outward * dy) / weight;
    // State holds no NaN and no infinity, whatever the mass.
    if (!(Math.abs(newVx) <= largest && Math.abs(newVy) <= largest)) continue;
    vx[slot] = newVx;
    vy[slot] = newVy;
    count++;
  }
  return count;
}

/**
 * Gives each particle of a group that overlaps a circle the same impulse, in mass × length / s.
 * Returns how many there are.
 */
export function applyImpulse(
  group: Group,
  x: number,
  y: number,
  radius: number,
  impulseX: number,
  impulseY: number,
): number {
  aimAt(group, x, y, radius);
  if (!(fits(impulseX, group) && fits(impulseY, group)))
    refuseNumbers('impulse', group, { impulseX, impulseY });
  impulse[0] = impulseX;
  impulse[1] = impulseY;
  impulse[2] = 0;
  return strike(group);
}

/**
 * Like `applyImpulse`, but away from the centre, and falling in a straight line from `strength`
 * there to 0 at `radius`. A negative strength pulls.
 */
export function explode(
  group: Group,
  x: number,
  y: number,
  radius: number,
  strength: number,
): number {
  aimAt(group, x, y, radius);
  if (!fits(strength, group)) refuseNumbers('impulse', group, { strength });
  impulse[0] = impulse[1] = 0;
  impulse[2] = strength;
  return strike(group);
}
