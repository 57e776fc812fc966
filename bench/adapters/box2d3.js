// Box2D v3, sleeping off. Under Node the package picks its SIMD build.
// Options: tuned, for 8 substeps and 60 Hz contacts instead of 4 and 30 Hz; threads=N.
import loadBox2D from 'box2d3-wasm';
import { gatherState } from '../state.js';

export const OPTIONS = ['tuned', 'threads'];

/** Makes a world and fills it with `populate(b2, world)`, which returns the particles' bodies. */
async function simulate(scene, { tuned = false, threads = 1 } = {}, populate) {
  // Each world gets its own module instance; the few set-up objects are freed along with it.
  const b2 = await loadBox2D({ pthreadCount: threads - 1 });
  const def = b2.b2DefaultWorldDef();
  def.gravity.Set(0, -scene.gravity);
  def.enableSleep = false;
  if (tuned) def.contactHertz = 60;
  const substeps = tuned ? 8 : 4;
  const tasks = threads > 1 && new b2.TaskSystem(threads);
  const world = tasks ? b2.b2CreateThreadedWorld(def, tasks) : b2.b2CreateWorld(def);
  const bodies = populate(b2, world);
  const unwrap = (vector) => {
    const pair = [vector.x, vector.y];
    vector.delete();
    return pair;
  };
  return {
    step() {
      b2.b2World_Step(world, scene.dt, substeps);
      if (tasks) tasks.ClearTasks();
    },
    read: () =>
      gatherState(scene.n, (i) => [
        ...unwrap(b2.b2Body_GetPosition(bodies[i])),
        ...unwrap(b2.b2Body_GetLinearVelocity(bodies[i])),
      ]),
    dispose() {
      b2.b2DestroyWorld(world);
      if (tasks) tasks.delete();
    },
  };
}

/** Builds the scene's walls, and returns the definitions for what falls between them. */
function openBox(scene, b2, world) {
  const bodyDef = b2.b2DefaultBodyDef();
  const shapeDef = b2.b2DefaultShapeDef();
  shapeDef.material.friction = scene.friction;
  shapeDef.material.restitution = scene.restitution;
  for (const wall of scene.walls) {
    bodyDef.position.Set(wall.x, wall.y);
    const box = b2.b2MakeBox(wall.halfWidth, wall.halfHeight);
    b2.b2CreatePolygonShape(b2.b2CreateBody(world, bodyDef), shapeDef, box);
  }
  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  return { bodyDef, shapeDef };
}

export async function bodies(scene, options) {
  return simulate(scene, options, (b2, world) => {
    const { bodyDef, shapeDef } = openBox(scene, b2, world);
    const square = b2.b2MakeBox(scene.side / 2, scene.side / 2);
    return Array.from(scene.x, (x, i) => {
      bodyDef.position.Set(x, scene.y[i]);
      bodyDef.rotation = b2.b2MakeRot(scene.angle[i]);
      bodyDef.angularVelocity = scene.spin[i];
      const body = b2.b2CreateBody(world, bodyDef);
      b2.b2CreatePolygonShape(body, shapeDef, square);
      return body;
    });
  });
}

export async function pile(scene, options) {
  return simulate(scene, options, (b2, world) => {
    const { bodyDef, shapeDef } = openBox(scene, b2, world);
    const circle = new b2.b2Circle();
    circle.center.Set(0, 0);
    return Array.from(scene.x, (x, i) => {
      circle.radius = scene.radii?.[i] ?? scene.radius;
      bodyDef.position.Set(x, scene.y[i]);
      const body = b2.b2CreateBody(world, bodyDef);
      b2.b2CreateCircleShape(body, shapeDef, circle);
      return body;
    });
  });
}

export async function cloth(scene, options) {
  return simulate(scene, options, (b2, world) => {
    // The points have mass but no shape, so collision detection costs nothing.
    const massData = new b2.b2MassData();
    massData.center.Set(0, 0);
    massData.mass = 1;
    massData.rotationalInertia = 0;
    const { b2_staticBody, b2_dynamicBody } = b2.b2BodyType;
    const bodyDef = b2.b2DefaultBodyDef();
    const bodies = Array.from(scene.pinned, (pinned, i) => {
      bodyDef.type = pinned ? b2_staticBody : b2_dynamicBody;
      bodyDef.position.Set(scene.x[i], scene.y[i]);
      bodyDef.linearVelocity.Set(scene.vx[i], 0);
      const body = b2.b2CreateBody(world, bodyDef);
      if (!pinned) b2.b2Body_SetMassData(body, massData);
      return body;
    });

    const jointDef = b2.b2DefaultDistanceJointDef();
    jointDef.length = scene.spacing;
    scene.linkA.forEach((a, k) => {
      const b = scene.linkB[k];
      if (scene.pinned[a] && scene.pinned[b]) return;
      jointDef.base.bodyIdA = bodies[a];
      jointDef.base.bodyIdB = bodies[b];
      b2.b2CreateDistanceJoint(world, jointDef);
    });
    return bodies;
  });
}
