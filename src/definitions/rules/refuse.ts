function show(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (!Array.isArray(value)) {
    return Symbol.toStringTag in value ? `of type ${value[Symbol.toStringTag]}` : 'an object';
  }
  if (value.length > 4) return `a list of ${value.length}`;
  return `[${value.map((item) => (Array.isArray(item) ? '[…]' : show(item))).join(', ')}]`;
}

/** Throws the usual error: `groups.sparks.restitution is 1.5; it must be between 0 and 1`. */
export function refuse(path: string, value: unknown, expected: string): never {
  const Kind = typeof value === 'number' ? RangeError : TypeError;
  throw new Kind(`${path} is ${show(value)}; it must be ${expected}`);
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    }
    row = next;
  }
  return row[b.length];
}

/** Lists the names that would do, and suggests the one that `given` looks like a slip for. */
export function oneOf(names: readonly string[], given: unknown): string {
  let nearest = '';
  if (typeof given === 'string' && given.length < 60) {
    let best = Math.max(3, given.length / 2);
    for (const name of names) {
      if (name.normalize() === given.normalize()) return `"${name}" with its accents encoded alike`;
      const distance = editDistance(given.toLowerCase(), name.toLowerCase());
      if (distance < best) [best, nearest] = [distance, ` (did you mean "${name}"?)`];
    }
  }
  return `one of ${names.join(', ') || 'none, as there are none'}${nearest}`;
}
