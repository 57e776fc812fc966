/** What reaches a seat: the game's bytes, a note from the other tab, or the other's leaving. */
export type Message<Note> = { bytes: Uint8Array } | { note: Note } | { left: true };

/** A seat in a room of the relay, whose messages can be held back to play over a slow network. */
export interface Connection<Note> {
  readonly player: number;
  /** Whether the other seat was taken first. */
  readonly joins: boolean;
  /** Why there is no relay behind it, if there is none. */
  readonly problem?: string;
  /** Milliseconds since anything came. */
  readonly silence: number;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  /** Sends JSON that is no part of the game. */
  tell(note: Note): void;
  /** Takes the oldest message that came at least `latency` milliseconds ago. */
  take(latency: number): Message<Note> | undefined;
  close(): void;
}

/** A message's first byte. */
const [GAME, NOTE] = [0, 1];
const ROOM_IS_FULL = 4000;
/** Milliseconds that the relay has in which to answer. */
const TIMEOUT = 3000;

const PROBLEMS = {
  full: 'Both seats are taken. Add &room=NAME to the address for a pit of your own.',
  absent: 'This host has no relay, so you play the computer. npm start serves one.',
  silent: 'The relay did not answer, so you play the computer. Restart to try again.',
  stopped: 'The relay has stopped, so you play the computer. Restart to try again.',
};

/** Resolves when the last connection has closed. A page that starts again waits for it, or it would meet itself. */
let ended: Promise<unknown> = Promise.resolve();

const timeout = () => new Promise((resolve) => setTimeout(resolve, TIMEOUT));

export async function connect<Note>(room: string): Promise<Connection<Note>> {
  await Promise.race([ended, timeout()]);
  const address = new URL(`/relay?${new URLSearchParams({ room })}`, location.href);
  address.protocol = address.protocol.replace('http', 'ws');
  const socket = Object.assign(new WebSocket(address), { binaryType: 'arraybuffer' });
  ended = new Promise((resolve) => socket.addEventListener('close', resolve));
  // A page that is kept for the Back button would otherwise keep its seat.
  window.onpagehide = () => socket.close();

  const inbox: { time: number; message: Message<Note> }[] = [];
  let lastHeard = performance.now();
  function deliver(message: Message<Note>): void {
    lastHeard = performance.now();
    inbox.push({ time: lastHeard, message });
  }
  let seat: Pick<Connection<Note>, 'player' | 'joins'> | undefined;
  let problem: string | undefined;
  const seated = new Promise<void>((resolve) => {
    socket.onmessage = ({ data }) => {
      if (typeof data !== 'string') {
        const bytes = new Uint8Array(data, 1);
        const isNote = new Uint8Array(data)[0] === NOTE;
        return deliver(isNote ? { note: JSON.parse(new TextDecoder().decode(bytes)) } : { bytes });
      }
      const { type, player, others } = JSON.parse(data);
      if (type !== 'seat') return deliver({ left: true });
      seat = { player, joins: others.length > 0 };
      resolve();
    };
  });
  socket.onclose = ({ code }) => {
    deliver({ left: true });
    const unseated = code === ROOM_IS_FULL ? PROBLEMS.full : PROBLEMS.absent;
    problem ??= seat ? PROBLEMS.stopped : unseated;
  };
  await Promise.race([seated, ended, timeout()]);
  if (!seat) {
    problem ??= socket.readyState === WebSocket.CLOSED ? undefined : PROBLEMS.silent;
    socket.close();
  }

  function send(kind: number, bytes: Uint8Array): void {
    if (socket.readyState !== WebSocket.OPEN) return;
    const message = new Uint8Array(1 + bytes.length).fill(kind, 0, 1);
    message.set(bytes, 1);
    socket.send(message);
  }
  return {
    ...(seat ?? { player: 0, joins: false }),
    get problem() {
      return problem;
    },
    get silence() {
      return performance.now() - lastHeard;
    },
    send: (bytes) => send(GAME, bytes),
    tell: (note) => send(NOTE, new TextEncoder().encode(JSON.stringify(note))),
    take: (latency) =>
      inbox[0]?.time <= performance.now() - latency ? inbox.shift()?.message : undefined,
    close: () => socket.close(),
  };
}
