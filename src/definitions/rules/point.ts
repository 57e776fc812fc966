import { finite, type Scope } from './rules.ts';

/** Refuses coordinates that are not finite numbers. It is small, so that engines inline it and box nothing. */
export function checkPoint(x: number, y: number, scope: Scope): void {
  const numbers = typeof x === 'number' && typeof y === 'number';
  if (numbers && Math.abs(x) <= scope.largest && Math.abs(y) <= scope.largest) return;
  finite.read(x, 'x', scope);
  finite.read(y, 'y', scope);
}
