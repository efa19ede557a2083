import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Game } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { readLines } from '../events/lines.ts';
import { checkFileSize, type Loaded, Loader, type LoadOptions } from '../events/loader.ts';
import { attempt, fileError } from './failure.ts';
import { tell, tellProblem } from './terminal.ts';

/** The path that stands for standard input. */
export const STDIN = '-';

const CHUNK_BYTES = 2 ** 16;

export function displayName(path: string): string {
  return path === STDIN ? 'standard input' : path;
}

/** The bytes of a file, or of standard input as they arrive. */
export async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  const name = displayName(path);
  const descriptor = path === STDIN ? 0 : attempt('read', name, () => openSync(path, 'r'));
  try {
    const stats = fstatSync(descriptor);
    checkFileSize(stats.size, name);
    if (path === STDIN && !stats.isFile() && !stats.isDirectory()) return yield* process.stdin;
    // Plain reads spare a short game the cost of loading Node's streams.
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } catch (error) {
    throw fileError(error, 'read', name);
  } finally {
    if (path !== STDIN) closeSync(descriptor);
  }
}

/** A whole file as text. */
export async function readText(path: string): Promise<string> {
  const batches: string[] = [];
  try {
    for await (const lines of readLines(readBytes(path)))
      if (lines.length > 0) batches.push(lines.join('\n'));
    return batches.join('\n');
  } catch (error) {
    const tooLong = error instanceof RangeError && new InputError('too large to hold in memory');
    throw tooLong ? tooLong.inFile(path) : error instanceof InputError ? error.inFile(path) : error;
  }
}

/** Reads a recording, a level or a board, and reports the lines that it passed over. Damage is left to the caller. */
export async function loadFile(path: string, options?: LoadOptions): Promise<Loaded> {
  const name = displayName(path);
  const loaded = await new Loader(name, options).readAll(readBytes(path));
  for (const notice of loaded.notices) tellProblem(name, notice);
  return loaded;
}

/** For commands that only look at a game: a damaged file gives its good part, with a warning. */
export async function loadGoodPart(path: string, options?: LoadOptions): Promise<Loaded> {
  const loaded = await loadFile(path, options);
  if (loaded.damage) tell(`${loaded.damage.message}; only the lines before it were read`);
  return loaded;
}

/** For commands that carry a game on: the file must be whole, and of the right game. */
export async function loadToContinue(path: string, game: Game): Promise<Loaded> {
  const loaded = await loadFile(path, { game, continued: true });
  const found = loaded.recording.game;
  if (found !== game) {
    throw new InputError(
      `this is a ${found.name} file, but the game being played is ${game.name}`,
      undefined,
      path,
    );
  }
  if (loaded.damage) throw loaded.damage;
  return loaded;
}
