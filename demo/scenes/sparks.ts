import { createWorld } from 'fourbeat';
import { createRenderer } from 'fourbeat/render';
import { createBaseline, type Jet, NOZZLE } from '../parts/baseline.ts';
import { Lane, Scoreboard, shareOut } from '../parts/race.ts';
import { createSplatter } from '../parts/splat.ts';
import { clearedContext } from '../shell/canvas.ts';
import { exposure, FOOT } from '../shell/framing.ts';
import { css, cssPalette } from '../shell/palette.ts';
import type { Picture, Run, Stage } from '../shell/stage.ts';

const COUNTS = [1e3, 1e4, 5e4, 1e5, 25e4, 5e5, 1e6, 15e5, 2e6];
const RATES = [5, 10, 15, 20, 30, 60, 120, 144, 240];
const LIFETIME = 3;
const EMBER = [0x4318c9, 0xc9208f, 0xff4a3d, 0xff9a2e, 0xffd873, 0xfffbea];
const NIGHT = 0x06070dff;
const JETS = 16;
/** The metres that a lane shows at the least. */
const [WIDTH, HEIGHT] = [5.6, 5.5];
/** CSS pixels that are left above the fountain for a lane's caption. */
const CAPTION = 56;

/** A fan of narrow jets, tallest in the middle, with a slow wave running through it. */
const jet = (i: number, time: number, lean: number): Jet => {
  const side = (2 * i) / (JETS - 1) - 1;
  const angle =
    Math.PI / 2 - lean - side * (0.22 + 0.07 * Math.sin(1.7 * time + 2 * Math.abs(side)));
  const speed = 12 - 3.2 * side * side + 0.35 * Math.sin(1.9 * time - 4 * Math.abs(side));
  return { angle: [angle - 0.003, angle + 0.003], speed: [speed - 0.7, speed] };
};

export default async function (stage: Stage): Promise<Run> {
  const { canvas, controls, overlay, pointer, options } = stage;
  const [wasm, js] = [new Lane('Wasm'), new Lane('JavaScript')];
  const shown = { both: [wasm, js], wasm: [wasm], js: [js] };
  const engines = { Both: 'both', Wasm: 'wasm', JavaScript: 'js' } as const;
  const engine = controls.choice('Show', { of: engines, value: 'both' });
  const count = controls.slider('Particles', { stops: COUNTS, value: 1e6, restarts: true }).value;
  const hertz = { stops: RATES, value: 60, unit: 'Hz' };
  const ticks = controls.slider('Tick rate', { ...hertz, restarts: true });
  const display = controls.slider('Display rate', {
    ...hertz,
    stops: [...RATES, Infinity],
    value: Infinity,
  });
  const smooth = controls.toggle('Interpolation', true);
  const scoreboard = overlay.custom('race', () => new Scoreboard());

  const world = await createWorld(
    {
      dt: 1 / ticks.value,
      gravity: [0, -9.81],
      groups: { sparks: { capacity: count, drag: 0.5, restitution: 0.65 } },
      colliders: { floor: { shape: 'plane', point: [0, 0], normal: [0, 1] } },
    },
    options,
  );
  const flow = {
    position: [0, NOZZLE],
    rate: count / LIFETIME / JETS,
    lifetime: LIFETIME,
  } as const;
  const jets = Array.from({ length: JETS }, (_, i) => jet(i, 0, 0));
  const emitters = jets.map((first) => world.addEmitter({ group: 'sparks', ...flow, ...first }));
  function aim(lean: number): void {
    for (const [i, emitter] of emitters.entries()) {
      jets[i] = jet(i, world.time, lean);
      emitter.set(jets[i]);
    }
  }
  for (; world.time < 1; world.step()) aim(0);

  // Both sides draw on the processor: a page cannot time a graphics card's share of a frame.
  const renderer = await createRenderer(wasm.canvas, world, {
    backend: 'wasm',
    background: css(NIGHT),
    groups: { sparks: { color: { density: cssPalette(EMBER) } } },
    colliders: false,
    pixelRatio: 1,
  });
  const baseline = createBaseline(world, jets, LIFETIME);
  let splat: ReturnType<typeof createSplatter>;

  let lanes = shown.wasm;
  /** The tick at which JavaScript's sparks were written into the world, which had them elsewhere. */
  let handedBack = -1;
  function follow(): void {
    const next = shown[engine.value];
    if (next.includes(js) && !lanes.includes(js)) baseline.takeOver();
    if (next.includes(wasm) && !lanes.includes(wasm)) {
      baseline.handBack();
      handedBack = world.tick;
    }
    lanes = next;
  }

  /** Gives the lanes their places, and canvases of one size with one view. */
  function layOut(): void {
    const floor = Math.max(canvas.clientHeight - FOOT, 1);
    const boxes = shareOut(canvas.clientWidth, floor, lanes.length, WIDTH / HEIGHT);
    for (const [i, lane] of lanes.entries()) lane.box = boxes[i];
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [boxes[0].width, boxes[0].height].map((n) => Math.ceil(ratio * n) || 1);
    for (const lane of shown.both) Object.assign(lane.canvas, { width, height });
    const scale = Math.min(width / WIDTH, Math.max(height - ratio * CAPTION, height / 2) / HEIGHT);
    const opacity = exposure({ clientWidth: 8 * scale }, count);
    renderer.set({ groups: { sparks: { opacity } } });
    renderer.lookAt(0, (height / 2 - 1) / scale, height / scale);
    const look = { palette: EMBER, opacity, background: NIGHT };
    splat = createSplatter(js.canvas, { left: width / 2, top: height - 1, scale }, look);
  }

  let layout = '';
  function draw(between: number): void {
    follow();
    const before = layout;
    layout = `${engine.value} ${canvas.clientWidth} ${canvas.clientHeight} ${devicePixelRatio}`;
    if (layout !== before) layOut();
    const alpha = smooth.value && world.tick !== handedBack ? between : 1;
    if (lanes.includes(wasm)) wasm.draw.time(() => renderer.draw(alpha));
    if (lanes.includes(js)) js.draw.time(() => splat(baseline.count, alpha));
    const context = clearedContext(canvas);
    for (const { canvas, box } of lanes) {
      context.drawImage(canvas, box.left, box.top, box.width, box.height);
    }
    scoreboard.show(lanes, layout !== before);
  }

  /** The fountain leans towards the pointer, which is in shares of its lane from the middle. */
  function toWorld(x: number, _: number, out: [number, number]): void {
    out[0] = ((x / lanes[0].box.width) % 1) - 0.5;
  }
  // One for each choice, so that the gallery times each by itself.
  const pictures: Record<string, Picture> = {
    both: { draw, toWorld },
    wasm: { draw, toWorld, backend: 'wasm' },
    js: { draw, toWorld },
  };

  let lean = 0;
  let frame = -1;
  return {
    world,
    get renderer() {
      return pictures[engine.value];
    },
    update() {
      follow();
      lean += ((pointer.active ? 0.6 * pointer.x : 0) - lean) * 2 * world.dt;
      aim(lean);
      // Out of sight, the world still keeps the time and the ages of the sparks.
      if (!lanes.includes(wasm)) world.step();
    },
    step() {
      if (lanes.includes(wasm)) wasm.tick.time(world.step);
      if (lanes.includes(js)) js.tick.time(baseline.step);
    },
    skips(alpha) {
      const before = frame;
      frame = Math.floor((world.tick + alpha) * world.dt * display.value);
      return frame === before && frame < Infinity;
    },
    dispose() {
      renderer.dispose();
      world.dispose();
    },
  };
}
