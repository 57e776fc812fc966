// How soon a small world is ready, in fresh tabs. Usage: node bench/start.js [--json]
import { BROWSERS } from '../tests/browser/harness.js';
import { callInTabs } from './browser.js';
import { formatTable } from './table.js';
import { median } from './timing.js';

const TABS = 5;

const rows = [];
for (const browser of BROWSERS) {
  const tabs = await callInTabs(browser, 'bench/start-page.js', TABS, 'timeStarts');
  rows.push({
    browser,
    firstWorldMs: median(tabs.map((times) => times[0])),
    eachLaterWorldMs: median(tabs.flatMap((times) => times.slice(1))),
  });
}
console.log(process.argv.includes('--json') ? JSON.stringify(rows) : formatTable(rows));
