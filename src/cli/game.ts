import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeGame, type Game } from '../replay/game.ts';
import { Exit, Failure } from './terminal.ts';

/** Imports a game module, whose members are its named exports or those of its default one. */
export async function loadGame(path: string): Promise<Game> {
  try {
    const module = await import(pathToFileURL(resolve(path)).href);
    const game = module.scene ? module : module.default;
    describeGame(game);
    return game;
  } catch (error) {
    throw new Failure(Exit.usage, `the game ${path} cannot be used: ${(error as Error).message}`);
  }
}
