// What a world must be like after some calls, as far as that can be known without its physics.
import assert from 'node:assert/strict';
import { GROUP_NAMES } from './definitions.js';

const byGroup = () => Object.fromEntries(GROUP_NAMES.map((name) => [name, []]));

export class Model {
  tick = 0;
  nextId = 0;
  /** For the id of each force, collider, emitter, body and joint that exists, the number of its creation. */
  entries = new Map();
  /** By id: whether each body is of particles, and each joint's kind and bodies. Ended ones stay. */
  isFilled = new Map();
  joints = new Map();
  /** For each group, the body that each particle was last attached to. */
  attached = Object.fromEntries(GROUP_NAMES.map((name) => [name, new Map()]));
  /** Ids of particles: all that were given out, and those known to be dead. */
  given = byGroup();
  dead = byGroup();

  /** Every handle ever seen, stale ones too. */
  #held = new Map();
  #saved = new Map();
  #creations = 0;

  get saved() {
    return this.#saved;
  }

  get handles() {
    return [...this.#held.keys()];
  }

  /** The ids of the bodies that exist, in order. */
  get bodyIds() {
    return [...this.isFilled.keys()].filter((id) => this.entries.has(id));
  }

  get jointIds() {
    return [...this.joints.keys()].filter((id) => this.entries.has(id));
  }

  noteId(id) {
    assert(id >= this.nextId, 'an id was given out twice');
    this.nextId = id + 1;
  }

  add(handle) {
    this.noteId(handle.id);
    this.entries.set(handle.id, ++this.#creations);
    this.hold(handle);
    if (handle.type === 'body') this.isFilled.set(handle.id, handle.particles.length > 0);
    if (handle.type === 'joint') this.joints.set(handle.id, handle.get());
  }

  /** A tick may kill a body or break a joint that has a limit, and the model cannot know which. */
  step(world, ticks) {
    this.tick += ticks;
    if (ticks === 0) return;
    const fragile = this.jointIds.filter((id) => {
      const { breakForce, breakTorque } = this.joints.get(id);
      return (breakForce ?? breakTorque) !== undefined;
    });
    for (const id of [...this.bodyIds, ...fragile]) if (!world.find(id)) this.entries.delete(id);
  }

  hold(handle) {
    if (!this.#held.has(handle)) this.#held.set(handle, this.entries.get(handle.id));
    assert(this.exists(handle), 'the world gave out a stale handle');
  }

  exists(handle) {
    return this.entries.get(handle.id) === this.#held.get(handle);
  }

  bury(group, ids) {
    assert(!ids.some((id) => this.dead[group].includes(id)), 'a particle died twice');
    this.dead[group].push(...ids);
  }

  save(bytes) {
    this.#saved.set(bytes, structuredClone({ ...this }));
  }

  restore(bytes) {
    Object.assign(this, structuredClone(this.#saved.get(bytes)));
    // A handle that was undone stays so, even if a later restore brings the same thing back.
    for (const handle of this.handles) if (handle.id >= this.nextId) this.#held.set(handle, -1);
  }

  /** Throws unless the world agrees. */
  check(world) {
    assert.equal(world.tick, this.tick);
    // A body ends with its last particle, and the model cannot know when that dies.
    const { rocks } = world.groups;
    const bodies = Array.from(rocks.alive, (_, slot) => rocks.bodyOf(rocks.idAt(slot))?.id);
    for (const id of this.bodyIds) {
      if (this.isFilled.get(id) && !bodies.includes(id)) this.entries.delete(id);
    }
    for (const [id, { a, b = a }] of this.joints) {
      if (!(this.entries.has(a) && this.entries.has(b))) this.entries.delete(id);
    }
    assert.equal(world.bodyCount, this.bodyIds.length, 'bodyCount');
    assert.equal(world.jointCount, this.jointIds.length, 'jointCount');
    for (const handle of this.handles) assert.equal(handle.exists, this.exists(handle), 'exists');
    for (const [name, group] of Object.entries(world.groups)) {
      assert.equal(
        group.count,
        group.alive.reduce((sum, one) => sum + one),
      );
      for (const id of this.dead[name]) assert.equal(group.slotOf(id), -1, 'a dead particle lives');
    }
  }
}
