import { parser } from '@lezer/javascript';
import { element } from './element.ts';
import { highlight } from './highlight.ts';

const files = import.meta.glob<string>('../{scenes,games,parts}/*.ts', {
  query: '?raw',
  import: 'default',
});
const typescript = parser.configure({ dialect: 'ts' });

/** Appends the very files that are running, given by their paths in demo/. */
export async function showSource(panel: HTMLElement, paths: string[]): Promise<void> {
  for (const path of paths) {
    const code = await files[`../${path}`]();
    const listing = element('pre', { tabIndex: 0 }, highlight(code, typescript.parse(code)));
    panel.append(element('h2', {}, `demo/${path}`), listing);
  }
}
