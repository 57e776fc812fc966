// Runs scenes of the gallery at full size: alone for 90 simulated seconds, and then with each control
// at each of its ends. Usage: node scripts/soak-gallery.js [--alone | --ends] [--seconds N] [scene...],
// after `npm run setup`.
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { launch } from '../tests/browser/harness.js';
import { EXPECTATIONS } from '../tests/demo/expectations.js';
import { openScene, serveGallery } from '../tests/demo/site.js';
import { controlsOf, leaveAlone, runAtEnds, settlePile } from '../tests/demo/soak.js';

/** Simulated seconds: with a control at an end, and with the size at its largest. */
const [AT_AN_END, AT_THE_LARGEST] = [4, 1];
/** Past the end of any slider, so that it goes to its last stop. */
const LAST_STOP = 99;

const flag = { type: 'boolean' };
const { values, positionals } = parseArgs({
  options: { alone: flag, ends: flag, seconds: { type: 'string', default: '90' } },
  allowPositionals: true,
});
assert.match(values.seconds, /^[1-9]\d*$/, '--seconds must be a whole number above 0');
const [site, browser] = await Promise.all([serveGallery(), launch('chromium')]);

/** Runs a check in a tab of its own, prints what is wrong, and returns what the check does. */
async function inScene(name, check) {
  const page = await openScene(browser, site, `?scene=${name}`, { width: 1280, height: 800 });
  try {
    const result = await check(page);
    assert.deepEqual(page.errors, []);
    return result;
  } catch (error) {
    console.error(`FAILED ${name}: ${error.message}`);
    process.exitCode = 1;
  } finally {
    await page.close();
  }
}

/** Each control goes back to where it was before the next is tried. */
async function tryEnds(page, name) {
  for (const label of await controlsOf(page)) {
    const control = await page.$(`#controls [aria-label="${label}"]`);
    const reset = await control.evaluateHandle((it) => {
      const [value, chosen] = [it.value, it.querySelector(':checked')];
      return () =>
        chosen?.click() ?? Object.assign(it, { value }).dispatchEvent(new Event('input'));
    });
    for (const end of [0, 1]) {
      const isLargest = end === 1 && label === EXPECTATIONS[name].count;
      await runAtEnds(page, name, { [label]: end }, isLargest ? AT_THE_LARGEST : AT_AN_END);
    }
    await reset.evaluate((undo) => undo());
  }
}

try {
  for (const name of positionals.length ? positionals : Object.keys(EXPECTATIONS)) {
    const start = performance.now();
    if (!values.ends) await inScene(name, (page) => leaveAlone(page, name, Number(values.seconds)));
    if (!values.alone) await inScene(name, (page) => tryEnds(page, name));
    if (!values.alone && name === 'pile')
      await inScene(name, (page) => settlePile(page, LAST_STOP));
    console.log(`${name}: ${((performance.now() - start) / 1000).toFixed(0)} s`);
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
