// LiquidFun's SIMD build with its default (water) particles.
// Options: iterations=N, the particle substeps per step (default 3).
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gatherState } from '../state.js';

export const OPTIONS = ['iterations'];

const require = createRequire(import.meta.url);
const BUILD = 'liquidfun-wasm/dist/umd/Box2D.simd';

// On a square grid the pressure is zero when the particles are this many diameters apart.
// Once stirred they pack a little looser and stand off the floor, so volume can pass 100 %.
const REST_SPACING = 0.75;

async function simulate(scene, radius, { iterations = 3 } = {}) {
  // Left to itself the loader calls fetch() on a file path, which Node rejects.
  const wasmBinary = readFileSync(require.resolve(`${BUILD}.wasm`));
  // Each world gets its own module instance; the few set-up objects are freed along with it.
  const b2 = await require(`${BUILD}.js`)({ wasmBinary });
  const world = new b2.b2World(new b2.b2Vec2(0, -scene.gravity));

  const ground = world.CreateBody(new b2.b2BodyDef());
  const box = new b2.b2PolygonShape();
  for (const wall of scene.walls) {
    box.SetAsBox(wall.halfWidth, wall.halfHeight, new b2.b2Vec2(wall.x, wall.y), 0);
    ground.CreateFixture(box, 0);
  }

  const all = [];
  for (let i = 0; i < scene.boxes?.x.length; i++) {
    const { side, density, friction, x, y } = scene.boxes;
    const bodyDef = new b2.b2BodyDef();
    bodyDef.type = b2.b2_dynamicBody;
    bodyDef.position.Set(x[i], y[i]);
    bodyDef.allowSleep = false;
    box.SetAsBox(side / 2, side / 2);
    all.push(world.CreateBody(bodyDef));
    all[i].CreateFixture(box, density).SetFriction(friction);
  }

  const systemDef = new b2.b2ParticleSystemDef();
  systemDef.radius = radius;
  const system = world.CreateParticleSystem(systemDef);
  const particleDef = new b2.b2ParticleDef();
  for (let i = 0; i < scene.n; i++) {
    particleDef.position.Set(scene.x[i], scene.y[i]);
    particleDef.velocity.Set(scene.vx?.[i] ?? 0, 0);
    system.CreateParticle(particleDef);
  }

  const view = (buffer) => new Float32Array(b2.HEAPF32.buffer, b2.getPointer(buffer), 2 * scene.n);
  return {
    // Box2D's usual iterations, or the fewest if there are no rigid bodies to solve.
    step: () => world.Step(scene.dt, all.length ? 8 : 1, all.length ? 3 : 1, iterations),
    read() {
      const p = view(system.GetPositionBuffer());
      const v = view(system.GetVelocityBuffer());
      const state = gatherState(scene.n, (i) => [p[2 * i], p[2 * i + 1], v[2 * i], v[2 * i + 1]]);
      const boxPoses = all.map((body) => {
        const { x, y } = body.GetPosition();
        return { x, y, angle: body.GetAngle() };
      });
      return { ...state, boxPoses };
    },
    dispose: () => b2.destroy(world),
  };
}

/** LiquidFun has no hard discs: its particles overlap by design, and the figures show it. */
export async function pile(scene, options) {
  if (scene.radii) throw new Error('liquidfun has one radius for all particles');
  return simulate(scene, scene.radius, options);
}

export async function dam(scene, options) {
  return simulate(scene, scene.spacing / REST_SPACING / 2, options);
}
