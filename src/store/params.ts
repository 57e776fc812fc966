// Changes a formula's parameter in place. The names are read from the world, so a restore needs no care.
import { loadText, unitAt } from '../definitions/formula/rules.ts';
import { oneOf, refuse } from '../definitions/rules/refuse.ts';
import { finite } from '../definitions/rules/rules.ts';
import type { ShapeData } from './shape-data.ts';

/** A force's record, or a group's. */
type Owner = Record<string, number>;

const SPACE = 32;

/** Carries the value of `setParam`, which thereby stays small enough to inline and boxes no number. */
export const paramValue = new Float64Array(1);

function indexOf(values: Float64Array, owner: Owner, name: string): number {
  const start = owner.dataStart + owner.paramNamesStart;
  let param = 0;
  let matched = 0;
  for (let i = 0, end = 3 * owner.paramNamesLength; i < end && param < owner.paramsLength; i++) {
    const unit = unitAt(values, start, i);
    if (unit !== SPACE) {
      matched =
        matched >= 0 && matched < name.length && unit === name.charCodeAt(matched)
          ? matched + 1
          : -1;
    } else if (matched === name.length) return param;
    else {
      param++;
      matched = 0;
    }
  }
  return -1;
}

/** Gives a parameter the number in `paramValue`, and allocates nothing. */
export function writeParam(shapeData: ShapeData, owner: Owner, path: string, name: string): void {
  const { values, engine } = shapeData;
  const index = typeof name === 'string' ? indexOf(values, owner, name) : -1;
  if (index < 0) {
    const names = loadText({ fields: owner, data: shapeData.of(owner) }, 'paramNames').split(' ');
    refuse(`the parameter of ${path}`, name, oneOf(names.slice(0, -1), name));
  }
  if (!(Math.abs(paramValue[0]) <= engine.scope.largest)) {
    finite.read(paramValue[0], `${path}.params.${name}`, engine.scope);
  }
  values[owner.dataStart + index] = paramValue[0] + 0;
}

export function refuseParam(path: string, name: string, value: unknown): never {
  refuse(`${path}.params.${String(name)}`, value, 'a finite number');
}
