import { createRecorder } from 'fourbeat/replay';
import { showPit } from '../art/pit.ts';
import * as pit from '../games/pit.ts';
import { playPit } from '../parts/pit-input.ts';
import { checkReplay, showReplay } from '../parts/replay-view.ts';
import { download } from '../shell/download.ts';
import { Scrubber } from '../shell/scrubber.ts';
import type { Run, Stage } from '../shell/stage.ts';

/** Ticks after which recording stops by itself. */
const MOST_TICKS = 3600;
/** Bytes past which a file is not read. */
const MOST_BYTES = 2 ** 28;

/** The recording on the timeline. While there is none, the game is live and being recorded. */
let recording: Promise<Uint8Array<ArrayBuffer>> | undefined;
/** Whether the visitor has asked for what is being recorded to be replaced. */
let isReplaced = false;

function replaceRecording({ controls }: Stage, bytes?: Uint8Array<ArrayBuffer>): void {
  recording = bytes && Promise.resolve(bytes);
  isReplaced = true;
  controls.restart();
}

async function record(stage: Stage, scrubber: Scrubber): Promise<Run> {
  const { canvas, controls, options, say } = stage;
  const recorder = await createRecorder(pit, { ...options, keyframeEvery: 300 });
  const { renderer, draw } = await showPit(canvas, recorder.world, 0);
  scrubber.onScrub = controls.restart;
  controls.button('Save', async () => download('pit.replay', await recorder.save()));
  controls.note('Recording your inputs. Drag the timeline to go back.');
  return {
    world: recorder.world,
    renderer,
    step() {
      if (recorder.tick < MOST_TICKS) {
        const step = (input: number[]) => recorder.step([input, []]);
        return !scrubber.held && playPit(stage, recorder.world, 0, step);
      }
      controls.restart();
      say('A minute is recorded, and now it plays back');
      return false;
    },
    draw(alpha) {
      draw(alpha);
      scrubber.show('● Live', scrubber.wanted ?? recorder.tick, recorder.tick, recorder.world.dt);
    },
    // Whatever ends the run, be it a scrub, a restart or a change of threads, the recording stays.
    dispose() {
      if (!isReplaced && recorder.tick > 0) {
        recording = recorder.save();
        say('The recording is kept, and plays back');
      }
      recorder.dispose();
    },
  };
}

async function play(
  stage: Stage,
  scrubber: Scrubber,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<Run> {
  const { canvas, controls, pointer, options, say } = stage;
  const { player, renderer, draw, remark } = await showReplay(canvas, bytes, options);
  scrubber.onScrub = () => {};
  controls.button('Save', () => download('copy.replay', bytes));
  const size = `${player.ticks.toLocaleString('en')} ticks in ${(bytes.length / 1000).toFixed(1)} kB.`;
  controls.note(`${size} ${remark}`);
  return {
    world: player.world,
    renderer,
    step() {
      if (pointer.pressed) say('This is a replay. To play, press Record anew.');
      if (scrubber.held) return false;
      if (player.step()) return true;
      say('The replay has ended, and starts again');
      return player.seek(0);
    },
    draw(alpha) {
      if (scrubber.wanted !== undefined) player.seek(Math.min(scrubber.wanted, player.ticks));
      scrubber.wanted = undefined;
      draw(alpha);
      scrubber.show('Replay', player.tick, player.ticks, player.world.dt);
    },
  };
}

export default async function (stage: Stage): Promise<Run> {
  const { controls, overlay } = stage;
  const scrubber = overlay.custom('timeline', () => new Scrubber());
  controls.button('Record anew', () => replaceRecording(stage));
  controls.file('Load', async (file) => {
    try {
      if (file.size > MOST_BYTES) throw new RangeError('It is over 256 MiB');
      const bytes = new Uint8Array(await file.arrayBuffer());
      await checkReplay(bytes);
      replaceRecording(stage, bytes);
    } catch (error) {
      controls.note(`${file.name} was not loaded. ${(error as Error).message}`);
    }
  });
  isReplaced = false;
  return recording ? play(stage, scrubber, await recording) : record(stage, scrubber);
}
