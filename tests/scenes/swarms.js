const box = (width, height, center = [0, 0]) => ({ shape: 'box', center, size: [width, height] });
const fill = (group, region, spacing, more) => ({
  kind: 'fill',
  group,
  region,
  spacing,
  jitter: 1,
  ...more,
});

export default [
  {
    name: 'life',
    ticks: 12,
    scene: {
      groups: {
        birds: { capacity: 900, bounds: { size: [9, 7], edge: 'wrap' } },
        cells: {
          capacity: 1300,
          drag: 5,
          attributes: ['tag'],
          bounds: { size: [9, 7], edge: 'wrap' },
        },
      },
      forces: {
        fear: {
          kind: 'pair',
          group: 'birds',
          from: 'cells',
          range: 0.5,
          curve: [
            [0.1, -3],
            [0.5, -1],
            [0.9, 1],
          ],
        },
        flock: {
          kind: 'flock',
          group: 'birds',
          range: 0.8,
          separation: 6,
          alignment: 6,
          cohesion: 3,
          speed: [2, 3],
        },
        life: {
          kind: 'pair',
          group: 'cells',
          range: 1,
          strength: 10,
          curve: [
            [0, -1],
            [0.3, 0],
          ],
          tagCurve: [
            [0.3, 0],
            [0.65, 1],
            [1, 0],
          ],
          matrix: [
            [1, -0.4],
            [0.6, 0.2],
          ],
        },
      },
      emitters: {
        cells: { group: 'cells', region: { shape: 'box', size: [10, 8] }, rate: 9000, tag: [0, 1] },
      },
      contents: { birds: fill('birds', box(9, 7), 0.3) },
    },
    update(world) {
      if (world.tick === 3) world.forces.life.setPair(1, 0, -1);
      if (world.tick === 8) world.groups.cells.set({ bounds: { size: [6, 6], edge: 'kill' } });
    },
  },
  {
    name: 'gravitation',
    ticks: 8,
    scene: {
      groups: {
        rocks: { capacity: 150, contact: 'solid', radius: 0.05, links: 20 },
        stars: { capacity: 2000, integrator: 'verlet', attributes: ['mass'] },
        water: { capacity: 150, contact: 'fluid', radius: 0.05 },
      },
      forces: { pull: { kind: 'gravitation', strength: 0.01, softening: 0.05 } },
      contents: {
        rocks: fill('rocks', box(1, 1, [-1, 0]), 0.1, { jitter: 0 }),
        rope: { kind: 'rope', group: 'rocks', from: [-1, 1], to: [1, 1] },
        stars: fill('stars', box(4, 4), 0.1, { mass: [0.5, 2] }),
        water: fill('water', box(1, 1, [1, 0]), 0.1, { jitter: 0 }),
      },
    },
  },
];
