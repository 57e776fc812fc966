/** A seat in a room of the relay, whose messages can be held back to play over a slow network. */
export interface Line {
  readonly player: number;
  /** Whether the other seat was taken first. */
  readonly joins: boolean;
  /** Why there is no relay behind it, if there is none. */
  readonly trouble?: string;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  /** Takes the oldest message that came at least `latency` milliseconds ago: bytes, or the other's leaving. */
  take(latency: number): ArrayBuffer | 'left' | undefined;
  hasMail(): boolean;
  close(): void;
}

const ROOM_IS_FULL = 4000;

/** The last line's end. A page that starts again waits for it, or it would meet itself. */
let ended: Promise<unknown> = Promise.resolve();

export async function connect(room: string): Promise<Line> {
  await ended;
  const address = new URL(`/relay?${new URLSearchParams({ room })}`, location.href);
  address.protocol = address.protocol.replace('http', 'ws');
  const socket = Object.assign(new WebSocket(address), { binaryType: 'arraybuffer' });
  const inbox: { time: number; message: ArrayBuffer | 'left' }[] = [];
  const post = (message: ArrayBuffer | 'left') => inbox.push({ time: performance.now(), message });
  ended = new Promise((resolve) => socket.addEventListener('close', resolve));

  const seat = await new Promise<Pick<Line, 'player' | 'joins' | 'trouble'>>((resolve) => {
    socket.onmessage = ({ data }) => {
      if (typeof data !== 'string') return post(data);
      const { type, player, others } = JSON.parse(data);
      return type === 'seat' ? resolve({ player, joins: others.length > 0 }) : post('left');
    };
    socket.onclose = ({ code }) => {
      post('left');
      const trouble =
        code === ROOM_IS_FULL
          ? 'Both seats are taken. Add &room=NAME to the address for a pit of your own.'
          : 'This host has no relay, so you play the computer. npm start serves one.';
      resolve({ player: 0, joins: false, trouble });
    };
  });
  return {
    ...seat,
    send: (bytes) => socket.readyState === WebSocket.OPEN && socket.send(bytes),
    take: (latency) =>
      inbox[0]?.time <= performance.now() - latency ? inbox.shift()?.message : undefined,
    hasMail: () => inbox.length > 0,
    close: () => socket.close(),
  };
}
