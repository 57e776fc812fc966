import { createRecorder } from 'fourbeat/replay';
import * as cannons from './game.js';

/** Records a game. `hashes[t]` is the world's hash after t ticks. */
export async function record(ticks, options = {}, game = cannons) {
  const recorder = await createRecorder(game, options);
  const players = Array.from({ length: options.players ?? 1 }, (_, player) => player);
  const hashes = [recorder.world.hash()];
  for (let tick = 0; tick < ticks; tick++) {
    recorder.step(players.map((player) => cannons.inputAt(player, tick)));
    hashes.push(recorder.world.hash());
  }
  const recorded = { bytes: await recorder.save(), hashes, user: [...recorder.world.user] };
  recorder.dispose();
  return recorded;
}
