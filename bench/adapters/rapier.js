// Rapier with its default solver settings, sleeping off.
// Options: deterministic, for that build instead of the SIMD one.
import { gatherState } from '../state.js';

export const OPTIONS = ['deterministic'];

const PACKAGES = {
  simd: '@dimforge/rapier2d-simd-compat',
  deterministic: '@dimforge/rapier2d-deterministic-compat',
};

/** Makes a world and fills it with `populate(R, world)`, which returns the particles' bodies. */
async function simulate(scene, { deterministic } = {}, populate) {
  const { default: R } = await import(deterministic ? PACKAGES.deterministic : PACKAGES.simd);
  await R.init();
  let world = new R.World({ x: 0, y: -scene.gravity });
  world.timestep = scene.dt;
  const bodies = populate(R, world);
  return {
    step: () => world.step(),
    read: () =>
      gatherState(scene.n, (i) => {
        const position = bodies[i].translation();
        const velocity = bodies[i].linvel();
        return [position.x, position.y, velocity.x, velocity.y];
      }),
    save: () => world.takeSnapshot(),
    // Rapier restores into a new world, so read() is of no use afterwards.
    restore(bytes) {
      world.free();
      world = R.World.restoreSnapshot(bytes);
    },
    dispose: () => world.free(),
  };
}

export async function pile(scene, options) {
  return simulate(scene, options, (R, world) => {
    const surface = (desc) => desc.setFriction(scene.friction).setRestitution(scene.restitution);
    for (const wall of scene.walls) {
      const box = surface(R.ColliderDesc.cuboid(wall.halfWidth, wall.halfHeight));
      world.createCollider(box.setTranslation(wall.x, wall.y));
    }
    return Array.from(scene.x, (x, i) => {
      const desc = R.RigidBodyDesc.dynamic().setTranslation(x, scene.y[i]).setCanSleep(false);
      const body = world.createRigidBody(desc);
      world.createCollider(surface(R.ColliderDesc.ball(scene.radii?.[i] ?? scene.radius)), body);
      return body;
    });
  });
}

export async function cloth(scene, options) {
  return simulate(scene, options, (R, world) => {
    // The points have mass but no collider, so collision detection costs nothing.
    const bodies = Array.from(scene.pinned, (pinned, i) => {
      const desc = pinned ? R.RigidBodyDesc.fixed() : R.RigidBodyDesc.dynamic();
      desc.setTranslation(scene.x[i], scene.y[i]).setLinvel(scene.vx[i], 0);
      return world.createRigidBody(desc.setAdditionalMass(1).lockRotations().setCanSleep(false));
    });

    // Rapier has no rigid distance joint. A rope is the nearest: it resists stretching only.
    // A large net of ropes diverges in 0.20.0 (our deterministic build) but not in 0.19.3.
    const centre = { x: 0, y: 0 };
    const rope = R.JointData.rope(scene.spacing, centre, centre);
    scene.linkA.forEach((a, k) => {
      const b = scene.linkB[k];
      if (scene.pinned[a] && scene.pinned[b]) return;
      world.createImpulseJoint(rope, bodies[a], bodies[b], true);
    });
    return bodies;
  });
}
