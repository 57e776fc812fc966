// Changes a formula's parameter in place. The names are read from the world, so a restore needs no care.
import { loadText, UNIT } from '../definitions/formula/rules.ts';
import { oneOf, refuse } from '../definitions/rules/refuse.ts';
import { finite } from '../definitions/rules/rules.ts';
import type { ShapeData } from './shape-data.ts';

/** A force's record, or a group's. */
type Owner = Record<string, number>;

const SPACE = 32;

/** Carries the value of `setParam`, which thereby stays small enough to inline and boxes no number. */
export const paramValue = new Float64Array(1);

/**
 * Gives a parameter the number in `paramValue`, and allocates nothing. It is one long function so
 * that engines do not inline it, which would make its callers too large to be inlined themselves.
 */
export function writeParam(shapeData: ShapeData, owner: Owner, path: string, name: string): void {
  const { values, engine } = shapeData;
  const { scope } = engine.live;
  const start = owner.dataStart + owner.paramNamesStart;
  const end = typeof name === 'string' ? 3 * owner.paramNamesLength : 0;
  let index = 0;
  let matched = 0;
  for (let i = 0; i < end && index < owner.paramsLength; i++) {
    const place = i % 3;
    const scale = place === 0 ? 1 : place === 1 ? UNIT : UNIT * UNIT;
    const unit = (Math.floor(values[start + (i - place) / 3] / scale) % UNIT) - 1;
    if (unit !== SPACE) {
      const agrees = matched >= 0 && matched < name.length && unit === name.charCodeAt(matched);
      matched = agrees ? matched + 1 : -1;
    } else if (matched !== name.length) {
      index++;
      matched = 0;
    } else {
      if (!(Math.abs(paramValue[0]) <= scope.largest)) {
        finite.read(paramValue[0], `${path}.params.${name}`, scope);
      }
      values[owner.dataStart + index] = paramValue[0] + 0;
      return;
    }
  }
  const names = loadText({ fields: owner, data: shapeData.of(owner) }, 'paramNames').split(' ');
  refuse(`the parameter of ${path}`, name, oneOf(names.slice(0, -1), name));
}

export function refuseParam(path: string, name: string, value: unknown): never {
  refuse(`${path}.params.${String(name)}`, value, 'a finite number');
}
