import { finite, type Scope } from './rules.ts';

/**
 * Refuses coordinates that are not finite numbers, under the names that the caller's arguments have.
 * It is small, so that engines inline it and box nothing.
 */
export function checkPoint(x: number, y: number, scope: Scope, nameX = 'x', nameY = 'y'): void {
  const numbers = typeof x === 'number' && typeof y === 'number';
  if (numbers && Math.abs(x) <= scope.largest && Math.abs(y) <= scope.largest) return;
  finite.read(x, nameX, scope);
  finite.read(y, nameY, scope);
}
