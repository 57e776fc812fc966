#!/usr/bin/env node
import { version } from '../../package.json';
import { diff, inspect } from './inspect.ts';
import { run } from './run.ts';
import { Exit, Failure, print, warn } from './terminal.ts';
import { upgrade } from './upgrade.ts';
import { verify } from './verify.ts';

const HELP = `Usage: fourbeat COMMAND

  verify REPLAY... --game GAME.js   Simulate each replay's inputs, and check what it claims
      --seed N|any                  The seed that was handed out; by default the scene's
      --players N|any               How many players; by default the game's, or 1
      --max-ticks N, --max-bytes N  Limits; by default 1000000 ticks and 256 MiB
  upgrade REPLAY --game GAME.js --engine PACKAGE --out FILE
                                    Play it with the release that recorded it, and add keyframes
      --keyframe-every N            By default 60 ticks, or more if the file would be too large
      --max-ticks N, --max-bytes N  As for verify
  inspect FILE...                   Describe replays and snapshots
  diff SNAPSHOT SNAPSHOT            Name the first difference
  run FILE --ticks N                Simulate a scene file or a snapshot, and print the hash
      --seed N                      Replace the scene's seed
      --snapshot FILE               Save the final state
      --csv FILE                    Save the live particles; - is standard output

  --json                            Print JSON, for any command
  --help, --version

Exit status: 0 success; 1 a replay is rejected, or snapshots differ; 2 wrong usage;
3 a replay is of another physics revision or game version; 4 a file cannot be used.`;

const COMMANDS = new Map(Object.entries({ verify, upgrade, inspect, diff, run }));

async function main(args: string[]): Promise<number> {
  const [name, ...rest] = args;
  if (name === 'help' || args.includes('--help') || args.includes('-h')) {
    for (const line of HELP.split('\n')) print(line);
    return Exit.success;
  }
  if (name === '--version') {
    print(version);
    return Exit.success;
  }
  const command = COMMANDS.get(name);
  if (command) return command(rest);
  const given = name === undefined ? 'no command was given' : `there is no command "${name}"`;
  throw new Failure(Exit.usage, `${given}; use ${[...COMMANDS.keys()].join(', ')} or --help`);
}

// A reader that has had enough, such as `head`, closes the pipe. That is no fault.
const OUTPUTS = [process.stdout, process.stderr];
for (const output of OUTPUTS) {
  output.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}
// What a game logs must not be taken for a result.
globalThis.console = new console.Console(process.stderr);

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  warn((error as Error).message);
  process.exitCode = error instanceof Failure ? error.exit : Exit.usage;
}
// A game may have left a timer or a socket open, which would keep Node alive.
for (const output of OUTPUTS) await new Promise((flushed) => output.write('', flushed));
process.exit();
