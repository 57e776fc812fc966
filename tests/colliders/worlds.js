import { createWorld } from 'fourbeat';

export const G = 9.81;
export const FLOOR = { shape: 'plane', point: [0, 0], normal: [0, 1] };
export const SOLID = { contact: 'solid', radius: 0.05 };

/** A world with one group, `dots`, and gravity unless the rest of the scene says otherwise. */
export async function worldOf(colliders, group = {}, scene = {}) {
  const world = await createWorld({
    gravity: [0, -G],
    groups: { dots: { capacity: 8, ...group } },
    colliders,
    ...scene,
  });
  return { world, dots: world.groups.dots };
}

export const WEIGHTLESS = { gravity: [0, 0] };

export function eventsOf(world) {
  const keys = 'type cause tick particle tag source x y normalX normalY speed'.split(' ');
  return Array.from({ length: world.events.count }, (_, i) =>
    Object.fromEntries(keys.map((key) => [key, world.events.at(i)[key]])),
  );
}

/** Metres with y up, and pixels with y down: a length is multiplied by `unit`, and a y by `up` too. */
export const SYSTEMS = ['f32', 'f64'].flatMap((precision) => [
  { name: `${precision} metres`, precision, unit: 1, up: 1 },
  { name: `${precision} pixels`, precision, unit: 100, up: -1 },
]);

const POINTS = ['point', 'normal', 'center', 'a', 'b', 'oneWay', 'velocity', 'pivot', 'gravity'];
const LENGTHS = ['radius', 'kick'];
const TURNS = ['angle', 'spin'];

/**
 * `worldOf`, written in metres with y up and run in a system. `spawn`, `moveTo` and `stateOf`
 * convert likewise.
 */
export async function worldIn({ precision, unit, up }, colliders, group = {}, scene = {}) {
  const point = ([x, y]) => [x * unit, y * unit * up];
  const field = (key, value) => {
    if (POINTS.includes(key)) return point(value);
    if (LENGTHS.includes(key)) return value * unit;
    if (TURNS.includes(key)) return value * up;
    if (key === 'surfaceSpeed') return value * unit * up;
    if (key === 'size') return value.map((side) => side * unit);
    return key === 'points' ? value.map(point) : value;
  };
  const each = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(key, value)]));
  const { world, dots } = await worldOf(
    each(colliders, (_, collider) => each(collider, field)),
    each(group, field),
    each({ precision, gravity: [0, -G], ...scene }, field),
  );
  return {
    world,
    dots,
    convert: (definition) => each(definition, field),
    spawn: (x, y, vx = 0, vy = 0, spin = 0) =>
      dots.spawn(...point([x, y]), ...point([vx, vy]), spin ? { spin: spin * up } : undefined),
    moveTo: (collider, x, y) => collider.moveTo(...point([x, y])),
    stateOf: (i) => ({
      x: dots.x[i] / unit,
      y: (dots.y[i] / unit) * up,
      vx: dots.vx[i] / unit,
      vy: (dots.vy[i] / unit) * up,
      spin: dots.spin ? dots.spin[i] * up : 0,
    }),
  };
}

export function run(world, ticks, eachTick = () => {}) {
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
    eachTick(tick);
  }
}
