import type { Rule, Stored } from './rules.ts';

/** Appends numbers to a record's shape data, and notes where in the key's two fields. */
export function storeRun(to: Stored, key: string, numbers: readonly number[]): void {
  to.fields[`${key}Start`] = to.data.length;
  to.fields[`${key}Length`] = numbers.length;
  to.data = (to.data as number[]).concat(numbers);
}

export function loadRun({ fields, data }: Stored, key: string): number[] {
  const start = fields[`${key}Start`];
  return Array.from({ length: fields[`${key}Length`] }, (_, i) => data[start + i]);
}

/** A list kept as one of a record's runs, with `width` numbers for each item. */
export function run<T>(
  { read }: Rule<T[]>,
  width: number,
  flatten: (item: T) => number | number[],
  rebuild: (...numbers: number[]) => T,
): Required<Rule<T[]>> {
  return {
    read,
    store: (to, key, items) => storeRun(to, key, items.flatMap(flatten)),
    load: ({ fields, data }, key) =>
      Array.from({ length: fields[`${key}Length`] / width }, (_, i) => {
        const first = fields[`${key}Start`] + i * width;
        return rebuild(data[first], data[first + 1]);
      }),
  };
}
