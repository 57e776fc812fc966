import type { Rule } from './rules.ts';

/** A field that may be left out, where no value can stand for that. The key's own field says which. */
export function given<T>(rule: Rule<T>): Rule<T | undefined> {
  return {
    read: (value, path, scope) => (value === undefined ? value : rule.read(value, path, scope)),
    store(to, key, value, scope) {
      to.fields[key] = Number(value !== undefined);
      if (value !== undefined) rule.store?.(to, key, value, scope);
    },
    load: (from, key, scope) => (from.fields[key] ? rule.load?.(from, key, scope) : undefined),
  };
}
