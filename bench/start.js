// How soon a small world is ready, in fresh tabs. Usage: node bench/start.js [--json]
import { BROWSERS } from '../tests/browser/harness.js';
import { callInTabs } from './browser.js';
import { printRows, readArguments } from './command.js';
import { median } from './timing.js';

const { values: flags } = readArguments();

const TABS = 5;

const rows = [];
for (const browser of BROWSERS) {
  const tabs = await callInTabs({ browser, main: 'bench/start-page.js', tabs: TABS }, 'timeStarts');
  rows.push({
    browser,
    firstWorldMs: median(tabs.map((times) => times[0])),
    eachLaterWorldMs: median(tabs.flatMap((times) => times.slice(1))),
  });
}
printRows(rows, flags);
