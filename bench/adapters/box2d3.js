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
  const { boxes, side, drum, grains } = scene;
  let angles;
  const entry = await simulate({ ...scene, n: boxes.length }, options, (b2, world) => {
    const { bodyDef, shapeDef } = openBox(scene, b2, world);
    function addBody({ x = 0, y = 0, angle = 0, spin = 0 }) {
      bodyDef.position.Set(x, y);
      bodyDef.rotation = b2.b2MakeRot(angle);
      bodyDef.angularVelocity = spin;
      return b2.b2CreateBody(world, bodyDef);
    }
    const square = b2.b2MakeBox(side / 2, side / 2);
    const all = boxes.map(addBody);
    for (const body of all) b2.b2CreatePolygonShape(body, shapeDef, square);
    angles = () => all.map((body) => b2.b2Rot_GetAngle(b2.b2Body_GetRotation(body)));
    const circle = new b2.b2Circle();
    circle.center.Set(0, 0);
    circle.radius = grains?.radius ?? 0;
    for (let i = 0; i < (grains?.n ?? 0); i++) {
      b2.b2CreateCircleShape(addBody({ x: grains.x[i], y: grains.y[i] }), shapeDef, circle);
    }
    if (!drum) return all;
    const hinge = b2.b2DefaultRevoluteJointDef();
    const body = addBody({});
    shapeDef.density = drum.density;
    for (const { x, y, halfWidth, halfHeight } of drum.sides) {
      const wall = b2.b2MakeOffsetBox(halfWidth, halfHeight, new b2.b2Vec2(x, y), b2.b2MakeRot(0));
      b2.b2CreatePolygonShape(body, shapeDef, wall);
    }
    hinge.base.bodyIdA = b2.b2CreateBody(world, b2.b2DefaultBodyDef());
    hinge.base.bodyIdB = body;
    Object.assign(hinge, {
      enableMotor: true,
      motorSpeed: drum.speed,
      maxMotorTorque: drum.maxTorque,
    });
    b2.b2CreateRevoluteJoint(world, hinge);
    return all;
  });
  return { ...entry, read: () => ({ ...entry.read(), angle: angles() }) };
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
