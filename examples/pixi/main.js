import { createLoop, createWorld } from 'fourbeat';
import { Application, Container, Graphics, Particle, ParticleContainer } from 'pixi.js';

// Lengths are in any unit, so this world is in Pixi's own: pixels, with y down.
const [WIDTH, HEIGHT, RADIUS] = [800, 450, 5];
const RAMPS = [
  { shape: 'segment', a: [120, 130], b: [430, 190] },
  { shape: 'segment', a: [680, 230], b: [380, 290] },
];
const COLORS = [0xffd166, 0xef476f, 0x06d6a0, 0x4cc9f0];

const world = await createWorld({
  gravity: [0, 900],
  groups: {
    marbles: { capacity: 900, contact: 'solid', radius: RADIUS, restitution: 0.3, friction: 0.05 },
  },
  colliders: {
    ...RAMPS,
    walls: {
      shape: 'box',
      center: [WIDTH / 2, HEIGHT / 2],
      size: [WIDTH, HEIGHT],
      container: true,
    },
  },
  emitters: {
    spout: {
      group: 'marbles',
      position: [220, 60],
      region: { shape: 'box', size: [120, 10] },
      rate: 120,
      speed: 150,
      angle: 1.2,
    },
  },
});
const { marbles } = world.groups;

async function main() {
  const app = new Application();
  await app.init({
    canvas: document.querySelector('canvas'),
    resizeTo: window,
    resolution: devicePixelRatio,
    background: '#0b0d14',
  });

  const texture = app.renderer.generateTexture(new Graphics().circle(0, 0, 16).fill('white'));
  const look = { texture, anchorX: 0.5, anchorY: 0.5, scaleX: RADIUS / 16, scaleY: RADIUS / 16 };
  const sprites = Array.from(
    { length: marbles.capacity },
    (_, slot) => new Particle({ ...look, tint: COLORS[(slot >> 6) % COLORS.length] }),
  );
  const ramps = new Graphics().rect(0, 0, WIDTH, HEIGHT).fill('#151927');
  for (const { a, b } of RAMPS) ramps.moveTo(...a).lineTo(...b);
  ramps.stroke({ width: 3, color: '#8d99ae' });
  const swarm = new ParticleContainer({ dynamicProperties: { position: true, color: true } });
  swarm.addParticle(...sprites);
  const board = app.stage.addChild(new Container({ children: [ramps, swarm] }));

  ramps.eventMode = 'static';
  ramps.on('pointerdown', (event) => {
    const { x, y } = event.getLocalPosition(board);
    world.emitters.spout.teleport(x, y);
  });

  function render(alpha) {
    board.scale.set(Math.min(app.screen.width / WIDTH, app.screen.height / HEIGHT));
    const { x, y, prevX, prevY, alive } = marbles;
    for (let slot = 0; slot < sprites.length; slot++) {
      const sprite = sprites[slot];
      sprite.x = prevX[slot] + (x[slot] - prevX[slot]) * alpha;
      sprite.y = prevY[slot] + (y[slot] - prevY[slot]) * alpha;
      sprite.alpha = alive[slot];
    }
  }

  // Pixi's ticker owns the frame, and pays its time into the loop.
  const loop = createLoop({ dt: world.dt, step: world.step, render });
  app.ticker.add(({ elapsedMS }) => loop.advance(elapsedMS / 1000));
}

// Not awaited: in a bundle, Pixi's own dynamic imports would wait for this module to finish.
main();
