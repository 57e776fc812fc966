import { createWorld } from 'fourbeat';
import { expect, test } from 'vitest';

const NAMES = ['left', 'right'];
const ROOM = { left: 24, right: 5 };

/** A seeded whole number under `limit`. */
function dice(seed) {
  return (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
}

/** Random edits of two nearly full tables, beside a plain list of what should be left. */
async function edit(seed, look) {
  const groups = Object.fromEntries(NAMES.map((n) => [n, { capacity: 10, links: ROOM[n] }]));
  const world = await createWorld({ groups });
  const roll = dice(seed);
  const pick = (list) => list[roll(list.length)];
  const spawn = (name) => ({ name, id: world.groups[name].spawn(roll(99), roll(99)) });
  const particles = NAMES.flatMap((name) => Array.from({ length: 8 }, () => spawn(name)));
  let links = [];
  const drop = (isGone) => {
    links = links.filter((link) => !isGone(link) && !link.spans.some(isGone));
  };
  const add = (name, ends, spans, make) => {
    if (links.filter((link) => link.name === name).length === ROOM[name]) {
      expect(make).toThrow(`groups.${name}.links is`);
    } else links.push({ name, ends, spans, id: make() });
  };
  for (let step = 0; step < 1500; step++) {
    const choice = roll(12);
    const [a, b] = [pick(particles), pick(particles)];
    const group = world.groups[a.name];
    if (choice === 0) {
      group.kill(a.id);
      drop((link) => link.ends.includes(a));
      particles[particles.indexOf(a)] = spawn(a.name);
    } else if (choice < 3 && links.length) {
      const gone = pick(links);
      expect(world.groups[gone.name].unlink(gone.id)).toBe(true);
      expect(world.groups[gone.name].unlink(gone.id)).toBe(false);
      drop((link) => link === gone);
    } else if (choice < 7) {
      const spans = links.filter(
        ({ ends, spans }) => !spans.length && ends.includes(a) && ends[0].name === ends[1].name,
      );
      const pair = spans.slice(0, 2);
      const ends = [...new Set(pair.flatMap((link) => link.ends))];
      if (ends.length === 3) add(a.name, ends, pair, () => group.bend(pair[0].id, pair[1].id));
    } else if (a !== b) add(a.name, [a, b], [], () => group.link(a.id, b.id, { group: b.name }));
    look(world, links, step);
  }
  return world.hash();
}

function expectLinks(world, links) {
  for (const name of NAMES) {
    const { count, id } = world.groups[name].links;
    const own = links.filter((link) => link.name === name);
    expect([...id.subarray(0, count)]).toEqual(own.map((link) => link.id));
  }
}

test.each([1, 2, 3])(
  'edits leave the links that a plain list has, however often they are read: seed %i',
  async (seed) => {
    const unread = await edit(seed, () => {});
    const read = await edit(seed, expectLinks);
    const restored = await edit(seed, (world, links, step) => {
      if (step % 7 === 0) world.restore(world.snapshot());
      if (step % 50 === 0) expectLinks(world, links);
    });
    expect([read, restored]).toEqual([unread, unread]);
  },
);

test('a body goes with its last particle, before and after a restore', async () => {
  const world = await createWorld({ groups: { bits: { capacity: 4, bodies: 1 } } });
  const { bits } = world.groups;
  const body = bits.addBody({ points: [0, 1, 2].map((x) => [x, 0]) });
  const [first, second, third] = body.particles;
  const whole = world.snapshot();
  bits.kill(first);
  bits.kill(second);
  const last = world.snapshot();
  world.restore(whole);
  world.step();
  world.restore(last);
  expect(world.find(body.id)).toBe(body);
  bits.kill(third);
  expect([world.find(body.id), body.exists, bits.bodyCount]).toEqual([undefined, false, 0]);
});
