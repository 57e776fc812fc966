import { createRecorder } from 'fourbeat/replay';
import { showPit } from '../art/pit.ts';
import { inputOf } from '../games/input.ts';
import * as pit from '../games/pit.ts';
import { check, screen } from '../parts/screening.ts';
import { download } from '../shell/download.ts';
import { Scrubber } from '../shell/scrubber.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** Ticks after which recording stops by itself. */
const LONGEST = 3600;
/** Bytes past which a file is not read. */
const LARGEST = 2 ** 28;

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
  const { player, renderer, draw, remark } = await screen(canvas, bytes, options);
  scrubber.onScrub = () => {};
  controls.button('Save', () => download('copy.replay', bytes));
  const size = `${player.ticks.toLocaleString('en')} ticks in ${(bytes.length / 1000).toFixed(1)} kB.`;
  controls.note(`${size} ${remark}`);
  return {
    world: player.world,
    renderer,
    step: () => !scrubber.held && (player.step() || player.seek(0)),
    draw(alpha) {
      if (scrubber.wanted !== undefined) player.seek(Math.min(scrubber.wanted, player.ticks));
      scrubber.wanted = undefined;
      draw(alpha);
      scrubber.show('Replay', player.tick, player.ticks);
    },
  };
}

export default function (stage: Stage): Promise<Run> {
  const { controls, overlay } = stage;
  const scrubber = overlay.custom('timeline', () => new Scrubber());
  controls.button('Record anew', () => insert(stage));
  controls.file('Load', async (file) => {
    try {
      if (file.size > LARGEST) throw new RangeError('It is over 256 MiB');
      const bytes = new Uint8Array(await file.arrayBuffer());
      await check(bytes);
      insert(stage, bytes);
    } catch (error) {
      controls.note(`${file.name} was not loaded. ${(error as Error).message}`);
    }
  });
  return tape ? play(stage, scrubber, tape) : record(stage, scrubber);
}
