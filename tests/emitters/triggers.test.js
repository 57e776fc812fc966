import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';
import { particlesOf } from '../particles/slots.js';

async function family(sub, scene) {
  const group = { capacity: 5000, attributes: ['color', 'tag'], restitution: 0.5 };
  const world = await createWorld({
    precision: 'f64',
    groups: { parents: group, children: group },
    emitters: { sub: { group: 'children', ...sub } },
    ...scene,
  });
  return { world, ...world.groups };
}

const onDeath = (more) => ({ on: 'death', group: 'parents', ...more });

test("a death leaves children where it happened, with the parent's colour, tag and share of speed", async () => {
  const { world, parents, children } = await family({
    trigger: onDeath({ count: 300 }),
    inherit: 0.5,
  });
  parents.spawn(0, 1, 6, 0, { lifetime: 0.5, color: 0x11223344, tag: 7 });
  world.step(29);
  expect(children.count).toBe(0);
  world.step();
  const child = { x: expect.closeTo(3, 9), y: 1, vx: 3, vy: 0, color: 0x11223344, tag: 7 };
  expect(particlesOf(children)).toMatchObject(Array(300).fill(child));
});

test('a range of counts is drawn evenly for each parent', async () => {
  const { world, parents, children } = await family({ trigger: onDeath({ count: [0, 2] }) });
  for (let tag = 0; tag < 3000; tag++) parents.spawn(0, 0, 0, 0, { lifetime: 0, tag });
  world.step();
  const broods = Array(3000).fill(0);
  for (const { tag } of particlesOf(children)) broods[tag]++;
  for (const size of [0, 1, 2]) {
    expect(Math.abs(broods.filter((brood) => brood === size).length - 1000)).toBeLessThan(100);
  }
});

test('kill, and a death slower than minSpeed, set nothing off', async () => {
  const { world, parents, children } = await family({ trigger: onDeath({ minSpeed: 2 }) });
  parents.kill(parents.spawn(0, 0, 5, 0));
  parents.spawn(0, 0, 1, 0, { lifetime: 0.1, tag: 1 });
  parents.spawn(0, 0, 3, 0, { lifetime: 0.1, tag: 2 });
  world.step(10);
  expect(particlesOf(children)).toMatchObject([{ tag: 2 }]);
});

test.each(['bounce', 'kill'])(
  'an impact that does %s splashes once, along the normal',
  async (response) => {
    const trigger = { on: 'collision', group: 'parents', minSpeed: 1 };
    const wall = { shape: 'plane', point: [0, 0], normal: [-3, 4], response, group: 'parents' };
    const { world, parents, children } = await family(
      { trigger, angle: 0, speed: 5 },
      { colliders: { wall } },
    );
    parents.spawn(4, 3.51, 0, -10);
    parents.spawn(8, 6.01, 0, -0.5);
    world.step(30);
    const closeTo = (value) => expect.closeTo(value, 6);
    expect(particlesOf(children)).toMatchObject([{ vx: closeTo(-3), vy: closeTo(4) }]);
    // It was born on the wall at the end of the fourth tick.
    expect([children.x[0] + 26 / 20, children.y[0] - 26 / 15]).toEqual([closeTo(4), closeTo(3)]);
  },
);

test('an emitter set off by its own particles is bounded by its ring', async () => {
  const { world, children } = await family({
    trigger: { on: 'death', group: 'children', count: 3 },
    lifetime: 0.05,
  });
  world.emitters.sub.burst(1);
  world.step(12);
  expect(children.count).toBe(81);
  world.step(60);
  expect(children.count).toBe(5000);
});

test('triggers beyond limits.events are counted as overflow', async () => {
  const { world, parents, children } = await family(
    { trigger: onDeath() },
    { limits: { events: 4 } },
  );
  for (let i = 0; i < 7; i++) parents.spawn(0, 0, 0, 0, { lifetime: 0 });
  world.step();
  expect([children.count, world.events.overflow]).toEqual([4, 3]);
});

test.each([{ velocity: [0, 0.1] }, { velocity: [0, 10] }, { spin: 1 }])(
  'children of a hit on a thin blade with %j are born on the side that was hit',
  async (motion) => {
    const blade = { shape: 'segment', a: [-9, 0], b: [9, 0], ...motion };
    const trigger = { on: 'collision', group: 'parents', count: 1 };
    const { world, parents, children } = await family({ trigger }, { colliders: { blade } });
    parents.spawn(2, 0.51, 0, -5);
    while (children.count === 0 && world.tick < 20) world.step();
    const { x, y, angle } = world.colliders.blade;
    const [child] = particlesOf(children);
    const height = (child.y - y) * Math.cos(angle) - (child.x - x) * Math.sin(angle);
    expect(height).toBeGreaterThan(0);
    expect(height).toBeLessThan(1e-6);
  },
);
