// Drops a particle for two ticks with every build, and prints where it is.
import { createWorld } from 'fourbeat';

const heights = [];
for (const precision of ['f32', 'f64']) {
  for (const threads of [1, 2]) {
    const scene = { precision, gravity: [0, -9.81], groups: { balls: { capacity: 1 } } };
    const world = await createWorld(scene, { threads });
    const { balls } = world.groups;
    const id = balls.spawn(0, 0, 0, 0);
    world.step(2);
    heights.push(balls.y[balls.slotOf(id)]);
  }
}
console.log(JSON.stringify(heights));
