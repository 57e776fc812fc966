import { type BodyShape, createWorld, queryCircle, type Vector } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { paintLandscape, SUNSET } from '../art/landscape.ts';
import { fill, paintAt, worldContext } from '../shell/canvas.ts';
import { chase } from '../shell/chase.ts';
import { clamp } from '../shell/clamp.ts';
import { standView } from '../shell/framing.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** Of a particle of water or oil. */
const RADIUS = 0.022;
/** A particle of water has a mass of 1. */
const DENSITY = 1 / (2 * RADIUS) ** 2;
const AXLE: Vector = [-2.35, 2.15];
const SPOUT: Vector = [-3.75, 3.3];
/** Half of a hollow hull, from the middle of its deck, up over the gunwale and round to its keel. */
const HALF_HULL: Vector[] = [
  [0.6, 0.09],
  [0.87, 0.55],
  [0.97, 0.55],
  [0.66, 0],
];
const HULL = [...HALF_HULL, ...HALF_HULL.map(([x, y]): Vector => [-x, y]).reverse()];

const plank = (center: Vector, size: Vector, angle = 0) =>
  ({ shape: 'box', center, size, angle }) as const;

/** Ten paddles round a drum. Each leans back, to hold its water for a part of the turn. */
const WHEEL: BodyShape[] = Array.from({ length: 10 }, (_, k) => {
  const angle = (k * Math.PI) / 5;
  return plank([0.58 * Math.cos(angle), 0.58 * Math.sin(angle)], [0.44, 0.06], angle + 0.6);
});

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const world = await createWorld(
    {
      gravity: [0, -9.81],
      groups: {
        water: { capacity: 4300, contact: 'fluid', radius: RADIUS },
        oil: { capacity: 700, contact: 'fluid', radius: RADIUS, mass: 0.6 },
      },
      colliders: {
        basin: { shape: 'box', center: [0, 6], size: [8, 12], container: true },
        flume: plank([-3.45, 3.1], [1.2, 0.08], -0.03),
        buoy: { shape: 'circle', center: [0, 11], radius: 0.25 },
      },
      bodies: {
        wheel: {
          shapes: [{ shape: 'circle', radius: 0.45 }, ...WHEEL],
          density: 0.3 * DENSITY,
          position: AXLE,
        },
        boat: { shapes: [{ shape: 'polygon', points: HULL }], mass: 130, position: [1.8, 1.03] },
      },
      joints: {
        axle: { kind: 'hinge', a: 'wheel', anchor: AXLE, damping: 150 },
        mooring: {
          kind: 'distance',
          a: 'boat',
          anchor: [2.7, 1.5],
          otherAnchor: [4, 1.7],
          range: [0, 1.6],
        },
      },
      contents: {
        sea: { kind: 'fill', group: 'water', region: plank([0, 0.5], [8, 1]) },
        slick: { kind: 'fill', group: 'oil', region: plank([-0.3, 1.2], [2.2, 0.35]) },
      },
    },
    options,
  );
  const { water, oil } = world.groups;
  const { buoy } = world.colliders;
  const { boat } = world.bodies;
  const { mooring } = world.joints;
  const start = world.snapshot();

  const flow = controls.slider('Flow in the flume', { min: 0, max: 4, step: 1, value: 2 });
  const density = controls.slider('Density of the oil', {
    min: 0.4,
    max: 2,
    step: 0.1,
    value: 0.6,
    unit: '× water',
  });

  const ids = new Float64Array(320);
  /** Takes a particle of water from where it is, and lets it go at (x, y). */
  function lift(id: number, x: number, y: number, speed: number): void {
    water.kill(id);
    water.spawn(x, y, speed, 0);
  }
  controls.button('Swamp the boat', () => {
    const found = Math.min(ids.length, queryCircle(water, -1, 0.2, 0.6, ids));
    for (let k = 0; k < found; k++) {
      const [column, row] = [(k % 20) - 9.5, Math.floor(k / 20)];
      lift(ids[k], boat.x + 2 * RADIUS * column, boat.y + 0.6 + 2 * RADIUS * row, 0);
    }
  });
  controls.button('Raise it', () => world.restore(start));
  const renderer = await createRenderer(canvas, world, {
    background: 'transparent',
    colliders: { color: '#8fa6cf', fill: '#0b1020' },
    bodies: { color: (body) => (body.id === boat.id ? '#d9483b' : '#c98a45') },
    groups: {
      water: { color: { speed: [0, 5], values: ['#0f4fd6', '#1a9cf2', '#7fe0ff', '#ffffff'] } },
      oil: { color: '#f2b632' },
    },
  });

  function update(): void {
    // A pump takes water from the sea bed to the head of the flume.
    const found = Math.min(flow.value, queryCircle(water, -3.7, 0.2, 0.15, ids));
    for (let k = 0; k < found; k++) lift(ids[k], SPOUT[0], SPOUT[1] + 2 * RADIUS * k, 1);
    oil.set({ mass: density.value });
    const [x, y] = pointer.active ? [pointer.x, pointer.y] : [buoy.x, 11];
    chase(buoy, clamp(x, -3.6, 3.6), clamp(y, 0.4, 11), buoy.y > 4 ? 0.6 : 0.08);
  }
  function draw(alpha: number): void {
    standView(canvas, renderer, [8, 4]);
    renderer.draw(alpha);
    const context = worldContext(canvas, renderer);
    Object.assign(context, { strokeStyle: '#3a2414', lineWidth: 0.02 });
    const { x, y, otherX, otherY } = mooring;
    const sag = 0.5 * Math.sqrt(Math.max(0, 1.6 - mooring.position));
    context.stroke(new Path2D(`M${x} ${y}Q${(x + otherX) / 2} ${y - sag} ${otherX} ${otherY}`));
    paintAt(context, boat, alpha, () => {
      fill(context, '#3a2414', 'M-.02 -.08h.04v1.75h-.04z');
      fill(context, '#fff4e0', 'M.05 .5h.8L.05 1.62zM-.05 .5h-.6L-.05 1.4z');
    });
    context.transform(2, 0, 0, 2, 0, 1.5);
    paintLandscape(context, { ...SUNSET, sun: [0.1, 0.75, 0.3, '#ffe2a8'] });
  }
  return { world, renderer, update, draw };
}
