import { loadText } from '../definitions/formula/rules.ts';
import { oneOf, refuse } from '../definitions/rules/refuse.ts';
import { finite } from '../definitions/rules/rules.ts';
import type { ShapeData } from './shape-data.ts';

/** Carries a number to a method that is not inlined, which would box it as an argument. */
export const paramValue = new Float64Array(1);

/** Changes the parameters of a force or a group in place. It reads their names again only after an edit or a restore. */
export class ParamWriter {
  readonly #shapeData: ShapeData;
  readonly #path: string;
  readonly #findRecord: () => Record<string, number>;
  /** Where each is in the shape data. */
  #places = new Map<string, number>();
  #revision = -1;

  constructor(shapeData: ShapeData, path: string, findRecord: () => Record<string, number>) {
    this.#shapeData = shapeData;
    this.#path = path;
    this.#findRecord = findRecord;
  }

  /** Small, so that engines inline it and box no number. */
  write(name: string, value: number): void {
    const { values, engine, revision } = this.#shapeData;
    if (this.#revision !== revision) this.#findPlaces();
    const place = this.#places.get(name);
    const isSound = typeof value === 'number' && Math.abs(value) <= engine.live.scope.largest;
    if (place === undefined || !isSound) this.#refuse(name, value);
    else values[place] = value + 0;
  }

  #findPlaces(): void {
    const record = this.#findRecord();
    const text = loadText({ fields: record, data: this.#shapeData.of(record) }, 'paramNames');
    const names = text.split(' ').slice(0, record.paramsLength);
    this.#places = new Map(names.map((name, index) => [name, record.dataStart + index]));
    this.#revision = this.#shapeData.revision;
  }

  #refuse(name: string, value: number): void {
    const names = [...this.#places.keys()];
    if (!names.includes(name)) refuse(`the parameter of ${this.#path}`, name, oneOf(names, name));
    finite.read(value, `${this.#path}.params.${name}`, this.#shapeData.engine.scope);
  }
}
