// fourbeat as it ships (dist/), through its public API, with default settings but for sleep,
// which is off as it is for the other engines. Options: sleep, f64, threads=N, substeps=N, and for sparks capacity=N.
import { createWorld } from '../../dist/index.js';
import { gatherState } from '../state.js';

export const OPTIONS = ['sleep', 'f64', 'threads', 'substeps', 'capacity'];

/** Makes a world of `definition`, and calls `populate(group, world)` on its group `particles`. */
async function simulate(scene, options, definition, populate) {
  const { sleep, f64, threads, substeps, wasm } = options ?? {};
  const world = await createWorld(
    {
      dt: scene.dt,
      gravity: [0, -scene.gravity],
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
    describe: () => ({ bytesEach: world.byteLength / particles.capacity, hash: world.hash() }),
    dispose: () => world.dispose(),
  };
}

const plane = (point, normal) => ({ shape: 'plane', point, normal });

const openBox = ({ width }) => ({
  floor: plane([0, 0], [0, 1]),
  left: plane([0, 0], [1, 0]),
  right: plane([width, 0], [-1, 0]),
});

const spawnAll = ({ x, y, vx, radii }, group) =>
  Array.from(x, (_, i) =>
    group.spawn(x[i], y[i], vx?.[i] ?? 0, 0, radii && { radius: radii[i], mass: radii[i] ** 2 }),
  );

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
  const definition = { groups: { particles }, colliders: openBox(scene) };
  return simulate(scene, options, definition, (group) => spawnAll(scene, group));
}

export function dam(scene, options) {
  const particles = { capacity: scene.n, contact: 'fluid', radius: scene.spacing / 2 };
  const definition = { groups: { particles }, colliders: openBox(scene) };
  return simulate(scene, options, definition, (group) => spawnAll(scene, group));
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

/** Each square is 4 × 4 particles. */
export async function bodies(scene, options) {
  const { n, side, friction, restitution, x, y, angle, spin } = scene;
  const solid = { contact: 'solid', radius: side / 8, friction, restitution };
  const groups = { particles: { capacity: 16 * n, bodies: n, ...solid } };
  const region = { shape: 'box', size: [side, side] };
  const all = [];
  const entry = await simulate(scene, options, { groups, colliders: openBox(scene) }, (group) => {
    for (let i = 0; i < n; i++) {
      all.push(group.addBody({ region, position: [x[i], y[i]], angle: angle[i], spin: spin[i] }));
    }
  });
  return {
    ...entry,
    read: () => gatherState(n, (i) => [all[i].x, all[i].y, all[i].vx, all[i].vy]),
  };
}
