// Every public method, by class. `args` draws valid arguments. `after` checks an accepted call
// against the model and brings the model up to date. `groups` are those to make it on, and
// `run` is the function for one that takes its target first. `mayRefuse` is a reason to refuse valid ones.
import assert from 'node:assert/strict';
import { applyImpulse, castRay, explode, queryBox, queryCircle, queryPoint } from 'fourbeat';
import * as draw from './definitions.js';

const none = { args: () => [] };
const pose = { args: (dice) => [...dice.point(), ...dice.list(0, 1, () => dice.between(-7, 7))] };

/** An id that the group has given out, or one that it may yet. */
const particle = (dice, { model, target }) =>
  dice.pick(model.given[target.name].slice(-12)) ?? dice.whole(0, 9);

const add = (definition) => ({
  args: (dice) => [definition(dice)],
  after: (handle, { model }) => model.add(handle),
});

function noteBirths(ids, { model, target }) {
  for (const id of ids.filter((one) => one !== -1)) {
    assert(!model.given[target.name].includes(id), 'an id was given out twice');
    model.given[target.name].push(id);
  }
}

const liveParticle = (dice, { target }) =>
  target.idAt(dice.pick([...target.alive.keys()].filter((slot) => target.alive[slot])) ?? 0);

const link = (dice, { target: { links } }) => links.id[dice.whole(0, links.count - 1)] ?? 0;
const hasLink = ({ links }, id) => links.id.subarray(0, links.count).includes(id);

function noteLink(id, { model, target }) {
  assert(hasLink(target, id));
  model.noteId(id);
}

const addWeave = (shape) => ({
  groups: draw.LINKED,
  args: (dice) => [{ ...shape(dice), ...draw.weave(dice) }],
  after({ particles, links }, context) {
    noteBirths(particles, context);
    for (const id of links) noteLink(id, context);
  },
});

const push = { args: (dice) => [...dice.point(10), ...dice.pick([[], dice.point()])] };

const handleCalls = (settings) => ({
  get: none,
  set: { args: (dice) => [settings(dice)] },
  remove: { ...none, after: (_, { model, target }) => model.entries.delete(target.id) },
  moveTo: pose,
});

/** Each lists ids of things that exist, once each, and as many as there is room for. */
const query = (run, shape) => ({
  run,
  args: (dice) => [...dice.point(), ...shape(dice), new Float64Array(4)],
  after(count, { target }, ...args) {
    const ids = [...args.find((arg) => arg instanceof Float64Array).subarray(0, count)];
    assert.equal(new Set(ids).size, ids.length);
    for (const id of ids) assert(target.find?.(id) ?? target.slotOf(id) >= 0);
  },
});

const queries = {
  queryPoint: query(queryPoint, () => []),
  queryCircle: query(queryCircle, (dice) => [dice.between(0, 1)]),
  queryBox: query(queryBox, (dice) => dice.point()),
  castRay: {
    run: castRay,
    args: (dice) => [...dice.point(2), ...dice.point(2), {}],
    after(hits, _, ...args) {
      const { fraction, x, y, normalX, normalY } = args[4];
      if (hits)
        assert(fraction >= 0 && fraction <= 1 && Number.isFinite(x + y + normalX + normalY));
    },
  },
};

export const CALLS = {
  World: {
    ...queries,
    step: {
      weight: 10,
      args: (dice) => dice.list(0, 1, () => dice.whole(0, 6)),
      after(_, { model }, ticks = 1) {
        model.tick += ticks;
      },
    },
    set: { args: (dice) => [dice.some({ gravity: dice.point(20) })] },
    random: { ...none, after: (value) => assert(value >= 0 && value < 1) },
    addForce: add(draw.force),
    addCollider: { ...add(draw.collider), weight: 2 },
    addEmitter: add(draw.emitter),
    find: {
      args: (dice, { model }) => [dice.whole(-1, model.nextId)],
      after(handle, { model }, id) {
        assert.equal(handle?.id, model.entries.has(id) ? id + 0 : undefined);
        if (handle) model.hold(handle);
      },
    },
    colliderAt: {
      mayRefuse: /under colliderCount, 0/,
      args: (dice, { target }) => [dice.whole(0, target.colliderCount - 1)],
      after: (handle, { model }) => model.hold(handle),
    },
    hash: { ...none, after: (hash) => assert.match(hash, /^[\da-f]{16}$/) },
    snapshot: { weight: 2, ...none, after: (bytes, { model }) => model.save(bytes) },
    restore: {
      args: (dice, { model }) => [dice.pick([...model.saved.keys()])],
      after: (_, { model }, bytes) => model.restore(bytes),
    },
  },

  Group: {
    ...queries,
    applyImpulse: { run: applyImpulse, args: (dice) => [...dice.point(), 1, ...dice.point(5)] },
    explode: { run: explode, args: (dice) => [...dice.point(), 1, dice.between(-5, 5)] },
    spawn: {
      weight: 6,
      args: (dice, { target }) => [
        ...dice.pick([dice.point(), dice.point(0.2), [0, 0]]),
        ...dice.point(dice.pick([0, 3, 1000])),
        draw.spawnOptions(dice, target.name),
      ],
      after(id, context, x) {
        const { target } = context;
        noteBirths([id], context);
        if (id < 0) return assert.equal(target.count, target.capacity);
        assert.equal(target.x[target.slotOf(id)] + 0, target.x.constructor.of(x)[0] + 0);
      },
    },
    fill: {
      weight: 2,
      args: (dice) => [{ region: draw.region(dice), spacing: 0.1, ...dice.some({ jitter: 1 }) }],
      after: noteBirths,
    },
    kill: {
      weight: 2,
      args: (dice, context) => [particle(dice, context)],
      after(wasAlive, { model, target }, id) {
        if (wasAlive) model.bury(target.name, [id]);
      },
    },
    teleport: {
      args: (dice, context) => [particle(dice, context), ...dice.point()],
      after: (isAlive, { target }, id) => assert.equal(isAlive, target.slotOf(id) >= 0),
    },
    clear: {
      weight: 0.3,
      ...none,
      after(_, { model, target }) {
        assert.equal(target.count, 0);
        model.dead[target.name] = [...model.given[target.name]];
      },
    },
    slotOf: {
      args: (dice, context) => [particle(dice, context)],
      after: (slot, { target }, id) => assert(slot === -1 || target.idAt(slot) === id),
    },
    idAt: {
      args: (dice) => [dice.whole(-1, 9)],
      after: (id, { target }, slot) => assert.equal(id >= 0, target.alive[slot] === 1),
    },
    ageAt: { args: (dice) => [dice.whole(-1, 9)], after: (age) => assert(age >= 0) },
    asleepAt: {
      args: (dice) => [dice.whole(-1, 9)],
      after: (asleep, { target }, slot) => assert(!asleep || target.alive[slot] === 1),
    },
    get: none,
    set: { args: (dice, { target }) => [draw.groupSettings(dice, target.contact)] },

    link: {
      weight: 2,
      groups: draw.LINKED,
      mayRefuse: /a live particle|another particle|to link or pin|length is Infinity/,
      args(dice, context) {
        const group = dice.pick([context.target.name, dice.pick(draw.GROUP_NAMES)]);
        const ends = [context, { target: context.world.groups[group] }];
        const options = { group, ...draw.material(dice), ...dice.some({ length: 0.2 }) };
        return [...ends.map((end) => liveParticle(dice, end)), options];
      },
      after: noteLink,
    },
    bend: {
      groups: draw.LINKED,
      mayRefuse: /a link within|shares one particle/,
      args(dice, context) {
        const first = link(dice, context);
        return [first, first + 1, draw.softness(dice)];
      },
      after: noteLink,
    },
    unlink: {
      groups: draw.LINKED,
      args: (dice, context) => [link(dice, context)],
      after: (_, { target }, id) => assert(!hasLink(target, id)),
    },
    pin: {
      mayRefuse: /a live particle|to link or pin/,
      args: (dice, context) => [liveParticle(dice, context)],
    },
    unpin: { args: (dice, context) => [particle(dice, context)] },
    moveTo: {
      weight: 3,
      groups: draw.LINKED,
      mayRefuse: /that is pinned/,
      args: (dice, context) => [particle(dice, context), ...dice.point()],
    },
    addRope: addWeave((dice) => ({
      from: dice.point(),
      to: dice.point(),
      segments: dice.whole(2, 6),
      ...dice.some({ length: 3, pin: dice.pick(['start', 'end', 'both']) }),
    })),
    addCloth: addWeave((dice) => ({
      corner: dice.point(),
      size: dice.size(0.5),
      columns: dice.whole(2, 4),
      rows: dice.whole(2, 3),
      ...dice.some({ pin: dice.pick(['top', 'left', 'corners']), shearCompliance: 0.01 }),
    })),
    addBlob: addWeave((dice) => ({
      center: dice.point(),
      radius: 0.2,
      segments: dice.whole(3, 9),
      ...dice.some({ pressure: dice.between(0, 1000) }),
    })),
    addBody: {
      weight: 2,
      groups: ['rocks'],
      args: (dice) => [
        {
          ...dice.pick([
            { region: draw.region(dice) },
            { points: dice.list(1, 4, () => dice.point(0.2)) },
          ]),
          ...draw.bodyState(dice),
        },
      ],
      after(body, context) {
        context.model.add(body);
        noteBirths(body.particles, context);
      },
    },
    bodyOf: {
      args: (dice, context) => [particle(dice, context)],
      after(body, { model }, id) {
        if (!body) return;
        assert(body.particles.includes(id));
        model.hold(body);
      },
    },
  },

  Force: handleCalls((dice) =>
    dice.some({ group: dice.pick(draw.GROUP_NAMES), region: undefined }),
  ),
  Collider: { ...handleCalls(draw.colliderSettings), teleport: pose },
  Emitter: {
    ...handleCalls(draw.emitterSettings),
    teleport: pose,
    burst: { args: (dice) => [dice.whole(0, 400), ...dice.pick([[], dice.point()])] },
    restart: none,
  },

  Body: {
    get: none,
    set: { args: (dice) => [draw.bodyState(dice)] },
    remove: handleCalls().remove,
    applyImpulse: push,
    applyForce: push,
    applyTorque: { args: (dice) => [dice.between(-5, 5)] },
  },

  Events: {
    at: {
      mayRefuse: /under events.count, 0/,
      args: (dice, { target }) => [dice.whole(0, target.count - 1)],
      after: (event, { model }) => assert.equal(event.tick, model.tick),
    },
    reader: { weight: 0.2, ...none },
  },
  EventReader: { next: none },
};

export function invoke(kind, method, target, args) {
  const { run } = CALLS[kind][method];
  return run ? run(target, ...args) : target[method](...args);
}
