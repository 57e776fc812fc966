export default [
  {
    name: 'fountain',
    ticks: 14,
    scene: {
      gravity: [0, -9.81],
      groups: { sparks: { capacity: 140_000, drag: 0.5, restitution: 0.5, friction: 0.2 } },
      colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
      emitters: {
        fountain: {
          group: 'sparks',
          position: [0, 0.01],
          rate: 1_200_000,
          speed: [0.1, 1],
          angle: [1.22, 1.92],
          lifetime: [0.06, 0.15],
        },
      },
    },
    update(world) {
      if (world.tick === 11) world.emitters.fountain.set({ rate: 2_000_000 });
    },
  },
  {
    name: 'integrators',
    ticks: 60,
    scene: {
      seed: 7,
      groups: {
        bobs: { capacity: 3000, mass: 2 },
        comets: { capacity: 3000, integrator: 'explicit', whenFull: 'drop' },
        planets: { capacity: 3000, integrator: 'verlet' },
      },
      forces: {
        sun: { kind: 'attractor', position: [0, 0], strength: 1, softening: 0.1 },
        tether: { kind: 'spring', group: 'bobs', anchor: [0.5, 0], stiffness: 40 },
      },
    },
    update(world) {
      for (const group of [world.groups.bobs, world.groups.comets, world.groups.planets]) {
        for (let i = 0; i < 60; i++) group.spawn(1 + world.random(), 0, 0, world.random());
      }
    },
  },
];
