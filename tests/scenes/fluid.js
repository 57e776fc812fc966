const gravity = [0, -9.81];
const colliders = { tank: { shape: 'box', center: [1.5, 2], size: [3, 4], container: true } };
const fill = (group, center, size, velocity) => ({
  kind: 'fill',
  group,
  region: { shape: 'box', center, size },
  velocity,
});

export default [
  {
    name: 'dam',
    ticks: 20,
    scene: {
      gravity,
      groups: { water: { capacity: 700, contact: 'fluid', radius: 0.04 } },
      colliders,
      contents: { column: fill('water', [0.8, 1.2], [1.6, 2.4], [2, -2]) },
      emitters: { tap: { group: 'water', position: [2.5, 1], bursts: [{ time: 0.1, count: 50 }] } },
    },
  },
  {
    name: 'broth',
    ticks: 15,
    scene: {
      gravity,
      substeps: 9,
      groups: {
        water: { capacity: 400, contact: 'fluid', radius: 0.04 },
        oil: { capacity: 200, contact: 'fluid', radius: 0.05, viscosity: 0.3, cohesion: 10 },
        wood: { capacity: 20, bodies: 1, contact: 'solid', radius: 0.05, friction: 0.3 },
        thread: { capacity: 6, links: 5 },
      },
      colliders,
      contents: {
        water: fill('water', [1.5, 0.32], [3, 0.64]),
        oil: fill('oil', [0.7, 1.2], [1.2, 1], [1, -3]),
        crate: {
          kind: 'body',
          group: 'wood',
          region: { shape: 'box', size: [0.4, 0.4] },
          position: [2.2, 0.9],
          velocity: [0, -3],
        },
        thread: {
          kind: 'rope',
          group: 'thread',
          from: [1, 1],
          to: [2, 1],
          segments: 5,
          pin: 'start',
        },
      },
    },
  },
];
