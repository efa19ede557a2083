import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { FORMAT } from '../../events/formats/format.ts';
import { attempt } from '../../system/file-errors.ts';
import { inputOf, isInput, isOutput } from './pairs.ts';
import { STDIN } from './read-files.ts';

export interface GameFile {
  readonly path: string;
  /** False for a file that was only found in a folder. */
  readonly named: boolean;
}

/** Is told of a file in a folder that looks like part of a test, but is left out. */
export type PassOver = (path: string, reason: string) => void;

/** Enough for some comments and the start of a header. */
const HEAD_BYTES = 2 ** 16;
const HEADER = new RegExp(String.raw`^\s*\{.*"format"\s*:\s*"${FORMAT}"`);

/** The files named, and the recordings and `.in` files at any depth in the folders named. Each comes once. */
export function findGames(paths: readonly string[], passOver: PassOver = () => {}): GameFile[] {
  const files = new Map<string, GameFile>();
  const visited = new Set<string>();

  function add(path: string, named: boolean): void {
    if (named || !files.has(resolve(path))) files.set(resolve(path), { path, named });
  }

  function walk(folder: string): void {
    // A link may lead back to where it is.
    if (visited.size === visited.add(realpathSync(folder)).size) return;
    for (const name of attempt('read', folder, () => readdirSync(folder)).sort()) {
      if (name.startsWith('.') || name === 'node_modules') continue;
      const path = join(folder, name);
      const stats = existsSync(path) ? statSync(path) : undefined;
      const hasGameName = isInput(name) || /\.jsonl$/i.test(name);
      // A folder that cannot be read is reported as such a file is, and the rest are still tested.
      if (stats?.isDirectory() && !canRead(path)) add(path, false);
      else if (stats?.isDirectory()) walk(path);
      else if (!stats && !hasGameName) passOver(path, 'it is a link that leads nowhere');
      else if (stats && !stats.isFile()) passOver(path, 'it is not a plain file');
      else if (/\.\d+\.tmp$/.test(name)) passOver(path, 'it is left from an interrupted write');
      else if (hasGameName || beginsAsRecording(path)) add(path, false);
      else if (isOutput(name) && !existsSync(inputOf(path))) passOver(path, `there is no ${inputOf(path)}`);
      // One that has a pair beside it is a picture of that test.
      else if (/\.transcript$/i.test(name) && !existsSync(inputOf(path))) add(path, false);
    }
  }

  for (const path of paths) {
    if (path !== STDIN && attempt('read', path, () => statSync(path)).isDirectory()) walk(path);
    // Either half names a pair, as a shell's wildcard gives both.
    else add(isOutput(path) && existsSync(inputOf(path)) ? inputOf(path) : path, true);
  }
  return [...files.values()];
}

function canRead(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** A recording may have any name. A file that cannot be read is taken for one, so that it is reported. */
function beginsAsRecording(path: string): boolean {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  try {
    const descriptor = openSync(path, 'r');
    const text = head.toString('utf8', 0, readSync(descriptor, head));
    closeSync(descriptor);
    // A title or a Markdown fence may come first.
    return (text.match(/^[^\S\r\n]*[^\s#/].*/gm) ?? []).slice(0, 3).some((line) => HEADER.test(line));
  } catch {
    return true;
  }
}
