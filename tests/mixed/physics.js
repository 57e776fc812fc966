// What physics demands of a story. Each watcher is called after a tick's calls, and after its step,
// when it returns a fault's description if there is one.

/** A group that wraps, and meets nothing. */
const OUTSIDER = 'motes';

/** Of the energy that a story has been given. The manual allows an impact of several bodies 1 %. */
const ENERGY_SHARE = 0.02;

/** In joules. Less is rounding, in a story that starts with none. */
const LEAST_ENERGY = 1e-6;

/** The manual's default, for each unit of a blob's mass. */
const BLOB_PRESSURE = 40;

/** The room's corners are rounded to four digits, and its planes' normals too. */
const WALL_SLOP = 0.002;

/** Calls `visit(group, slot)` for each particle that moves by itself, and not with a body. */
function forEachParticle(world, visit) {
  for (const group of Object.values(world.groups)) {
    if (group.name === OUTSIDER) continue;
    const { alive } = group;
    for (let i = alive.indexOf(1); i >= 0; i = alive.indexOf(1, i + 1)) {
      if (!(world.bodyCount > 0 && group.bodyOf(group.idAt(i)))) visit(group, i);
    }
  }
}

const nameOf = (group, i) => `particle ${group.idAt(i)} of ${group.name}`;

const bodiesOf = (world) => Array.from({ length: world.bodyCount }, (_, i) => world.bodyAt(i));

/**
 * Kinetic energy, and potential energy above the room's lowest point. `lag` is how far a step of
 * semi-implicit Euler can put their sum out: m · g · v · dt / 2.
 */
export function energyOf(world, room, ignored, counts = () => true) {
  const [gx, gy] = world.gravity;
  const g = Math.hypot(gx, gy);
  const lowest = room.points
    ? Math.max(...room.points.map(([x, y]) => gx * x + gy * y))
    : g * room.radius;
  const sum = { energy: 0, lag: 0 };
  const add = (mass, x, y, vx, vy, turning) => {
    const speed = Math.hypot(vx, vy);
    sum.energy += mass * (lowest - gx * x - gy * y + (speed * speed) / 2) + turning;
    sum.lag += (mass * g * speed * world.dt) / 2;
  };
  const settings = new Map(Object.values(world.groups).map((group) => [group, group.get()]));
  forEachParticle(world, (group, i) => {
    if (group.name === ignored || !counts(group, i)) return;
    const mass = group.mass?.[i] ?? settings.get(group).mass;
    const rim = (group.spin?.[i] ?? 0) * (group.radius?.[i] ?? settings.get(group).radius);
    add(mass, group.x[i], group.y[i], group.vx[i], group.vy[i], (mass * rim * rim) / 4);
  });
  for (const { mass, x, y, vx, vy, inertia, spin } of bodiesOf(world)) {
    add(mass, x, y, vx, vy, spin && (inertia * spin * spin) / 2);
  }
  return sum;
}

/** Returns a function that gives the most work that a blob's gas has done so far: p₀ · A₀ · ln(A / A₀). */
function watchGas(world, name, definition) {
  const group = world.groups[definition.group];
  const { particles, links } = world.contents[name];
  function area() {
    const points = Array.from(particles, (id) => group.slotOf(id)).map((i) => [
      group.x[i],
      group.y[i],
    ]);
    return points.reduce((sum, [x, y], k) => {
      const [lastX, lastY] = points.at(k - 1);
      return sum + (lastX * y - lastY * x) / 2;
    }, 0);
  }
  const pressure = definition.pressure ?? BLOB_PRESSURE * particles.length * group.get().mass;
  const first = area();
  let largest = first;
  return () => {
    const left = new Set(group.links.id.subarray(0, group.links.count));
    if (links.every((id) => left.has(id))) largest = Math.max(largest, area());
    return pressure * first * Math.log(largest / first);
  };
}

/** The names of the particles that ride on bodies. */
function ridersOf(world) {
  const riders = new Set();
  for (const group of Object.values(world.groups)) {
    for (let i = 0; world.bodyCount > 0 && group.links && i < group.alive.length; i++)
      if (group.alive[i] === 1 && group.bodyOf(group.idAt(i))) riders.add(nameOf(group, i));
  }
  return riders;
}

/** Every spring starts at rest, so the energy in sight cannot pass what the start, the calls and gas gave. */
export function watchEnergy(world, { room, scene }) {
  const gases = Object.entries(scene.contents ?? {})
    .filter(([, { kind }]) => kind === 'blob')
    .map(([name, definition]) => watchGas(world, name, definition));
  // A body does not feel free particles, so to them it is a source.
  const ignored = world.bodyCount > 0 ? 'sparks' : undefined;
  let now = energyOf(world, room, ignored);
  let allowed = now.energy;
  let given = now.energy;
  let lag = now.lag;
  let riders;
  let bodyCount;
  return {
    beforeStep() {
      const work = energyOf(world, room, ignored).energy - now.energy;
      allowed += work;
      given += Math.max(work, 0);
      riders = ridersOf(world);
      bodyCount = world.bodyCount;
    },
    afterStep() {
      now = energyOf(world, room, ignored);
      lag = Math.max(lag, now.lag);
      // An attached particle weighs nothing while it rides. A collider that kills its body gives it back its mass.
      if (world.bodyCount < bodyCount) {
        const wasFree = (group, i) => !riders.has(nameOf(group, i));
        allowed += now.energy - energyOf(world, room, ignored, wasFree).energy;
      }
      const gasWork = gases.reduce((sum, workOf) => sum + workOf(), 0);
      if (now.energy <= allowed + gasWork + ENERGY_SHARE * given + 2 * lag + LEAST_ENERGY) return;
      return `energy: it rose to ${now.energy.toPrecision(4)} from ${allowed.toPrecision(4)}`;
    },
  };
}

/** How far a point is outside the room, which turns about the origin. */
function distanceOutside(room, angle, worldX, worldY) {
  if (room.radius) return Math.hypot(worldX, worldY) - room.radius;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [x, y] = [cos * worldX + sin * worldY, cos * worldY - sin * worldX];
  let furthest = -Infinity;
  for (const [k, [ax, ay]] of room.points.entries()) {
    const [bx, by] = room.points[(k + 1) % room.points.length];
    const distance = ((by - ay) * (x - ax) - (bx - ax) * (y - ay)) / Math.hypot(bx - ax, by - ay);
    furthest = Math.max(furthest, distance);
  }
  return furthest;
}

/** No centre leaves the room in a step. A call may put one outside, as by moving the body it is on. */
export function watchWalls(world, { room }) {
  let inside = new Set();
  function survey() {
    const { angle } = world.colliders.wall0;
    const distances = new Map();
    forEachParticle(world, (group, i) => {
      const distance = distanceOutside(room, angle, group.x[i], group.y[i]);
      distances.set(nameOf(group, i), distance);
    });
    for (const { id, x, y } of bodiesOf(world)) {
      distances.set(`body ${id}`, distanceOutside(room, angle, x, y));
    }
    return distances;
  }
  return {
    beforeStep() {
      const isInside = ([name, out]) => out < (inside.has(name) ? WALL_SLOP : 0);
      inside = new Set([...survey()].filter(isInside).map(([name]) => name));
    },
    afterStep() {
      for (const [name, out] of survey()) {
        if (out > WALL_SLOP && inside.has(name))
          return `wall: ${name} is ${out.toPrecision(2)} outside`;
      }
    },
  };
}

/** The engine kills a particle that goes non-finite. Only a spring that is known to be unstable may do that. */
export function watchLosses(world, story) {
  const excused = JSON.stringify(story).includes('allowUnstable') && OUTSIDER;
  return {
    beforeStep() {},
    afterStep() {
      const group = Object.values(world.groups).find(
        ({ name, lost }) => lost > 0 && name !== excused,
      );
      if (group) return `lost: ${group.name} had a particle that was not finite`;
    },
  };
}
