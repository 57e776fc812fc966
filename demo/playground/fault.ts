import type { SyntaxNode, Tree } from '@lezer/common';

/** An error, and the stretch of the text that it is about. */
export interface Fault {
  message: string;
  from: number;
  to: number;
}

function firstSyntaxError(text: string, tree: Tree): [number, number] {
  const cursor = tree.cursor();
  while (!cursor.type.isError && cursor.next());
  // An error of no length is something missing, so the character before the gap is marked.
  if (cursor.to > cursor.from) return [cursor.from, cursor.to];
  const end = text.slice(0, cursor.from).trimEnd().length;
  return [Math.max(0, end - 1), end];
}

/** Follows the path that begins an engine's message, such as `groups.sparks.drag`, while it can. */
function namedField(text: string, tree: Tree, message: string): [number, number] {
  let value: SyntaxNode | null = tree.topNode.firstChild;
  let place: [number, number] = [value?.from ?? 0, (value?.from ?? 0) + 1];
  let rest = `.${message}`;
  const follows = (name: string) =>
    rest.startsWith(`.${name}`) && /\W/.test(rest[name.length + 1] ?? ' ');
  const nameOf = (key: SyntaxNode): string => JSON.parse(text.slice(key.from, key.to));
  while (value) {
    const keys: SyntaxNode[] = value
      .getChildren('Property')
      .map((one) => one.firstChild as SyntaxNode);
    const key = keys.findLast((one) => follows(nameOf(one)));
    if (!key) break;
    rest = rest.slice(nameOf(key).length + 1);
    value = key.parent?.lastChild as SyntaxNode;
    place = [key.from, value.name === 'Object' ? key.to : value.to];
  }
  return place;
}

export function locate(error: Error, text: string, tree: Tree): Fault {
  const [from, to] =
    error instanceof SyntaxError
      ? firstSyntaxError(text, tree)
      : namedField(text, tree, error.message);
  return { message: error.message, from, to };
}
