import type { LockstepOptions } from './options.ts';

/**
 * Calls the game's callbacks and its transport so that none can interrupt the protocol, which would
 * leave the peers with different views of the match.
 */
export class Callbacks {
  readonly #options: LockstepOptions;
  readonly #errors: unknown[] = [];
  /** The kinds of fault that the console has been told of. */
  readonly #warned = new Set<string>();

  constructor(options: LockstepOptions) {
    this.#options = options;
  }

  /** Runs one call of the session's to its end, and then throws what was deferred during it. */
  run<Argument, Result>(work: (argument: Argument) => Result, argument: Argument): Result {
    // A transport that delivers at once nests calls, and each answers for its own errors.
    const outer = this.#errors.length;
    try {
      const result = work(argument);
      if (this.#errors.length === outer) return result;
    } catch (error) {
      this.defer(error);
    }
    const errors = this.#errors.splice(outer);
    throw errors.length > 1 ? new AggregateError(errors, String(errors[0])) : errors[0];
  }

  defer(error: unknown): void {
    this.#errors.push(error);
  }

  /** A message that the transport cannot take is a lost one, which the protocol makes up for. */
  send(bytes: Uint8Array<ArrayBuffer>, to: number): void {
    try {
      this.#options.send(bytes, to);
    } catch (error) {
      this.#warnOnce(`send ${to}`, `send threw, so a message to player ${to} is lost:`, error);
    }
  }

  readonly onConfirm = this.#guard('onConfirm');
  readonly onJoin = this.#guard('onJoin');
  readonly onLeave = this.#guard('onLeave');

  readonly onDesync = this.#guard('onDesync', ({ message }) => this.defer(new Error(message)));

  /** With no word of it, a peer of another seed or a socket that gives Blobs is waited for for ever. */
  readonly onRefuse = this.#guard('onRefuse', (reason) => this.#warnOnce('refusal', reason));

  #guard<Name extends Extract<keyof LockstepOptions, `on${string}`>>(
    name: Name,
    fallback?: LockstepOptions[Name],
  ): NonNullable<LockstepOptions[Name]> {
    return (...args: unknown[]): void => {
      const callback = this.#options[name] ?? fallback;
      try {
        if (callback) Reflect.apply(callback, this.#options, args);
      } catch (error) {
        this.defer(error);
      }
    };
  }

  #warnOnce(kind: string, message: string, ...details: unknown[]): void {
    if (!this.#warned.has(kind)) console.warn(`fourbeat: ${message}`, ...details);
    this.#warned.add(kind);
  }
}
