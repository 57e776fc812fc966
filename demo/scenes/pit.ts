import { createLockstep } from 'fourbeat/lockstep';
import { createRecorder } from 'fourbeat/replay';
import { showPit } from '../art/pit.ts';
import { inputOf } from '../games/input.ts';
import * as pit from '../games/pit.ts';
import { connect } from '../net/line.ts';
import { download } from '../shell/download.ts';
import type { Run, Stage } from '../shell/stage.ts';

export default async function ({ canvas, controls, pointer, options }: Stage): Promise<Run> {
  const latency = controls.slider('Latency', { min: 0, max: 250, step: 10, value: 50, unit: 'ms' });
  controls.button('Open the other seat', () => open(location.href, '', 'width=820,height=720'));

  const line = await connect(new URLSearchParams(location.search).get('room') ?? 'pit');
  const other = 1 - line.player;
  // Whoever was here from the first tick has all the inputs, which are all that a replay is.
  const recorder = line.joins ? undefined : await createRecorder(pit, { keyframeEvery: 600 });
  if (recorder)
    controls.button('Save replay', async () => download('pit.replay', await recorder.save()));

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
    player: line.player,
    present: [line.joins ? other : line.player],
    join: line.joins,
    maxRollback: 16,
    timeout: Infinity, // The relay says when someone leaves, so silence is only a pause.
    send: line.send,
    onConfirm({ tick, inputs }) {
      recorder?.step(inputs);
      const hash = hashes.get(tick - 1);
      if (hashes.delete(tick - 1)) agreed = `Tick ${tick - 1} has hash ${hash}.`;
    },
  });

  function step(): boolean {
    for (let message = line.take(latency.value); message; message = line.take(latency.value)) {
      if (message !== 'left') session.receive(message, other);
      else if (session.status !== 'joining') session.drop(other);
      else {
        controls.restart();
        return false;
      }
    }
    const ran = session.step(inputOf(pointer));
    const company = session.isPresent(other)
      ? `Two players. ${session.resimulated.toLocaleString('en')} ticks rolled back so far.`
      : (line.trouble ?? 'The other seat is free. Open this page in a second tab to take it.');
    controls.note(`${session.status === 'joining' ? 'Joining…' : company}\n${agreed}`);
    return ran;
  }
  // A tab that is out of sight gets no frames, but must not keep the other player waiting.
  const metronome = new Worker(new URL('../net/metronome.ts', import.meta.url), { type: 'module' });
  metronome.onmessage = () =>
    document.hidden && (session.isPresent(other) || line.hasMail()) && step();

  function dispose(): void {
    metronome.terminate();
    for (const owned of [session, recorder]) owned?.dispose();
    line.close();
  }
  const { world } = session;
  return { world, step, dispose, ...(await showPit(canvas, world, line.player)) };
}
