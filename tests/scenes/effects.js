const floor = { shape: 'plane', point: [0, -1], normal: [0, 1] };
const corners = [
  [-1, 0],
  [0, 0.3],
  [1, 0],
  [0, 1],
];

const SHAPES = {
  line: { a: [-1, 0], b: [1, 1] },
  circle: { radius: 1 },
  ring: { radius: 1, innerRadius: 0.5 },
  box: { size: [2, 1] },
  polygon: { points: corners },
  points: { points: corners },
};

export default [
  {
    name: 'shapes',
    ticks: 30,
    scene: {
      gravity: [0, -9.81],
      groups: { p: { capacity: 2500, attributes: ['radius', 'mass', 'spin', 'color', 'tag'] } },
      emitters: Object.fromEntries(
        Object.entries(SHAPES).map(([shape, fields]) => [
          shape,
          {
            group: 'p',
            region: { shape, ...fields },
            rate: 900,
            distanceRate: 100,
            bursts: [{ time: 0.03, count: 40 }],
            duration: 0.15,
            period: 0.21,
            prewarm: 0.3,
            speed: [0, 2],
            radialSpeed: [1, 2],
            inherit: 0.3,
            lifetime: [0.1, 0.6],
            radius: [0.01, 0.02],
            mass: [1, 2],
            rotation: [0, 6],
            spin: [-20, 20],
            color: [0xff0000ff, 0x00ff00ff],
            tag: [0, 9],
          },
        ]),
      ),
    },
    update(world) {
      world.emitters.line.moveTo(world.tick / 4, world.random(), world.tick / 5);
      world.emitters.ring.burst(3, world.random(), 0);
    },
  },
  {
    name: 'forces',
    ticks: 30,
    scene: {
      groups: { p: { capacity: 3000, drag: 0.2 } },
      forces: {
        air: {
          kind: 'drag',
          quadratic: 0.3,
          region: { shape: 'circle', radius: 1, outside: true },
        },
        eddies: { kind: 'turbulence', strength: 8, scale: 0.7, frequency: 0.4 },
        grid: { kind: 'field', size: [3, 3], columns: 2, vectors: corners, strength: 5 },
        gust: { kind: 'wind', velocity: [2, 0], region: { shape: 'box', size: [1, 2], fade: 1 } },
        whirl: { kind: 'vortex', position: [0.5, 0], strength: 3, softening: 0.2 },
      },
      emitters: { e: { group: 'p', region: { shape: 'box', size: [4, 4] }, rate: 6000 } },
    },
  },
  {
    name: 'sub-emitters',
    ticks: 30,
    scene: {
      gravity: [0, -9.81],
      groups: {
        shells: { capacity: 1000, restitution: 0.6 },
        stars: { capacity: 80_000, drag: 1 },
      },
      colliders: { floor },
      emitters: {
        mortar: { group: 'shells', rate: 2000, speed: [3, 9], lifetime: [0.1, 0.3], duration: 0.2 },
        burst: {
          group: 'stars',
          trigger: { on: 'death', group: 'shells', count: [150, 250] },
          speed: [0, 4],
          inherit: 0.5,
          lifetime: [0.1, 0.4],
        },
        splash: {
          group: 'stars',
          trigger: { on: 'collision', group: 'shells', count: 5 },
          speed: 2,
          angle: [-1, 1],
        },
      },
    },
  },
];
