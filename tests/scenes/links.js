const floor = { shape: 'plane', point: [0, 0], normal: [0, 1] };
const box = (size) => ({ shape: 'box', size });

export default [
  {
    name: 'links',
    ticks: 40,
    scene: {
      gravity: [0, -9.81],
      groups: {
        cape: { capacity: 1600, links: 9000 },
        jelly: { capacity: 200, links: 400, contact: 'solid', radius: 0.04, friction: 0.3 },
      },
      forces: { breeze: { kind: 'wind', group: 'cape', velocity: [6, 0] } },
      colliders: { floor },
      contents: {
        cape: {
          kind: 'cloth',
          group: 'cape',
          corner: [0, 4],
          size: [2, 2],
          columns: 41,
          rows: 36,
          pin: 'corners',
          tear: 1.15,
          slack: true,
          bendCompliance: 0.01,
          shearCompliance: 0.01,
        },
        blob: {
          kind: 'blob',
          group: 'jelly',
          center: [0, 1.1],
          radius: 0.4,
          compliance: 1e-5,
          damping: 20,
        },
        rope: {
          kind: 'rope',
          group: 'jelly',
          from: [-1, 0.6],
          to: [1, 0.6],
          length: 2.2,
          pin: 'both',
        },
      },
    },
    update(world) {
      const { cape, jelly } = world.groups;
      cape.moveTo(0, -0.03 * world.tick, 4);
      if (world.tick === 5) cape.link(1475, 0, { group: 'jelly', compliance: 0.01 });
      if (world.tick === 9) cape.kill(700);
      if (world.tick === 25) jelly.unlink(jelly.links.id[3]);
    },
  },
  {
    name: 'bodies',
    ticks: 40,
    scene: {
      gravity: [0, -9.81],
      groups: {
        rocks: {
          capacity: 1200,
          bodies: 70,
          links: 1,
          contact: 'solid',
          radius: 0.04,
          friction: 0.4,
          restitution: 0.3,
        },
      },
      colliders: { floor, ramp: { shape: 'segment', a: [-1, 0.5], b: [1, 0] } },
      contents: {
        wheel: {
          kind: 'body',
          group: 'rocks',
          region: { shape: 'circle', radius: 0.3 },
          position: [-0.8, 0.9],
        },
        see: { kind: 'body', group: 'rocks', region: box([1.04, 0.08]), position: [2, 0.3] },
      },
    },
    update(world) {
      const { rocks } = world.groups;
      const { see, wheel } = world.contents;
      for (let i = 0; i < 3 && world.tick < 22; i++) {
        const position = [3 * world.random(), 1 + world.random()];
        rocks.addBody({ region: box([0.32, 0.24]), position, velocity: [0, -4], spin: 9 });
      }
      if (!world.tick) rocks.pin(see.particles[6]);
      if (world.tick === 12) rocks.link(wheel.particles[0], see.particles[0], { compliance: 0.01 });
      if (world.tick === 20) rocks.kill(wheel.particles[3]);
      if (world.tick === 30) rocks.bodyOf(100).remove();
      wheel.applyTorque(-20);
    },
  },
];
