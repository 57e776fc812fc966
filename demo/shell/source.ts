import { parser } from '@lezer/javascript';
import { element } from './element.ts';
import { highlight } from './highlight.ts';

const files = import.meta.glob<string>('../{scenes,games,parts}/*.ts', {
  query: '?raw',
  import: 'default',
});
const typescript = parser.configure({ dialect: 'ts' });

async function listingOf(path: string): Promise<HTMLElement[]> {
  const code = await files[`../${path}`]();
  const listing = element('pre', { tabIndex: 0 }, highlight(code, typescript.parse(code)));
  return [element('h2', {}, `demo/${path}`), listing];
}

/** Appends the very files that are running, given by their paths in demo/, all at once. */
export async function showSource(panel: HTMLElement, paths: string[]): Promise<void> {
  panel.append(...(await Promise.all(paths.map(listingOf))).flat());
}
