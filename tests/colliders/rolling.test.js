import { describe, expect, test } from 'vitest';
import { FLOOR, G, run, SYSTEMS, WEIGHTLESS, worldIn } from './worlds.js';

const R = 0.1;
const DISC = { contact: 'solid', radius: R, friction: 0.5, restitution: 0, attributes: ['spin'] };

/** Each falls toward +x through the origin. */
const SLOPES = {
  plane: (cos, sin) => ({ shape: 'plane', point: [0, 0], normal: [sin, cos] }),
  segment: (cos, sin) => ({ shape: 'segment', a: [-cos, sin], b: [9 * cos, -9 * sin] }),
  chain: (cos, sin) => ({
    shape: 'chain',
    points: Array.from({ length: 60 }, (_, k) => [((k - 3) / 6) * cos, ((3 - k) / 6) * sin]),
  }),
  box: (cos, sin) => ({
    shape: 'box',
    center: [-sin, -cos],
    size: [20, 2],
    angle: -Math.atan2(sin, cos),
  }),
};

describe.each(SYSTEMS)('in $name', (system) => {
  /** The speed down a slope and that of the rim, after a second from rest. */
  async function release(shape, degrees, group) {
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
    const disc = { ...DISC, ...group };
    const { world, spawn, stateOf } = await worldIn(
      system,
      { slope: SLOPES[shape](cos, sin) },
      disc,
    );
    spawn(disc.radius * sin, disc.radius * cos);
    run(world, 60);
    const { x, y, vx, vy, spin } = stateOf(0);
    const [distance, speed] = [x * cos - y * sin, vx * cos - vy * sin];
    return { cos, sin, distance, speed, rim: -spin * disc.radius };
  }

  test.each(Object.keys(SLOPES))('a disc rolls down a %s at ⅔ g sin θ', async (shape) => {
    for (const [degrees, radius] of [
      [20, R],
      [20, 0.01],
      [5, 0.5],
      [50, R],
    ]) {
      const { sin, distance, speed, rim } = await release(shape, degrees, { radius });
      const expected = (2 / 3) * G * sin;
      expect(speed / expected).toBeCloseTo(1, 2);
      expect(rim / expected).toBeCloseTo(1, 2);
      expect(Math.abs(distance / (expected / 2) - 1)).toBeLessThan(0.01);
    }
  });

  test('a disc slips once tan θ is over 3μ, and friction alone turns it', async () => {
    const { cos, sin, speed, rim } = await release('plane', 40, { friction: 0.1 });
    expect(speed / (G * (sin - 0.1 * cos))).toBeCloseTo(1, 2);
    expect(rim / (2 * 0.1 * G * cos)).toBeCloseTo(1, 2);
  });

  test('a grain without spin stays on the slope', async () => {
    const { distance } = await release('plane', 20, { attributes: [] });
    expect(Math.abs(distance)).toBeLessThan(1e-5);
  });

  test('rolling resistance holds a disc on a gentle slope, and not on a steep one', async () => {
    const held = await release('plane', 3, { rollingResistance: 0.05 });
    expect(Math.abs(held.distance)).toBeLessThan(1e-4);
    const { cos, sin, speed } = await release('plane', 20, { rollingResistance: 0.05 });
    expect(speed / (G * ((2 / 3) * sin - 0.05 * cos))).toBeCloseTo(1, 2);
  });

  test.each([
    [3, 0, 2],
    [0, -30, 1],
    [1, 50, -1],
  ])('a disc at %d m/s and %d rad/s ends up rolling at %d m/s', async (vx, spin, final) => {
    const { world, spawn, stateOf } = await worldIn(system, { floor: FLOOR }, DISC);
    spawn(0, R, vx, 0, spin);
    run(world, 120);
    expect(stateOf(0).vx).toBeCloseTo(final, 2);
    expect(-stateOf(0).spin * R).toBeCloseTo(final, 2);
  });

  test('a rolling disc slows at rollingResistance · g, and stays where it stops', async () => {
    const disc = { ...DISC, rollingResistance: 0.1 };
    const { world, spawn, stateOf } = await worldIn(system, { floor: FLOOR }, disc);
    spawn(0, R, 2, 0, -2 / R);
    run(world, 60);
    expect(stateOf(0).vx).toBeCloseTo(2 - 0.1 * G, 2);
    run(world, 240);
    expect(stateOf(0).x).toBeCloseTo(4 / (2 * 0.1 * G), 2);
    expect(Math.abs(stateOf(0).spin)).toBeLessThan(1e-4);
  });

  test('a disc on a belt rolls back, and keeps a third of its speed', async () => {
    const belt = { ...FLOOR, surfaceSpeed: 1.5 };
    const { world, spawn, stateOf } = await worldIn(system, { belt }, DISC);
    spawn(0, R);
    run(world, 60);
    expect(stateOf(0).vx).toBeCloseTo(0.5, 2);
    expect(stateOf(0).spin * R).toBeCloseTo(1, 2);
  });

  test('a disc swings in a bowl with the period 2π √(3 (R − r) / 2g), and keeps its height', async () => {
    const bowl = { shape: 'circle', center: [0, 0], radius: 1 + R, container: true };
    const { world, spawn, stateOf } = await worldIn(system, { bowl }, DISC);
    spawn(Math.sin(0.2), -Math.cos(0.2));
    const period = 2 * Math.PI * Math.sqrt(1.5 / G) * (1 + 0.2 ** 2 / 16);
    run(world, Math.round(60 * 4 * period));
    expect(Math.abs(stateOf(0).x / Math.sin(0.2) - 1)).toBeLessThan(0.02);
    run(world, Math.round(60 * 4.25 * period) - Math.round(60 * 4 * period));
    expect(Math.abs(stateOf(0).x)).toBeLessThan(0.01);
  });

  test('a glancing bounce keeps the angular momentum about the point of contact', async () => {
    const disc = { ...DISC, restitution: 0.8 };
    const { world, spawn, stateOf } = await worldIn(system, { floor: FLOOR }, disc, WEIGHTLESS);
    spawn(0, 1, 3, -4);
    run(world, 30);
    const { vx, vy, spin } = stateOf(0);
    expect([vx, vy, -spin * R]).toEqual([2, 3.2, 2].map((value) => expect.closeTo(value, 3)));
  });
});
