import { existsSync, statSync } from 'node:fs';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { LIMITS, mebibytes } from '../../events/formats/limits.ts';
import { type Loaded, Loader, type LoadOptions } from '../../events/loading/loader.ts';
import { withPrinted } from '../../events/loading/printed.ts';
import { tell, tellProblem } from '../../system/terminal.ts';
import { isInput, outputOf } from './pairs.ts';
import { displayName, readBytes, readText } from './read-files.ts';

/** Reads a recording, a level or a board, and reports the lines that it passed over. Damage is left to the caller. */
export async function loadFile(
  path: string,
  options?: LoadOptions,
  bytes = readBytes(path),
): Promise<Loaded> {
  return withNoticesTold(path, await new Loader(displayName(path), options).readAll(bytes));
}

export function withNoticesTold(path: string, loaded: Loaded): Loaded {
  for (const notice of loaded.notices) tellProblem(displayName(path), notice);
  return loaded;
}

/** For commands that only look at a game: a damaged file gives its good part, with a warning. */
export async function loadGoodPart(
  path: string,
  options?: LoadOptions,
  bytes?: AsyncGenerator<Uint8Array>,
): Promise<Loaded> {
  const loaded = await loadFile(path, options, bytes);
  if (loaded.damage) tell(`${loaded.damage.message}; only the lines before it were read`);
  return loaded;
}

/** A `.in` file's game, with its `.out` file if it has one. */
export async function withOutputBeside(loaded: Loaded, path: string): Promise<Loaded> {
  const isPair = loaded.kind === 'plain' && isInput(path) && existsSync(outputOf(path));
  // An empty one has yet to be written.
  if (!isPair || statSync(outputOf(path)).size === 0) return loaded;
  try {
    return await withOutputFile(loaded, outputOf(path));
  } catch (error) {
    if (!(error instanceof InputError) || error.file !== outputOf(path)) throw error;
    tell(`${error.message}; ${path} is opened without it`);
    return loaded;
  }
}

/** A file of commands with what some program printed for them. */
export async function withOutputFile(loaded: Loaded, path: string): Promise<Loaded> {
  if (statSync(path).size > LIMITS.transcriptBytes)
    throw new InputError(`larger than the limit of ${mebibytes(LIMITS.transcriptBytes)}`, undefined, path);
  let printed = '';
  for await (const text of readText(path)) printed += text;
  return { ...loaded, kind: 'pair', recording: withPrinted(loaded.recording, printed) };
}

/** For commands that carry a game on: the file must be whole, and of the right game. */
export async function loadToContinue(
  path: string,
  game: FullGame,
  bytes?: AsyncGenerator<Uint8Array>,
): Promise<Loaded> {
  const loaded = await loadFile(path, { continued: true, game }, bytes);
  if (loaded.damage) throw loaded.damage;
  return loaded;
}
