import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createLoop } from '../../src/loop.ts';

const dt = 1 / 60;

function countingLoop({ step, ...options } = {}) {
  const seen = { ticks: 0, alphas: [] };
  const loop = createLoop({
    dt,
    step() {
      if (step?.(seen.ticks) === false) return false;
      seen.ticks++;
    },
    render: (alpha) => seen.alphas.push(alpha),
    ...options,
  });
  return { loop, seen };
}

/** A display and a clock that move only when the test moves them. */
function fakeDisplay() {
  const display = { now: 5000, pending: new Map() };
  let next = 1;
  vi.stubGlobal('requestAnimationFrame', (callback) => {
    display.pending.set(next, callback);
    return next++;
  });
  vi.stubGlobal('cancelAnimationFrame', (id) => display.pending.delete(id));
  vi.stubGlobal('performance', { now: () => display.now });
  display.frame = (ms) => {
    display.now += ms;
    const callbacks = [...display.pending.values()];
    display.pending.clear();
    for (const callback of callbacks) callback(display.now);
  };
  return display;
}

afterEach(() => vi.unstubAllGlobals());

describe('advance', () => {
  test('a frame of 3.4 dt runs three ticks and leaves alpha at 0.4', () => {
    const { loop, seen } = countingLoop();
    expect(loop.advance(3.4 * dt)).toBe(3);
    expect(loop.alpha).toBeCloseTo(0.4, 12);
    expect(seen).toEqual({ ticks: 3, alphas: [loop.alpha] });
  });

  test('step gets no arguments', () => {
    const step = vi.fn();
    createLoop({ dt, step }).advance(dt);
    expect(step.mock.calls).toEqual([[]]);
  });

  test.each([30, 60, 120, 144, 240])('ten seconds at %i Hz are 600 ticks', (rate) => {
    const { loop, seen } = countingLoop();
    for (let i = 0; i < 10 * rate; i++) loop.advance(1 / rate);
    expect(seen.ticks).toBe(600);
  });

  test.each([1 / 60, 1 / 144, 0.01, 0.1, 1 / 3])('frames of dt = %f run one tick each', (dt) => {
    const exact = createLoop({ dt, step() {} });
    const subtracted = createLoop({ dt, step() {} });
    let others = 0;
    for (let i = 0; i < 3600 / dt; i++) {
      if (exact.advance(dt) !== 1 || subtracted.advance((i + 1) * dt - i * dt) !== 1) others++;
    }
    expect(others).toBe(0);
  });

  test.each([600, 1e9])('of a %d s frame, 250 ms run and the rest is reported', (seconds) => {
    const { loop } = countingLoop();
    expect(loop.advance(seconds)).toBe(15);
    expect(loop.dropped).toBe(seconds - 0.25);
    expect(loop.advance(dt)).toBe(1);
  });

  test('a tick longer than maxFrame still runs', () => {
    expect(createLoop({ dt: 1, step() {} }).advance(5)).toBe(1);
  });

  test.each([0, -1])('a frame of %d seconds runs no tick and leaves alpha', (seconds) => {
    const { loop, seen } = countingLoop();
    loop.advance(0.5 * dt);
    expect(loop.advance(seconds)).toBe(0);
    expect(seen.alphas).toEqual([0.5, 0.5]);
    expect(loop.dropped).toBe(0);
  });

  test.each([Number.NaN, Infinity, '1', undefined])('a frame of %s is refused', (seconds) => {
    const { loop } = countingLoop();
    expect(() => loop.advance(seconds)).toThrow(/seconds is .*; it must be a finite number/);
    expect(loop.advance(dt)).toBe(1);
  });

  test('while step declines, time is dropped and the picture holds still', () => {
    const { loop, seen } = countingLoop({ step: (ticks) => ticks < 2 });
    loop.advance(0.25 * dt);
    expect(loop.advance(4.5 * dt)).toBe(2);
    expect(loop.advance(1.3 * dt)).toBe(0);
    expect(seen.alphas).toEqual([0.25, 0.25, 0.25]);
    expect(loop.dropped).toBeCloseTo(3.8 * dt, 12);
  });

  test('every second is ticked, dropped or left in alpha', () => {
    const frames = fc.array(fc.tuple(fc.double({ min: 0, max: 1, noNaN: true }), fc.nat(20)));
    fc.assert(
      fc.property(frames, (frames) => {
        let allowed = 0;
        let total = 0;
        const { loop, seen } = countingLoop({ step: () => allowed-- > 0 });
        for (const [seconds, ticks] of frames) {
          allowed = ticks;
          total += seconds;
          loop.advance(seconds);
        }
        expect(seen.alphas.every((alpha) => alpha >= 0 && alpha < 1)).toBe(true);
        expect((seen.ticks + loop.alpha) * dt + loop.dropped).toBeCloseTo(total, 6);
      }),
      { seed: 1 },
    );
  });

  test('a paused loop draws, owes nothing, and steps on request', () => {
    const { loop, seen } = countingLoop();
    loop.advance(0.5 * dt);
    loop.paused = true;
    expect(loop.advance(10)).toBe(0);
    expect(loop.stepOnce()).toBe(1);
    loop.paused = false;
    expect(loop.advance(dt)).toBe(1);
    expect(seen).toEqual({ ticks: 2, alphas: [0.5, 0.5, 0.5, 0.5] });
    expect(loop.dropped).toBe(0);
  });

  test('pausing inside a step ends the ticks of that frame', () => {
    const { loop } = countingLoop({ step: () => (loop.paused = true) });
    expect(loop.advance(5 * dt)).toBe(1);
  });

  test.each([0, 0.25, 100])('time scale %d multiplies the ticks', (scale) => {
    const { loop, seen } = countingLoop();
    loop.timeScale = scale;
    for (let i = 0; i < 60; i++) loop.advance(dt);
    expect(seen.ticks).toBe(60 * scale);
  });

  test('advancing from inside a step is an error, not a recursion', () => {
    const { loop } = countingLoop({ step: () => loop.advance(dt) });
    expect(() => loop.advance(dt)).toThrow(/inside its own step/);
  });

  test('advance reads no clock', () => {
    vi.stubGlobal('performance', undefined);
    expect(countingLoop().loop.advance(0.25)).toBe(15);
  });
});

describe('start', () => {
  test('start twice and stop once runs one loop and leaves none', () => {
    const display = fakeDisplay();
    const { loop, seen } = countingLoop();
    loop.start();
    loop.start();
    for (let i = 0; i <= 60; i++) display.frame(1000 / 60);
    loop.stop();
    expect([seen.ticks, seen.alphas.length, display.pending.size]).toEqual([60, 61, 0]);
  });

  test('time spent stopped is not owed, and a hidden tab costs 250 ms', () => {
    const display = fakeDisplay();
    const { loop, seen } = countingLoop();
    loop.start();
    display.frame(0);
    loop.stop();
    loop.start();
    display.frame(60_000);
    expect([seen.ticks, loop.dropped]).toEqual([0, 0]);
    display.frame(600_000);
    expect([seen.ticks, loop.dropped]).toEqual([15, 599.75]);
  });

  test('ticks slower than dt slow the simulation, and every frame is drawn after one', () => {
    const display = fakeDisplay();
    const { loop, seen } = countingLoop({ step: () => (display.now += 50) });
    loop.start();
    for (let i = 0; i <= 100; i++) display.frame(1000 / 60);
    expect([seen.ticks, seen.alphas.length]).toEqual([100, 101]);
    expect(loop.dropped).toBeCloseTo(99 * 0.05, 6);
  });

  test.each(['step', 'render'])('a throw in %s stops the loop, which can start again', (name) => {
    const display = fakeDisplay();
    const callback = vi.fn();
    const loop = createLoop({ dt, step() {}, [name]: callback });
    loop.start();
    display.frame(0);
    callback.mockImplementationOnce(() => {
      throw new Error('broken');
    });
    expect(() => display.frame(100)).toThrow('broken');
    expect([loop.running, display.pending.size]).toEqual([false, 0]);
    expect(loop.advance(dt)).toBe(1);
  });

  test('nothing is called after a step stops the loop', () => {
    const display = fakeDisplay();
    const { loop, seen } = countingLoop({ step: () => loop.stop() });
    loop.start();
    display.frame(0);
    display.frame(100);
    expect([seen.ticks, seen.alphas.length, display.pending.size]).toEqual([1, 1, 0]);
  });

  test('without requestAnimationFrame, start points to advance', () => {
    expect(countingLoop().loop.start).toThrow(/advance\(seconds\)/);
  });
});

test.each([
  [{ dt: 0 }, 'dt is 0'],
  [{ dt: '0.01' }, 'dt is "0.01"'],
  [{ maxFrame: Number.NaN }, 'maxFrame is NaN'],
  [{ budget: -1 }, 'budget is -1'],
  [{ step: undefined }, 'step is missing'],
  [{ render: 3 }, 'render is 3'],
  [{ draw() {} }, '"draw"; it must be dt, step, render'],
])('the option %o is refused by name', (option, message) => {
  expect(() => createLoop({ dt, step() {}, ...option })).toThrow(message);
});

test('a time scale out of range is refused and the old one stays', () => {
  const { loop } = countingLoop();
  expect(() => (loop.timeScale = -1)).toThrow('timeScale is -1');
  expect(loop.timeScale).toBe(1);
});
