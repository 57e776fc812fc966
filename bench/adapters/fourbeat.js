// fourbeat as it ships (dist/), through its public API, with default settings but for sleep,
// which is off as it is for the other engines. Options: sleep, f64, threads=N, substeps=N, for sparks capacity=N,
// and for gravitation accuracy=N.

import { createWorld } from '../../dist/index.js';
import { boxPlanes, plane } from '../colliders.js';
import { gatherState } from '../state.js';
import { gravityErrorPct } from '../swarm-scenes.js';

export const OPTIONS = ['sleep', 'f64', 'threads', 'substeps', 'capacity', 'accuracy'];

/** Makes a world of `definition`, and calls `populate(group, world)` on its group `particles`. */
async function simulate(scene, options, definition, populate) {
  const { sleep, f64, threads, substeps, wasm } = options ?? {};
  const world = await createWorld(
    {
      dt: scene.dt,
      gravity: [0, -(scene.gravity ?? 0)],
      precision: f64 ? 'f64' : 'f32',
      sleep: Boolean(sleep),
      ...(substeps && { substeps }),
      ...definition,
    },
    { threads, wasm },
  );
  const { particles } = world.groups;
  populate?.(particles, world);
  return {
    world,
    step: () => world.step(),
    read() {
      const rows = [];
      for (const { x, y, vx, vy, alive, capacity } of Object.values(world.groups)) {
        for (let i = 0; i < capacity; i++) if (alive[i]) rows.push([x[i], y[i], vx[i], vy[i]]);
      }
      return gatherState(rows.length, (k) => rows[k]);
    },
    save: (into) => world.snapshot(into),
    restore: (bytes) => world.restore(bytes),
    describe: () => ({
      bytesEach: world.byteLength / (particles?.capacity ?? scene.n),
      hash: world.hash(),
    }),
    dispose: () => world.dispose(),
  };
}

/** Spawns a scene's particles, and returns their ids. */
function spawnAll({ x, y, vx, vy, radii, kind }, group) {
  const attributesOf = (i) =>
    radii ? { radius: radii[i], mass: radii[i] ** 2 } : kind && { tag: kind[i] };
  return Array.from(x, (_, i) => group.spawn(x[i], y[i], vx?.[i], vy?.[i], attributesOf(i)));
}

function fountain(scene, options) {
  const { n, drag, restitution, origin, direction, spread, ground } = scene;
  return {
    seed: scene.seed,
    groups: { particles: { capacity: options?.capacity ?? n, drag, restitution } },
    colliders: { floor: ground ? { shape: 'chain', points: ground } : plane([0, 0], [0, 1]) },
    emitters: {
      fountain: {
        group: 'particles',
        position: [origin.x, origin.y],
        rate: scene.rate,
        speed: [scene.minSpeed, scene.maxSpeed],
        angle: [direction - spread, direction + spread],
        lifetime: scene.lifetime,
      },
    },
  };
}

export const sparks = (scene, options) => simulate(scene, options, fountain(scene, options));

/** Colour and size over life belong to the renderer, which reads them from each particle's age. */
export function effect(scene, options) {
  const definition = fountain(scene);
  const { rate, moteSpeed, moteLifetime, turbulence } = scene;
  definition.groups.particles.capacity = Math.ceil(rate * scene.lifetime);
  definition.groups.motes = {
    ...definition.groups.particles,
    capacity: Math.ceil(1.1 * rate * moteLifetime),
  };
  definition.forces = { air: { kind: 'turbulence', ...turbulence } };
  definition.emitters.motes = {
    group: 'motes',
    trigger: { on: 'death', group: 'particles' },
    speed: moteSpeed,
    lifetime: moteLifetime,
  };
  return simulate(scene, options, definition);
}

export function pile(scene, options) {
  const { n, radius, radii, friction, restitution } = scene;
  const attributes = radii ? ['radius', 'mass'] : [];
  const particles = { capacity: n, contact: 'solid', radius, friction, restitution, attributes };
  const definition = { groups: { particles }, colliders: boxPlanes(scene) };
  return simulate(scene, options, definition, (group) => spawnAll(scene, group));
}

export async function dam(scene, options) {
  const { n, spacing, boxes } = scene;
  const particles = { capacity: n, contact: 'fluid', radius: spacing / 2, mass: spacing ** 2 };
  const definition = { groups: { particles }, colliders: boxPlanes(scene) };
  const all = [];
  const entry = await simulate(scene, options, definition, (group, world) => {
    spawnAll(scene, group);
    for (let i = 0; i < boxes?.x.length; i++) {
      const { side, density, friction, x, y } = boxes;
      const shapes = [{ shape: 'box', size: [side, side] }];
      all.push(world.addBody({ shapes, density, friction, position: [x[i], y[i]] }));
    }
  });
  return { ...entry, read: () => ({ ...entry.read(), boxPoses: all }) };
}

export function cloth(scene, options) {
  const { n, pinned, linkA, linkB, spacing } = scene;
  const definition = { groups: { particles: { capacity: n, links: linkA.length } } };
  return simulate(scene, options, definition, (group) => {
    const ids = spawnAll(scene, group);
    for (let i = 0; i < n; i++) if (pinned[i]) group.pin(ids[i]);
    linkA.forEach((a, k) => {
      const b = linkB[k];
      if (!(pinned[a] && pinned[b])) group.link(ids[a], ids[b], { length: spacing });
    });
  });
}

export async function bodies(scene, options) {
  const { boxes, side, friction, drum, grains } = scene;
  const boxOf = ({ x, y, halfWidth, halfHeight }) => ({
    shape: 'box',
    center: [x, y],
    size: [2 * halfWidth, 2 * halfHeight],
  });
  const solid = { capacity: grains?.n, contact: 'solid', radius: grains?.radius, friction };
  const definition = {
    limits: { bodies: boxes.length + 1 },
    colliders: grains ? boxPlanes(grains) : { ...scene.walls.map(boxOf) },
    groups: grains && { particles: { ...solid, mass: Math.PI * grains.radius ** 2 } },
  };
  let all;
  const entry = await simulate(scene, options, definition, (group, world) => {
    const shapes = [{ shape: 'box', size: [side, side] }];
    all = boxes.map(({ x, y, angle, spin }) =>
      world.addBody({ shapes, position: [x, y], angle, spin, friction }),
    );
    if (grains) spawnAll(grains, group);
    if (!drum) return;
    const { id } = world.addBody({
      shapes: drum.sides.map(boxOf),
      density: drum.density,
      friction,
    });
    world.addJoint({
      kind: 'hinge',
      a: id,
      motor: { speed: drum.speed, maxTorque: drum.maxTorque },
    });
  });
  return {
    ...entry,
    read: () => ({
      ...gatherState(all.length, (i) => [all[i].x, all[i].y, all[i].vx, all[i].vy]),
      angle: all.map(({ angle }) => angle),
    }),
    describe: () => ({ substeps: entry.world.substeps, ...entry.describe() }),
  };
}

const wrapping = ({ size }) => ({ center: [size / 2, size / 2], size: [size, size], edge: 'wrap' });

function underForce(scene, options, force, more) {
  const groups = { particles: { capacity: scene.n, drag: scene.drag, ...more } };
  return simulate(scene, options, { groups, forces: { force } }, (group) => spawnAll(scene, group));
}

export function flow(scene, options) {
  const { p, q, r, s } = scene;
  const code = 'ax = sin(p * y) + r * cos(p * x); ay = sin(q * x) + s * cos(q * y)';
  return underForce(scene, options, { kind: 'formula', params: { p, q, r, s }, code });
}

export function picture(scene, options) {
  const { stiffness, reach, push } = scene;
  const [pointerX, pointerY] = scene.pointer;
  const params = { stiffness, reach, push, pointerX, pointerY };
  const code = `
    const dx = x - pointerX, dy = y - pointerY
    const away = push * max(0, 1 - sqrt(dx * dx + dy * dy) / reach)
    ax = stiffness * (homeX - x) + away * dx
    ay = stiffness * (homeY - y) + away * dy`;
  const homes = { fields: ['homeX', 'homeY'], onBirth: 'homeX = x; homeY = y' };
  return underForce(scene, options, { kind: 'formula', params, code }, homes);
}

export function field(scene, options) {
  const { size, columns, vectors } = scene;
  return underForce(scene, options, { kind: 'field', size: [size, size], columns, vectors });
}

export function life(scene, options) {
  const { range, strength, matrix } = scene;
  const curve = [
    [0, -1],
    [0.3, 0],
  ];
  const tagCurve = [
    [0.3, 0],
    [0.65, 1],
    [1, 0],
  ];
  const force = { kind: 'pair', range, strength, curve, tagCurve, matrix };
  return underForce(scene, options, force, { attributes: ['tag'], bounds: wrapping(scene) });
}

export function flock(scene, options) {
  const { range, separation, alignment, cohesion, speed } = scene;
  const force = { kind: 'flock', range, separation, alignment, cohesion, speed };
  return underForce(scene, options, force, { bounds: wrapping(scene) });
}

/** Adds the error of the force to an entry's row. It is the first kick of a world at rest in the same places. */
async function withError(entry, scene, options, force) {
  const groups = { particles: { capacity: scene.n } };
  const probe = await simulate(scene, options, { groups, forces: { force } });
  function describe() {
    const { x, y } = entry.read();
    spawnAll({ x, y }, probe.world.groups.particles);
    probe.step();
    const { vx, vy } = probe.read();
    probe.dispose();
    const kicks = { ...scene, ...force, strength: force.strength * scene.dt, x, y };
    return { errorPct: gravityErrorPct(kicks, vx, vy), ...entry.describe() };
  }
  return { ...entry, describe };
}

export async function galaxies(scene, options) {
  const { strength, softening } = scene;
  const force = { kind: 'gravitation', strength, softening, accuracy: options?.accuracy };
  return withError(await underForce(scene, options, force), scene, options, force);
}

export async function graph(scene, options) {
  const { n, links, length } = scene;
  const force = { kind: 'gravitation', strength: -1e7, softening: 10, accuracy: options?.accuracy };
  const groups = { particles: { capacity: n, links: links.length, drag: 20 } };
  const entry = await simulate(scene, options, { groups, forces: { force } }, (group) => {
    const ids = spawnAll(scene, group);
    for (const [a, b] of links) group.link(ids[a], ids[b], { length, compliance: 1e-3 });
  });
  return withError(entry, scene, options, force);
}
