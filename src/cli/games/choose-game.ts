import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import memoizeOne from 'memoize-one';
import { complete } from '../../core/defaults/complete.ts';
import { GameError } from '../../core/defaults/game-error.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import type { Game } from '../../core/game/game.ts';
import { GAMES } from '../../core/games.ts';
import { InputError } from '../../core/input-error.ts';
import { list, quote } from '../../core/words.ts';
import type { Target } from '../../programs/target.ts';
import { attempt } from '../../system/file-errors.ts';
import type { OpenAssignment } from '../assignments/opened.ts';
import { bundleForNode } from './bundle.ts';

export interface GameOptions {
  readonly game?: string;
}

export function gameOption(): Option {
  return new Option(
    '--game <name|path>',
    "caverun, traffic, an assignment's folder, or your own game's module",
  );
}

/** The path of the module that `--game` names, if it names one. */
export function moduleOf(options: GameOptions): string | undefined {
  const { game } = options;
  return game === undefined || shipped(game) || folderOf(options) ? undefined : game;
}

/** The folder that `--game` names, if it names one. One that has the name of a game of ours is written `./traffic`. */
export function folderOf({ game }: GameOptions): string | undefined {
  return game !== undefined && !shipped(game) && existsSync(game) && statSync(game).isDirectory()
    ? game
    : undefined;
}

const assignmentIn = memoizeOne(async (path: string) =>
  (await import('../assignments/open.ts')).openAssignment(path),
);

export async function chosenAssignment(options: GameOptions): Promise<OpenAssignment | undefined> {
  const folder = folderOf(options);
  return folder === undefined ? undefined : assignmentIn(folder);
}

/** The model of the assignment that `--game` names, for a command that only runs it. */
export async function chosenModel(options: GameOptions): Promise<Target | undefined> {
  const path = folderOf(options);
  if (path === undefined) return undefined;
  const { model } = (await import('../assignments/folder.ts')).readFolder(path);
  if (model) return model;
  throw new InputError(
    'this folder has no model.c or model to run. Name a program after "--"',
    undefined,
    path,
  );
}

/** The game that `--game` names, if it was given. Each call loads a module afresh. */
export async function chosenGame(options: GameOptions): Promise<FullGame | undefined> {
  const { game } = options;
  if (game === undefined) return undefined;
  const found = shipped(game) ?? (await chosenAssignment(options))?.reference.game;
  if (found) return found;
  if (!existsSync(game) && /^[\w-]*$/.test(game)) {
    const choices = [
      ...GAMES.map(({ id }) => id).sort(),
      "the path of an assignment's folder or of a module",
    ];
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
