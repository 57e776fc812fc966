export default [
  {
    // A shelf of discs and a rope fall asleep, and each is woken before and after the halfway tick.
    name: 'shelf',
    ticks: 240,
    scene: {
      gravity: [0, -9.81],
      substeps: 6,
      groups: {
        discs: { capacity: 130, contact: 'solid', radius: 0.05, friction: 0.5, drag: 6, links: 4 },
      },
      colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
    },
    setup({ groups: { discs } }) {
      for (let i = 0; i < 120; i++) discs.spawn(0.3 * (i >> 2), 0.05 + 0.1 * (i & 3));
      discs.pin(discs.addRope({ from: [4, 2], to: [4, 1.5], segments: 4 }).particles[0]);
    },
    update({ tick, groups: { discs } }) {
      if (tick === 110) discs.kill(0);
      if (tick === 115) discs.spawn(9.5, 0.2, -8, 0);
      if (tick === 130) discs.vx[124] = 1;
    },
  },
];
