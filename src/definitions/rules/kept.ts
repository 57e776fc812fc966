import type { Rule, Stored } from './rules.ts';

/** In an edit, it stands for a value whose numbers stay where they are: the first of an entry's data. */
export class Kept {
  constructor(readonly numbers: number) {}
}

/**
 * For a value that may be large, so that an edit of another key neither loads nor checks it again.
 * It must be the first that its record stores in shape data, where it takes `size` numbers.
 */
export function keepable<T>(
  rule: Rule<T>,
  size = (from: Stored): number => from.data.length,
): Rule<T | Kept> {
  return {
    read: (value, path, scope) => (value instanceof Kept ? value : rule.read(value, path, scope)),
    store(to, key, value, scope) {
      if (value instanceof Kept) to.kept = value.numbers;
      else rule.store?.(to, key, value, scope);
    },
    load: (from, key, scope) =>
      from.keeps ? new Kept(size(from)) : (rule.load?.(from, key, scope) as T),
  };
}
