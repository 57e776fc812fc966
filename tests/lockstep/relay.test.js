import { on, once } from 'node:events';
import { afterAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { startRelay } from './relay-server.js';

const relay = await startRelay();
const sockets = [];
afterAll(() => {
  for (const socket of sockets) socket.terminate();
  relay.close();
});

function connect(room) {
  const socket = new WebSocket(`${relay.url}?room=${room}`);
  sockets.push(socket);
  const messages = on(socket, 'message');
  socket.next = async () => {
    const [data, isBinary] = (await messages.next()).value;
    return isBinary ? [...data] : JSON.parse(data);
  };
  return socket;
}

test('the relay seats players, passes bytes within a room, and says who left', async () => {
  const [first, elsewhere] = [connect('a'), connect('b')];
  for (const socket of [first, elsewhere]) {
    expect(await socket.next()).toEqual({ type: 'seat', player: 0, others: [] });
  }
  const second = connect('a');
  expect(await second.next()).toEqual({ type: 'seat', player: 1, others: [0] });
  expect((await once(connect('a'), 'close'))[0]).toBe(4000);

  elsewhere.send(Uint8Array.of(9));
  first.send('{"type":"left","player":1}');
  first.send(Uint8Array.of(1, 2));
  expect(await second.next()).toEqual([1, 2]);
  first.close();
  expect(await second.next()).toEqual({ type: 'left', player: 0 });
  expect(await connect('a').next()).toEqual({ type: 'seat', player: 0, others: [1] });
});

test("the relay refuses another site's page, and an oversized message", async () => {
  const foreign = new WebSocket(relay.url, { origin: 'https://example.com' });
  expect((await once(foreign, 'error'))[0].message).toContain('403');
  const socket = connect('c');
  await socket.next();
  socket.send(new Uint8Array(100_000));
  await once(socket, 'close');
  expect(await connect('d').next()).toMatchObject({ type: 'seat' });
});
