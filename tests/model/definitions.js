// Random definitions that are all valid.

const attributes = ['radius', 'mass', 'angle', 'spin', 'color', 'tag'];

const GROUPS = {
  cloth: { capacity: 60, links: 120, contactEvents: true, deathEvents: true },
  motes: { capacity: 7, whenFull: 'drop', integrator: 'verlet' },
  rocks: { capacity: 100, contact: 'solid', radius: 0.05, links: 40, bodies: 4, attributes },
  sand: {
    capacity: 60,
    contact: 'solid',
    radius: 0.05,
    friction: 0.4,
    rollingResistance: 0.1,
    attributes,
  },
  sparks: { capacity: 300, attributes, deathEvents: true, contactEvents: true },
  water: { capacity: 60, contact: 'fluid', radius: 0.05 },
};

export const GROUP_NAMES = Object.keys(GROUPS);

/** Those with room for links. */
export const LINKED = ['cloth', 'rocks'];

const hasAttributes = (name) => Boolean(GROUPS[name].attributes);
const groupFilter = (dice) => dice.list(1, 3, () => dice.pick(GROUP_NAMES));

/** A polygon that every ray from its middle leaves once, so it is simple, and often concave. */
export function star(dice, reach = 1) {
  const [x, y] = dice.point();
  const corners = dice.whole(3, 7);
  return Array.from({ length: corners }, (_, k) => {
    const [radius, angle] = [reach * dice.between(0.5, 1), (2 * Math.PI * k) / corners];
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

export function force(dice) {
  const position = dice.point();
  const strength = dice.between(-5, 5);
  const drag = dice.some({ linear: dice.between(0, 100), quadratic: dice.between(0, 10) });
  const region = {
    shape: 'circle',
    radius: 1,
    ...dice.some({ center: dice.point(), fade: 0.5, outside: true }),
  };
  return {
    ...dice.pick([
      { kind: 'spring', anchor: position, stiffness: dice.pick([40, 4e3, 4e6]) },
      { kind: 'spring', anchor: position, stiffness: 4e9, allowUnstable: true },
      { kind: dice.pick(['attractor', 'vortex']), position, strength },
      { kind: 'turbulence', strength, scale: 0.5, frequency: dice.between(0, 2) },
      { kind: 'drag', ...drag },
      { kind: 'wind', velocity: dice.point(5), ...drag },
      { kind: 'field', size: [2, 2], columns: 2, vectors: dice.list(6, 6, () => dice.point(5)) },
    ]),
    ...dice.some({ group: groupFilter(dice), region }),
  };
}

export const colliderSettings = (dice) =>
  dice.some({
    group: groupFilter(dice),
    response: dice.pick(['bounce', 'bounce', 'kill', 'sense']),
    restitution: dice.pick([0, 0.5, 1]),
    friction: dice.between(0, 2),
    angle: dice.between(-7, 7),
    ...dice.some({ oneWay: [0.5, 1], surfaceSpeed: dice.between(-2, 2), kick: dice.between(0, 2) }),
    ...dice.some({ pivot: dice.point(), velocity: dice.point(), spin: dice.between(-5, 5) }),
  });

export function collider(dice) {
  const [a, b, radius] = [dice.point(), dice.point(), dice.between(0.05, 1)];
  const container = dice.chance(0.3);
  return {
    ...dice.pick([
      { shape: 'plane', point: a, normal: b },
      { shape: 'circle', center: a, radius, container },
      { shape: 'segment', a, b },
      { shape: 'capsule', a, b, radius, container },
      { shape: 'box', center: a, size: dice.size(2), container },
      { shape: 'polygon', points: star(dice), container },
      { shape: 'chain', points: star(dice), closed: container },
    ]),
    ...colliderSettings(dice),
  };
}

export const emitterSettings = (dice) =>
  dice.some({
    position: dice.point(),
    heading: dice.between(-7, 7),
    region: dice.pick([
      { shape: 'line', a: dice.point(), b: dice.point() },
      { shape: dice.pick(['circle', 'ring']), radius: 0.5 },
      { shape: 'box', size: dice.size() },
      { shape: dice.pick(['polygon', 'points']), points: star(dice) },
    ]),
    rate: dice.pick([0, 30, 600]),
    distanceRate: dice.between(0, 10),
    bursts: dice.list(0, 2, () => ({ time: dice.between(0, 0.05), count: dice.whole(0, 20) })),
    duration: dice.between(0, 0.2),
    speed: dice.range(0, 5),
    angle: dice.range(0, 3),
    radialSpeed: dice.range(-1, 1),
    inherit: dice.between(0, 1),
    lifetime: dice.range(0, 0.2),
  });

const traits = (dice) =>
  dice.some({ radius: dice.between(0.02, 0.1), mass: dice.between(0.5, 4), color: 255, tag: -3 });

export function emitter(dice) {
  const group = dice.pick(GROUP_NAMES);
  const on = dice.pick(['death', 'collision']);
  return {
    group,
    ...emitterSettings(dice),
    ...(hasAttributes(group) && { ...traits(dice), ...dice.some({ rotation: 1, spin: [-2, 2] }) }),
    ...dice.pick([
      {},
      { prewarm: 0.1 },
      { period: 0.1, ...dice.some({ cycles: 2 }) },
      { trigger: { on, group: groupFilter(dice), count: dice.pick([1, [0, 3]]) } },
    ]),
  };
}

export const groupSettings = (dice, contact) =>
  dice.some({
    ...(contact === 'fluid' && { viscosity: dice.pick([0, 0.1]), cohesion: dice.pick([0, 50]) }),
    whenFull: dice.pick(['overwrite', 'drop']),
    radius: dice.between(0.03, 0.08),
    mass: dice.between(0.5, 4),
    drag: dice.pick([0, 1, 1e4]),
    restitution: dice.pick([0, 0.5, 1]),
    friction: dice.pick([0, 0.5, 2]),
    meets: groupFilter(dice),
    deathEvents: dice.chance(0.5),
    contactEvents: dice.chance(0.5),
  });

export const spawnOptions = (dice, group) => ({
  ...dice.some({ lifetime: dice.between(0, 0.3) }),
  ...(hasAttributes(group) && traits(dice)),
});

export const region = (dice) =>
  dice.pick([
    { shape: 'box', center: dice.point(), size: dice.size(0.4), angle: dice.between(0, 1) },
    { shape: 'circle', center: dice.point(), radius: 0.2 },
    { shape: 'polygon', points: star(dice, 0.4) },
  ]);

export const softness = (dice) =>
  dice.some({ compliance: dice.pick([0, 1e-4, 1]), damping: dice.between(0, 5) });

export const material = (dice) => ({
  ...softness(dice),
  ...dice.some({ tear: dice.between(1, 2), slack: true }),
});

export const weave = (dice) => ({
  ...material(dice),
  ...dice.some({ velocity: dice.point(5), lifetime: 0.1, bendCompliance: dice.pick([0, 0.01]) }),
});

export const bodyState = (dice) =>
  dice.some({
    position: dice.point(),
    angle: dice.between(-7, 7),
    velocity: dice.point(dice.pick([3, 1000])),
    spin: dice.between(-300, 300),
  });

export const scene = (dice) => ({
  precision: dice.pick(['f32', 'f64']),
  substeps: dice.pick([1, 4, 16]),
  ...dice.some({ maxSubsteps: 32, sleep: false }),
  gravity: [0, -9.81],
  groups: GROUPS,
  forces: { breeze: { kind: 'wind', velocity: [1, 0], group: 'sparks' } },
  colliders: { floor: { shape: 'plane', point: [0, -1], normal: [0, 1] } },
  emitters: { jet: { group: 'sparks', rate: 300, speed: 3, lifetime: 0.1 } },
  contents: {
    pebble: {
      kind: 'body',
      group: 'rocks',
      points: [
        [0, 0],
        [0.1, 0],
      ],
    },
  },
  limits: { forces: 4, colliders: 5, emitters: 4, events: 16, points: 100 },
  user: 2,
});
