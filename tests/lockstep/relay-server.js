import { once } from 'node:events';
import { createServer } from 'node:http';
import { attachRelay } from '../../demo/relay.js';

/** The demo's relay, on a free loopback port. */
export async function startRelay() {
  const server = createServer();
  attachRelay(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `ws://127.0.0.1:${server.address().port}/relay`, close: () => server.close() };
}
