import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import { complete } from '../../core/defaults/complete.ts';
import { GameError } from '../../core/defaults/game-error.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import type { Game } from '../../core/game/game.ts';
import { GAMES } from '../../core/games.ts';
import { InputError } from '../../core/input-error.ts';
import { list, quote } from '../../core/words.ts';
import { attempt } from '../../system/file-errors.ts';
import { bundleForNode } from './bundle.ts';

export interface GameOptions {
  readonly game?: string;
}

export function gameOption(): Option {
  return new Option('--game <name|module>', "caverun, traffic, or the path of your own game's module");
}

/** The path of the module that `--game` names, unless it names a game that we ship. */
export function moduleOf({ game }: GameOptions): string | undefined {
  return game === undefined || shipped(game) ? undefined : game;
}

/** The game that `--game` names, if it was given. Each call loads a module afresh. */
export async function chosenGame({ game }: GameOptions): Promise<FullGame | undefined> {
  if (game === undefined) return undefined;
  const found = shipped(game);
  if (found) return found;
  if (!existsSync(game) && /^[\w-]*$/.test(game)) {
    const choices = [...GAMES.map(({ id }) => id).sort(), 'the path of a module'];
    throw new InputError(`${quote(game)} is no game; --game takes ${list(choices, 'or')}`);
  }
  try {
    return await loadModule(game);
  } catch (error) {
    throw error instanceof InputError ? error.inFile(game) : error;
  }
}

function shipped(name: string): FullGame | undefined {
  return GAMES.find(({ id }) => id === name.toLowerCase());
}

async function loadModule(path: string): Promise<FullGame> {
  const loaded = (await evaluate(await bundleForNode(path))) as { default?: Game };
  if (loaded.default === undefined)
    throw new InputError('it has no default export; write: export default { id, start, reduce, board }');
  return complete(loaded.default);
}

/** Node applies a source map only to a module that came from a file. */
async function evaluate(code: string): Promise<unknown> {
  const folder = attempt('write in', tmpdir(), () => mkdtempSync(join(tmpdir(), 'caverun-game-')));
  const file = join(folder, 'game.mjs');
  process.setSourceMapsEnabled(true);
  try {
    attempt('write in', tmpdir(), () => writeFileSync(file, code));
    return await import(/* @vite-ignore */ pathToFileURL(file).href).catch((error: unknown) => {
      throw new GameError('module', error);
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
