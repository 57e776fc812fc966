import { createPlayer, createRecorder, inspectReplay } from 'fourbeat/replay';
import { showPit } from '../art/pit.ts';
import { inputOf } from '../games/input.ts';
import * as pit from '../games/pit.ts';
import { download } from '../shell/download.ts';
import { Scrubber } from '../shell/scrubber.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** Ticks after which recording stops by itself. */
const LONGEST = 3600;

/** The recording on the timeline. While there is none, the game is live and being recorded. */
let tape: Uint8Array<ArrayBuffer> | undefined;

function insert({ controls }: Stage, bytes?: Uint8Array<ArrayBuffer>): void {
  tape = bytes;
  controls.restart();
}

async function record(stage: Stage, scrubber: Scrubber): Promise<Run> {
  const { canvas, controls, pointer, options } = stage;
  const recorder = await createRecorder(pit, { ...options, keyframeEvery: 300 });
  const { renderer, draw } = await showPit(canvas, recorder.world, 0);
  let stopping: Promise<void> | undefined;
  scrubber.onScrub = () => {
    stopping ??= recorder.save().then((bytes) => insert(stage, bytes));
  };
  controls.button('Save', async () => download('pit.replay', await recorder.save()));
  controls.note('Recording your inputs. Drag the timeline to go back.');
  return {
    world: recorder.world,
    renderer,
    step() {
      if (recorder.tick === LONGEST) scrubber.onScrub();
      return !stopping && !scrubber.held && recorder.step([inputOf(pointer), []]);
    },
    draw(alpha) {
      draw(alpha);
      scrubber.show('● Live', scrubber.wanted ?? recorder.tick, recorder.tick);
    },
  };
}

async function play(
  stage: Stage,
  scrubber: Scrubber,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<Run> {
  const { canvas, controls, options } = stage;
  const player = await createPlayer(pit, bytes, options);
  const { renderer, draw } = await showPit(canvas, player.world, -1);
  scrubber.onScrub = () => {};
  controls.button('Save', () => download('pit.replay', bytes));
  const size = `${player.ticks.toLocaleString('en')} ticks in ${(bytes.length / 1000).toFixed(1)} kB.`;
  controls.note(`${size} Between keyframes, every frame is simulated again from the inputs.`);
  return {
    world: player.world,
    renderer,
    step: () => !scrubber.held && (player.step() || player.seek(0)),
    draw(alpha) {
      if (scrubber.wanted !== undefined) player.seek(Math.min(scrubber.wanted, player.ticks));
      scrubber.wanted = undefined;
      draw(alpha);
      scrubber.show('Replay', player.tick, player.ticks);
      if (player.warning) controls.note(player.warning);
    },
  };
}

export default function (stage: Stage): Promise<Run> {
  const { controls, overlay } = stage;
  const scrubber = overlay.custom('timeline', () => new Scrubber());
  controls.button('Record anew', () => insert(stage));
  controls.file('Load', async (file) => {
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const { gameVersion } = await inspectReplay(bytes);
      if (!gameVersion?.startsWith('pit ')) throw new Error('It is a replay of another game');
      insert(stage, bytes);
    } catch (error) {
      controls.note(`${file.name} was not loaded. ${(error as Error).message}`);
    }
  });
  return tape ? play(stage, scrubber, tape) : record(stage, scrubber);
}
