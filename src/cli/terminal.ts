// What the commands print, and how they end.

export const Exit = { success: 0, rejected: 1, usage: 2, incompatible: 3, unusable: 4 } as const;

/** A fault that ends the command with a message and an exit status. */
export class Failure extends Error {
  readonly exit: number;

  constructor(exit: number, message: string) {
    super(message);
    this.exit = exit;
  }
}

/** Names and messages come from files, so a control character in one must not reach a terminal. */
const asText = (line: string): string =>
  line.replace(/\p{Cc}/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function print(line: string): void {
  process.stdout.write(`${asText(line)}\n`);
}

export function warn(line: string): void {
  process.stderr.write(`fourbeat: ${asText(line)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, (_, item) => (item instanceof Float64Array ? [...item] : item)));
}

/** A game's numbers, cut short if there are many. */
export const showNumbers = (numbers: Float64Array): string =>
  `[${numbers.subarray(0, 16).join(', ')}${numbers.length > 16 ? ', …' : ''}]`;

/** Shows on standard error how far work has come, once it has taken a second. */
export class Progress {
  readonly #label: string;
  #nextAt = performance.now() + 1000;

  constructor(label: string) {
    this.#label = asText(label);
  }

  readonly update = (tick: number, ticks: number): void => {
    if (performance.now() < this.#nextAt) return;
    const { isTTY } = process.stderr;
    this.#nextAt = performance.now() + (isTTY ? 100 : 5000);
    const line = `${this.#label}: tick ${tick} of ${ticks} (${Math.floor((100 * tick) / ticks)} %)`;
    process.stderr.write(isTTY ? `\r${line}` : `${line}\n`);
  };

  end(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
