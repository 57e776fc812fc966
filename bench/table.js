function format(value = '') {
  if (typeof value !== 'number') return `${value}`;
  if (Number.isInteger(value)) return value.toLocaleString('en');
  return Math.abs(value) >= 100 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);
}

/** Lays out objects as a Markdown table, with a column for every key that any of them has. */
export function formatTable(rows) {
  const keys = [...new Set(rows.flatMap(Object.keys))];
  const lines = [keys, ...rows.map((row) => keys.map((key) => format(row[key])))];
  const widths = keys.map((_, c) => Math.max(...lines.map((line) => line[c].length), 3));
  const rule = widths.map((width, c) => (c ? ':'.padStart(width, '-') : '-'.repeat(width)));
  const pad = (cell, c) => (c ? cell.padStart(widths[c]) : cell.padEnd(widths[c]));
  return lines
    .toSpliced(1, 0, rule)
    .map((line) => `| ${line.map(pad).join(' | ')} |`)
    .join('\n');
}
