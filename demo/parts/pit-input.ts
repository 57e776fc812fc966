import { CHARGE, type Pit, ROUND, WINS } from '../games/pit.ts';
import type { Pointer } from '../shell/pointer.ts';
import type { Stage } from '../shell/stage.ts';

/** The pointer as the pit's three integers: 0 away, 1 over or 2 pressed, then x and y in millimetres. */
function inputOf({ active, down, x, y }: Pointer): number[] {
  if (!active) return [0, 0, 0];
  return [down ? 2 : 1, Math.round(1000 * x), Math.round(1000 * y)];
}

/** Plays a tick of the pit with the visitor in one seat, and explains what the rules did. */
export function playPit<Result>(
  { pointer, say }: Stage,
  world: Pit,
  seat: number,
  step: (input: number[]) => Result,
): Result {
  const { user, tick } = world;
  if (pointer.pressed && user[CHARGE + seat] < 1) say('Your blast is still charging');
  const result = step(inputOf(pointer));
  if (world.tick === tick + 1 && world.tick % ROUND === 0) {
    const score = `${user[WINS + seat]} to ${user[WINS + 1 - seat]}`;
    say(`The round is over, and the paint is wiped. Your score is ${score}.`);
  }
  return result;
}
