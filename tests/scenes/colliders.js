import { castRay, explode } from 'fourbeat';

// Only arithmetic that every engine rounds alike may shape a scene.
const hills = Array.from({ length: 120 }, (_, i) => [
  i / 20 - 3,
  (((i % 30) - 15) * ((i % 30) - 15)) / 900,
]);
const hit = {};

export default [
  {
    name: 'level',
    ticks: 40,
    scene: {
      gravity: [0, -9.81],
      groups: {
        drops: {
          capacity: 300,
          radius: 0.02,
          restitution: 0.4,
          friction: 0.3,
          contactEvents: true,
        },
        sparks: { capacity: 9000, restitution: 0.6 },
      },
      colliders: {
        bat: { shape: 'capsule', a: [1, 1], b: [1.8, 1], radius: 0.05, spin: 12 },
        gate: { shape: 'circle', center: [0, 0.5], radius: 0.2, response: 'sense', group: 'drops' },
        ground: { shape: 'chain', points: hills },
        lava: { shape: 'segment', a: [-2.8, 1], b: [-2, 1.5], response: 'kill' },
        room: { shape: 'box', center: [0, 1], size: [5.8, 4], container: true },
        tooth: {
          shape: 'polygon',
          points: [
            [-1.5, 0.6],
            [-0.5, 0.6],
            [-0.5, 1.2],
            [-1, 0.8],
            [-1.5, 1.2],
          ],
        },
      },
      emitters: {
        drip: { group: 'drops', position: [0, 1], rate: 400, speed: [1, 9] },
        spray: { group: 'sparks', position: [0, 0.5], rate: 9000, speed: [0, 12], lifetime: 0.4 },
      },
    },
    update(world) {
      if (world.tick === 15) world.colliders.tooth.moveTo(-0.9, 1, 0.5);
      if (world.tick % 8 === 0 && castRay(world, 0, 2, world.random(), -1, hit)) {
        explode(world.groups.drops, hit.x, hit.y, 1, 3);
      }
    },
  },
  {
    name: 'drum',
    ticks: 30,
    scene: {
      gravity: [0, -9.81],
      substeps: 6,
      groups: {
        sand: { capacity: 300, contact: 'solid', radius: 0.04, friction: 0.3, restitution: 0.2 },
      },
      colliders: {
        drum: { shape: 'circle', center: [0, 0], radius: 0.8, container: true, spin: 3 },
        shelf: { shape: 'box', center: [0, -0.5], size: [0.4, 0.05] },
        vane: { shape: 'segment', a: [0.6, 0], b: [0.8, 0], pivot: [0, 0], angle: -2, spin: 3 },
      },
      contents: {
        sand: {
          kind: 'fill',
          group: 'sand',
          region: { shape: 'circle', center: [0, 0.1], radius: 0.55 },
        },
      },
    },
  },
];
