// The usual changes that a migration makes to a snapshot's tables.
import type { ColumnValues, StoredState, StoredTable } from './format.ts';

export type TableEdit = (tables: StoredState['tables']) => void;

/** The table of this name or, for a pattern such as `groups.*`, each group's table of that kind. */
function matching(tables: StoredState['tables'], pattern: string): [string, StoredTable][] {
  const isMatch = (name: string): boolean =>
    pattern.endsWith('.*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
  return [...tables].filter(([name]) => isMatch(name));
}

/** Forgets tables. One that still exists is then empty. */
export function dropTables(pattern: string): TableEdit {
  return (tables) => {
    for (const [name] of matching(tables, pattern)) tables.delete(name);
  };
}

/** Forgets columns. One that still exists then takes its absent value. */
export function dropColumns(pattern: string, ...names: string[]): TableEdit {
  return (tables) => {
    for (const [, { columns }] of matching(tables, pattern)) {
      for (const name of names) columns.delete(name);
    }
  };
}

/** Renames a column, converts its values, or both. They are replaced, as they view the caller's bytes. */
export function convertColumn(
  pattern: string,
  from: string,
  to: string,
  convert = (values: ColumnValues): ColumnValues => values,
): TableEdit {
  return (tables) => {
    for (const [, { columns }] of matching(tables, pattern)) {
      const values = columns.get(from);
      columns.delete(from);
      if (values) columns.set(to, convert(values));
    }
  };
}
