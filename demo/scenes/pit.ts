import { createLockstep } from 'fourbeat/lockstep';
import { createRecorder } from 'fourbeat/replay';
import { showPit } from '../art/pit.ts';
import * as pit from '../games/pit.ts';
import { connect } from '../net/connection.ts';
import { InputLog, type Page } from '../net/input-log.ts';
import { playPit } from '../parts/pit-input.ts';
import { download } from '../shell/download.ts';
import type { Pace, Run, Stage } from '../shell/stage.ts';

/** What the tabs tell each other besides the game: a tab's pace, and inputs from before a join. */
type Note = { pace: Pace; wants?: number } | { page: Page };

/** Beats of the metronome, at 60 a second, between two notes of a tab's pace. */
const NOTE_EVERY = 12;
/** Milliseconds with no word from the other tab, after which that is reported. */
const LONG_SILENCE = 2000;

export default async function (stage: Stage): Promise<Run> {
  const { canvas, controls, options, say } = stage;
  const latency = controls.slider('Latency', { min: 0, max: 250, step: 10, value: 50, unit: 'ms' });
  controls.button('Open the other seat', () => open(location.href, '', 'width=820,height=720'));

  const connection = await connect<Note>(new URLSearchParams(location.search).get('room') ?? 'pit');
  const other = 1 - connection.player;
  const recorder = await createRecorder(pit, { keyframeEvery: 600 });
  const log = new InputLog(recorder);
  controls.button('Save replay', async () => {
    const { gap } = log;
    const bytes = await log.save((share) => say(`Saving: ${Math.floor(100 * share)}%`));
    if (!bytes) return say('The replay was not saved, because the game was restarted');
    download('pit.replay', bytes);
    say(gap === undefined ? 'Saved' : `Saved up to tick ${gap}. The other tab has the rest.`);
  });

  // A hash each second, for both tabs to show once no rollback can change it.
  const hashes = new Map<number, string>();
  const update: typeof pit.update = (world, inputs) => {
    if (world.tick % 60 === 0) hashes.set(world.tick, world.hash());
    pit.update(world, inputs);
  };
  const game = { ...pit, update };
  let agreed = '';
  const session = await createLockstep(game, {
    ...options,
    player: connection.player,
    present: [connection.joins ? other : connection.player],
    join: connection.joins,
    maxRollback: 16,
    timeout: Infinity, // The relay says when someone leaves, so silence is only a pause.
    send: connection.send,
    onConfirm({ tick, inputs }) {
      log.add(tick - 1, inputs);
      const hash = hashes.get(tick - 1);
      if (hashes.delete(tick - 1)) agreed = `Tick ${tick - 1} has hash ${hash}.`;
    },
  });
  const { world } = session;

  let theirPace: Pace | undefined;
  let isOver = false;
  function readNote(note: Note): void {
    if ('page' in note) log.addPage(note.page);
    else {
      theirPace = note.pace;
      if (note.wants !== undefined) connection.tell({ page: log.pageFrom(note.wants) });
    }
  }
  function readMessages(): void {
    while (!isOver) {
      const message = connection.take(latency.value);
      if (!message) return;
      if ('bytes' in message) session.receive(message.bytes, other);
      else if ('note' in message) readNote(message.note);
      else if (session.status === 'joining') {
        say('The game ended before you could join it, so a new one starts');
        controls.restart();
      } else {
        if (session.isPresent(other)) say(connection.problem ?? 'The other player has left');
        session.drop(other);
        theirPace = undefined;
      }
    }
  }
  function step(): boolean {
    readMessages();
    if (isOver) return false;
    const ran = playPit(stage, world, connection.player, session.step);
    log.advance();
    return ran;
  }

  // A tab that is paused or out of sight runs no ticks, but must not leave the other guessing.
  const metronome = new Worker(new URL('../net/metronome.ts', import.meta.url), { type: 'module' });
  let beats = 0;
  metronome.onmessage = () => {
    if (++beats % NOTE_EVERY === 0) connection.tell({ pace: stage.pace(), wants: log.gap });
    if (document.hidden && theirPace && stage.pace() !== 'paused') step();
    else readMessages();
  };

  function describeStatus(): string {
    const isJoining = session.status === 'joining';
    if (connection.problem) return connection.problem;
    if (!isJoining && !session.isPresent(other))
      return 'The other seat is free. Open this page in a second tab to take it.';
    if (connection.silence > LONG_SILENCE)
      return `Waiting: nothing has come through the relay for ${Math.floor(connection.silence / 1000)} s. Restart to try again.`;
    if (theirPace === 'paused') return 'Waiting: the other player has paused.';
    if (isJoining) return 'Joining…';
    if (theirPace === 'slow')
      return 'The other player has chosen slow motion, which holds for both.';
    return `Two players. ${session.resimulated.toLocaleString('en')} ticks rolled back so far.`;
  }
  const picture = await showPit(canvas, world, connection.player);
  function draw(alpha: number): void {
    picture.draw(alpha);
    const status = describeStatus();
    controls.note(`${status}\n${agreed}`);
    stage.hint(status.startsWith('Waiting') ? status : 'Point to plough, press to blast');
  }

  function dispose(): void {
    isOver = true;
    metronome.terminate();
    for (const owned of [session, recorder]) owned.dispose();
    connection.close();
  }
  return { world, renderer: picture.renderer, step, draw, dispose };
}
