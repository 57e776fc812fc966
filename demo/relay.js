// A WebSocket relay for the two-player demo. It hands out seats and passes bytes on, and knows
// nothing of the game.
//
// A page connects to /relay?room=NAME (and &seats=N for more than two). It is told
// { type: 'seat', player, others } first, and { type: 'left', player } whenever someone goes.
// Each binary message goes to everyone else in the room.
import { WebSocket, WebSocketServer } from 'ws';

const MAX_SEATS = 16;
const MAX_MESSAGE = 65536;
/** Bytes queued for a slow reader, past which its messages are dropped: lockstep resends. */
const MAX_BACKLOG = 1 << 20;
const ROOM_IS_FULL = 4000;

const LOOPBACK = /^(127\.|::1$|::ffff:127\.)/;
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])$/;

/** Any site that the user has open can reach a loopback port, so only pages from this machine may. */
function isLocal({ socket, headers }) {
  if (!LOOPBACK.test(socket.remoteAddress)) return false;
  return !headers.origin || LOCAL_HOST.test(URL.parse(headers.origin)?.hostname);
}

/** Serves /relay on an HTTP server, and leaves its other upgrades alone. */
export function attachRelay(httpServer) {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE });
  const rooms = new Map();

  function seat(socket, name, seats) {
    socket.on('error', () => socket.terminate());
    const room = rooms.get(name) ?? new Map();
    let player = 0;
    while (room.has(player)) player++;
    if (player >= seats) return socket.close(ROOM_IS_FULL, 'The room is full');
    socket.send(JSON.stringify({ type: 'seat', player, others: [...room.keys()] }));
    rooms.set(name, room.set(player, socket));

    socket.on('message', (data, isBinary) => {
      for (const other of isBinary ? room.values() : []) {
        const isReady = other.readyState === WebSocket.OPEN && other.bufferedAmount < MAX_BACKLOG;
        if (other !== socket && isReady) other.send(data);
      }
    });
    socket.on('close', () => {
      room.delete(player);
      if (room.size === 0) rooms.delete(name);
      for (const other of room.values()) other.send(JSON.stringify({ type: 'left', player }));
    });
  }

  httpServer.on('upgrade', (request, socket, head) => {
    const [path, query] = request.url.split('?');
    if (path !== '/relay') return;
    if (!isLocal(request)) return socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const options = new URLSearchParams(query);
    const seats = Math.min(Number(options.get('seats')) || 2, MAX_SEATS);
    sockets.handleUpgrade(request, socket, head, (opened) => {
      seat(opened, options.get('room') ?? '', seats);
    });
  });
}

/** The relay as a Vite plugin, for the development and the preview server. */
export function relay() {
  const attach = ({ httpServer }) => {
    if (httpServer) attachRelay(httpServer);
  };
  return { name: 'fourbeat-relay', configureServer: attach, configurePreviewServer: attach };
}
