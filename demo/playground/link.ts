// The text travels in the address's fragment, which no server sees or limits.
const KEY = 'json';

/** The text that the address holds, if any. */
export const sharedText = (): string | null => new URLSearchParams(location.hash.slice(1)).get(KEY);

/** Puts the text in the address, and returns the address. */
export function share(text: string): string {
  history.replaceState(null, '', `#${new URLSearchParams({ [KEY]: text })}`);
  return location.href;
}
