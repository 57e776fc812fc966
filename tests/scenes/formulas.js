const fields = ['heat', 'home'];
const onBirth = 'home = x; color.g = random()';
const onTick = `
  heat = mix(heat, exp(-hypot(x, y)) + log(1 + age) % 0.1, rate)
  tag += heat ** heat > 0.8; alive = random() > 0.002`;
const sway = {
  kind: 'formula',
  params: { k: 3 },
  code: `
    ax = k * (home - x) + noise(x, y, time) + random() - 0.5
    ay = heat * sin(atan2(y, x) * tag) + color.g * cos(time)`,
};
const kind = { attributes: ['color', 'tag'], fields, params: { rate: 0.1 }, onBirth, onTick };
const region = (x) => ({ shape: 'box', center: [x, 0.6], size: [1, 1] });

function update(world) {
  world.forces.sway.setParam('k', 3 * world.random());
  if (world.tick === 20) world.forces.sway.set({ code: `${sway.code} - vy` });
}

export default [
  {
    name: 'free',
    ticks: 30,
    scene: {
      groups: { p: { capacity: 20_000, drag: 0.5, ...kind } },
      forces: { sway },
      emitters: {
        e: {
          group: 'p',
          region: { shape: 'circle', radius: 2 },
          rate: 40_000,
          prewarm: 0.1,
          lifetime: [0.3, 1],
          fields: { heat: [0.1, 1] },
        },
      },
    },
    update,
  },
  {
    name: 'solved',
    ticks: 30,
    scene: {
      gravity: [0, -9.81],
      groups: {
        sand: { capacity: 700, contact: 'solid', radius: 0.02, ...kind },
        water: { capacity: 400, contact: 'fluid', radius: 0.03, ...kind },
      },
      forces: { sway },
      colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
      contents: {
        heap: { kind: 'fill', group: 'sand', region: region(-0.6), fields: { heat: [0.1, 1] } },
        pool: { kind: 'fill', group: 'water', region: region(0.6) },
      },
    },
    update,
  },
];
