const box = (width, height = width) => ({ shape: 'box', size: [width, height] });
const circle = (radius) => ({ shape: 'circle', radius });
const corners = (...flat) =>
  Array.from({ length: flat.length / 2 }, (_, k) => flat.slice(2 * k, 2 * k + 2));
const SHAPES = [
  box(0.4, 0.3),
  circle(0.2),
  { shape: 'capsule', a: [-0.15, 0], b: [0.15, 0], radius: 0.1 },
  { shape: 'polygon', points: corners(0, 0, 0.4, 0, 0.4, 0.15, 0.15, 0.15, 0.15, 0.4, 0, 0.4) },
];
const wheel = (x) => ({ shapes: [circle(0.3)], position: [x, 0.3], friction: 1 });
const axle = (b) => ({
  kind: 'wheel',
  a: 'car',
  b,
  axis: [0, 1],
  compliance: 0.01,
  damping: 4,
  range: [-0.1, 0.1],
  motor: { maxTorque: 3 },
});

export default [
  {
    name: 'yard',
    ticks: 70,
    scene: {
      gravity: [0, -9.81],
      maxSubsteps: 8,
      limits: { bodies: 420 },
      colliders: {
        ground: { shape: 'chain', points: corners(-12, 3, -8, 0, 0, 0, 8, 0, 14, 3) },
        paddle: { ...box(2, 0.2), center: [5, 1.3], spin: 2 },
        gate: { ...box(3, 1), center: [2, 2], response: 'sense' },
        pit: { ...circle(0.3), center: [8, 2], response: 'kill' },
      },
      bodies: {
        car: { shapes: [box(1.6, 0.2)], position: [-6, 0.7] },
        rear: wheel(-6.6),
        front: wheel(-5.4),
        crate: { shapes: [box(0.5)], position: [-2, 0.25], contactEvents: true },
        sign: { shapes: [box(1, 0.2)], position: [-4, 3] },
        lamp: { shapes: [circle(0.2)], position: [-3, 2] },
        lift: { shapes: [box(1, 0.1)], position: [-1, 2] },
      },
      joints: {
        rear: axle('rear'),
        front: axle('front'),
        bracket: { kind: 'weld', a: 'sign', anchor: [-4.5, 3], breakTorque: 3 },
        cord: { kind: 'distance', a: 'lamp', b: 'sign', range: [0, 1.5] },
        rail: { kind: 'slider', a: 'lift', axis: [0, 1], motor: { speed: 0.5, maxForce: 9 } },
        hand: { kind: 'grab', a: 'lamp', maxForce: 0.5 },
      },
    },
    setup(world) {
      for (let k = 0; k < 400; k++) {
        const position = [0.5 * (k % 20), 2.5 + 0.5 * Math.floor(k / 20)];
        const material = { restitution: k % 3 ? 0 : 0.6, contactEvents: k % 7 === 0 };
        world.addBody({
          shapes: [SHAPES[k % 4]],
          position,
          velocity: [0, -4],
          spin: (k % 5) - 2,
          ...material,
        });
      }
    },
    update(world) {
      const { tick, joints } = world;
      joints.rear.drive(-tick / 10);
      joints.hand.moveTo(-3, 2 + tick / 50);
      if (tick % 4 === 1) world.bodyAt(7 + tick).remove();
      if (tick % 9 === 0)
        world.addBody({ shapes: [SHAPES[tick % 4]], position: [4, 14], velocity: [1, -90] });
      if (tick === 50) world.bodies.crate.applyImpulse(1, 0);
    },
  },
  {
    name: 'beach',
    ticks: 50,
    scene: {
      gravity: [0, -9.81],
      groups: {
        sand: {
          capacity: 700,
          contact: 'solid',
          radius: 0.03,
          mass: 0.004,
          friction: 0.5,
          attributes: ['spin'],
        },
        water: { capacity: 400, contact: 'fluid', radius: 0.03, mass: 0.004 },
        rope: { capacity: 30, links: 30, radius: 0.02, mass: 0.01 },
        spray: { capacity: 600, restitution: 0.5 },
      },
      colliders: { tank: { ...box(4, 8), center: [0, 4], container: true } },
      emitters: {
        hose: {
          group: 'spray',
          position: [0, 3],
          rate: 600,
          lifetime: 1,
          speed: 3,
          angle: [-3, 0],
        },
      },
      contents: {
        dune: { kind: 'fill', group: 'sand', region: { ...box(2, 1), center: [-1, 0.5] } },
        pool: { kind: 'fill', group: 'water', region: { ...box(1.8, 0.7), center: [1, 0.35] } },
        line: { kind: 'rope', group: 'rope', from: [0, 3], to: [1, 3], pin: 'start' },
      },
    },
    setup(world) {
      for (let k = 0; k < 12; k++)
        world.addBody({
          shapes: [SHAPES[k % 4]],
          position: [0.55 * (k % 6) - 1.6, 1.3 + 0.6 * Math.floor(k / 6)],
        });
      const lantern = world.addBody({ shapes: [box(0.3)], position: [1, 3] });
      world.groups.rope.attach(world.contents.line.particles.at(-1), lantern);
    },
  },
  {
    name: 'quarry',
    ticks: 60,
    scene: {
      gravity: [0, -9.81],
      groups: {
        sand: { capacity: 500, contact: 'solid', radius: 0.03, mass: 0.004, friction: 0.5 },
      },
      colliders: { pit: { ...box(5, 6), center: [0, 3], container: true } },
      bodies: {
        car: { shapes: [box(1.6, 0.2)], position: [-1.4, 0.7] },
        rear: wheel(-2),
        front: wheel(-0.8),
        mill: { shapes: [box(1, 0.08), box(0.08, 1)], position: [1.4, 1] },
      },
      joints: {
        rear: axle('rear'),
        front: axle('front'),
        shaft: { kind: 'hinge', a: 'mill', motor: { speed: 3, maxTorque: 5 } },
      },
      contents: {
        bed: { kind: 'fill', group: 'sand', region: { ...box(2.8, 0.4), center: [1, 0.2] } },
        load: { kind: 'fill', group: 'sand', region: { ...box(1, 0.4), center: [-1.4, 1.05] } },
        fall: { kind: 'fill', group: 'sand', region: { ...box(0.6), center: [1.4, 2] } },
      },
    },
    setup(world) {
      world.joints.rear.drive(-6);
    },
  },
];
