// What the browser tests run in each engine. Bytes travel as plain arrays.
import { createLockstep } from 'fourbeat/lockstep';
import { verifyReplay } from 'fourbeat/replay';
import * as game from './game.js';
import { record } from './record.js';

export async function recordGame() {
  const { bytes, hashes, user } = await record(600, { players: 2, seed: 11, keyframeEvery: 250 });
  return { bytes: [...bytes], hash: hashes.at(-1), user };
}

export async function verify(bytes) {
  const {
    status,
    hash,
    user = [],
  } = await verifyReplay(game, Uint8Array.from(bytes), { seed: 11, players: 'any' });
  return { status, hash, user: [...user] };
}

const played = { hashes: {}, faults: [] };
let session;

/** Takes a seat at the relay, and plays on a timer: alone if first, and otherwise by joining. */
export async function enter(url) {
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  const { player, others } = await new Promise((resolve) => {
    socket.onmessage = ({ data }) => resolve(JSON.parse(data));
  });
  socket.onmessage = null;
  // The last run of a tick is the confirmed one.
  function update(world, inputs) {
    played.hashes[world.tick] = world.hash();
    game.update(world, inputs);
  }
  session = await createLockstep(
    { ...game, update },
    {
      player,
      present: [player],
      join: others.length > 0,
      delay: 0,
      timeout: Infinity,
      send: (bytes) => setTimeout(() => socket.send(bytes), 20),
      onDesync: ({ message }) => played.faults.push(message),
      onRefuse: (reason) => played.faults.push(reason),
    },
  );
  socket.onmessage = ({ data }) =>
    typeof data === 'string' ? session.drop(JSON.parse(data).player) : session.receive(data);
  setInterval(() => session.step(game.inputAt(player, session.tick)), 8);
}

/** Resolves once `ticks` more are confirmed. */
export async function playOn(ticks) {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
  while (session.status === 'joining') await pause();
  const start = session.confirmed;
  while (session.confirmed < start + ticks && played.faults.length === 0) await pause();
  return { ...played, start, resimulated: session.resimulated, alone: !session.isPresent(1) };
}
