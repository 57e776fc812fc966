import type { Tree } from '@lezer/common';
import { classHighlighter, highlightCode } from '@lezer/highlight';
import { element } from './element.ts';

/** A stretch of parsed code as coloured spans. The code stays text. */
export function highlight(code: string, tree: Tree, from = 0, to = code.length): DocumentFragment {
  const spans = document.createDocumentFragment();
  const put = (text: string, className = '') =>
    spans.append(className ? element('span', { className }, text) : text);
  highlightCode(code, tree, classHighlighter, put, () => put('\n'), from, to);
  return spans;
}
