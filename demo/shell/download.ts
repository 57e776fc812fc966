import { element } from './element.ts';

/** Has the browser save bytes as a file. */
export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  element('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}
