// Leaves a scene of the real gallery running, with nothing drawn, and checks what its world does.
import assert from 'node:assert/strict';
import { EXPECTATIONS } from './expectations.js';
import { enter, skip, started } from './site.js';

/** Seconds between two looks at the world. */
const PERIOD = 0.5;
/** The seconds in which a scene must show life, and those that a notice may come before a reset. */
const [LULL, WARNING] = [15, 6];

/** Runs in the page. Sums up each group, and the bodies, at times that are `period` apart. */
async function observe(times, period = 0) {
  function sumUp(each) {
    const sum = { count: 0, broken: 0, speed: 0, moving: 0, squares: 0, newest: -1 };
    const box = [Infinity, -Infinity, Infinity, -Infinity];
    each((id, x, y, vx, vy) => {
      sum.count++;
      if (!Number.isFinite(x + y + vx + vy)) sum.broken++;
      sum.speed = Math.max(sum.speed, Math.sqrt(vx * vx + vy * vy));
      sum.squares += vx * vx + vy * vy;
      if (vx * vx + vy * vy >= 0.05 ** 2) sum.moving++;
      sum.newest = Math.max(sum.newest, id);
      [box[0], box[1]] = [Math.min(box[0], x), Math.max(box[1], x)];
      [box[2], box[3]] = [Math.min(box[2], y), Math.max(box[3], y)];
    });
    return { ...sum, box: sum.count ? box : undefined };
  }
  function look(time) {
    const { world } = globalThis.player.run;
    const parts = {};
    for (const [name, group] of Object.entries(world.groups)) {
      const { alive = [], x, y, vx, vy, lost = 0 } = group;
      const stride = Math.ceil(alive.length / 4096);
      parts[name] = sumUp((add) => {
        for (let i = 0; i < alive.length; i++) {
          if (alive[i]) add(i % stride ? -1 : group.idAt(i), x[i], y[i], vx[i], vy[i]);
        }
      });
      parts[name].broken += lost;
    }
    parts.bodies = sumUp((add) => {
      for (let i = 0; i < world.bodyCount; i++) {
        const { id, x, y, vx, vy } = world.bodyAt(i);
        add(id, x, y, vx, vy);
      }
    });
    const notice = document.getElementById('notice');
    const said = notice.textContent;
    notice.replaceChildren();
    return { time, tick: world.tick, said, parts };
  }
  const looks = [];
  for (const time of times) {
    globalThis.player.skip(period);
    while (document.body.dataset.state === 'starting') await new Promise((go) => setTimeout(go));
    looks.push(look(time));
  }
  return looks;
}

/** What holds under any settings: all is finite, nothing escapes, and no reset goes unexplained. */
function checkSound(looks, { box, loose = [], kept = [], aboveOnly, stops }, where) {
  for (const [i, { time, tick, parts }] of looks.entries()) {
    const before = looks[Math.max(0, i - 1)];
    const isExplained = looks.some((it) => it.said && it.time <= time && it.time > time - WARNING);
    const at = `${where}, at ${time} s`;
    assert(
      i === 0 || stops || tick > before.tick || isExplained,
      `${at}: it stopped or went back unsaid`,
    );
    for (const [name, { count, broken, box: span }] of Object.entries(parts)) {
      assert.equal(broken, 0, `${at}: some of ${name} is not finite`);
      if (kept.includes(name) && before.parts[name].count)
        assert.equal(count, before.parts[name].count, `${at}: ${name} has lost particles`);
      // What has been let out below a floor may go where it likes.
      if (!span || loose.includes(name) || span[2] < aboveOnly) continue;
      const isInside = span.every((edge, k) => (k % 2 ? edge <= box[k] : edge >= box[k]));
      assert(isInside, `${at}: ${name} spans ${span.map((n) => n.toFixed(3))}, outside ${box}`);
    }
  }
}

/** What holds when it is left alone: it keeps moving, keeps coming, and explains itself. */
function checkLively(looks, { speed, renews: [part, within] = [], says: [words, by] = [] }, where) {
  const most = (some, key) =>
    Math.max(...some.flatMap(({ parts }) => Object.values(parts).map((part) => part[key])));
  for (let from = 1; from + LULL / PERIOD <= looks.length; from += LULL / PERIOD) {
    const fastest = most(looks.slice(from, from + LULL / PERIOD), 'speed');
    assert(fastest >= speed, `${where}: from ${looks[from].time} s nothing goes over ${fastest}`);
  }
  for (let i = 0; part && i + within / PERIOD < looks.length; i++) {
    const later = looks.slice(i + 1, i + 1 + within / PERIOD);
    const isNew = later.some((it) => it.parts[part].newest > looks[i].parts[part].newest);
    assert(isNew, `${where}: no new ${part} come for ${within} s from ${looks[i].time} s`);
  }
  const notices = looks.map(({ said }) => said).join('\n');
  if (looks.at(-1).time >= by) assert.match(notices, words, `${where} never said ${words}`);
}

/** Looks at the world now and after every period. It goes in stretches, since Puppeteer gives up on a long call. */
export async function watch(page, seconds) {
  const looks = await page.evaluate(observe, [0]);
  const times = Array.from({ length: seconds / PERIOD }, (_, i) => (i + 1) * PERIOD);
  while (times.length) looks.push(...(await page.evaluate(observe, times.splice(0, 10), PERIOD)));
  return looks;
}

/** The label of each slider and choice in the scene's panel. */
export const controlsOf = (page) =>
  page.$$eval('#controls :is([type=range], [role=radiogroup])', (all) =>
    all.map((control) => control.ariaLabel),
  );

/** Puts controls at an end, by label: 0 is the lowest or first, 1 the other. Then it restarts. */
export async function setEnds(page, ends) {
  await page.evaluate((ends) => {
    for (const [label, end] of Object.entries(ends)) {
      const control = document.querySelector(`#controls [aria-label="${label}"]`);
      if (control.type !== 'range') [...control.querySelectorAll('input')].at(-end).click();
      else {
        control.value = end ? control.max : control.min;
        control.dispatchEvent(new Event('input'));
      }
    }
    if (document.body.dataset.state !== 'starting') globalThis.player.restart();
  }, ends);
  await started(page);
}

export async function leaveAlone(page, name, seconds) {
  const looks = await watch(page, seconds);
  checkSound(looks, EXPECTATIONS[name], name);
  checkLively(looks, EXPECTATIONS[name], name);
}

export async function runAtEnds(page, name, ends, seconds) {
  await setEnds(page, ends);
  checkSound(await watch(page, seconds), EXPECTATIONS[name], `${name} at ${JSON.stringify(ends)}`);
}

/** A seeded end for each control, and the opposite ends. Together they have every end. */
export function cornersOf(labels, seed) {
  const endOf = (i) => Math.imul(seed + 1, 0x9e3779b1) >>> (i + 8);
  return [0, 1].map((flip) =>
    Object.fromEntries(labels.map((label, i) => [label, (endOf(i) ^ flip) & 1])),
  );
}

/** Gives the pile the most gravity and the size at one of its stops, and lets go of the spoon. */
export async function settlePile(page, stop) {
  await enter(page, 'Gravity', 20);
  await enter(page, 'Discs', stop);
  await started(page);
  await page.mouse.move(480, 120);
  await skip(page, 0.5);
  await page.mouse.move(0, 0);
  const { count, speed, moving, squares, box } = (await watch(page, 7)).at(-1).parts.discs;
  const spoon = await page.evaluate(() => globalThis.player.run.world.colliders.spoon.y);
  assert(spoon > 4.5, `the spoon has dived to ${spoon} m`);
  assert(moving <= count / 10_000, `${moving} discs still move at 0.05 m/s or more`);
  // Among 10,000, one that nothing holds may be dropping within its cage: at this gravity, a
  // hundredth of a radius gives 0.08 m/s. So the fastest may have fallen a tenth of one.
  const rms = Math.sqrt(squares / count);
  assert(rms < 0.005, `the pile still moves at ${rms} m/s`);
  const fall = speed ** 2 / (2 * 20);
  assert(fall < 0.1 * Math.sqrt(9.8 / count), `a disc still moves at ${speed} m/s`);
  // The discs' area, over the tub's 9 m and a packing of 0.84, is 2.6 m.
  assert(box[3] > 2.3 && box[3] < 3, `the pile is ${box[3]} m deep`);
}
