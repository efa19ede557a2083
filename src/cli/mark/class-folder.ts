import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { attempt } from '../../system/file-errors.ts';
import { isOwnPage } from './report/layout.ts';
import { isOwnCsv } from './tables.ts';

export interface Entry {
  readonly name: string;
  readonly path: string;
}

/** What systems, archives and build tools leave in folders. */
export const isClutter = (name: string): boolean =>
  /^(\.|(__MACOSX|CMakeFiles|Thumbs\.db|desktop\.ini)$)/.test(name);

/** Everything directly in a class's folder, in order of name, but for what marking itself writes. */
export function entriesOf(folder: string, outputs: readonly (string | undefined)[]): Entry[] {
  if (!attempt('read', folder, () => statSync(folder)).isDirectory()) {
    const advice = 'name the folder that holds the submissions. For one program, use caverun check';
    throw new InputError(`this is a file; ${advice}`, undefined, folder);
  }
  const isOutput = (path: string): boolean =>
    outputs.some((each) => each && resolve(each) === path) || isEarlierOutput(path);
  const found = attempt('read', folder, () => readdirSync(folder)).filter(
    (file) => !isClutter(file) && !isOutput(resolve(folder, file)),
  );
  if (found.length === 0) throw new InputError('there are no submissions in it', undefined, folder);
  const taken = new Set(found);
  const entries = found.map((file) => {
    const stem = file.replace(/\.c$/i, '');
    const name = taken.has(stem) ? file : stem;
    taken.add(name);
    return { name, path: join(folder, file) };
  });
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

function isEarlierOutput(path: string): boolean {
  try {
    if (path.endsWith('.csv')) return statSync(path).isFile() && isOwnCsv(readFileSync(path, 'utf8'));
    const index = join(path, 'index.html');
    return (
      readdirSync(path).every((name) => /^(\..*|index\.html|submissions|mistakes)$/.test(name)) &&
      statSync(index).isFile() &&
      isOwnPage(readFileSync(index, 'utf8'))
    );
  } catch {
    return false;
  }
}
