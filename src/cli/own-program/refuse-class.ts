import { existsSync } from 'node:fs';
import { basename, dirname, normalize, resolve, sep } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { count } from '../../core/words.ts';
import { codeIn, definesMain, isSource } from '../../programs/compiling/c-files.ts';
import { type CommandLine, findExecutable, isExecutable } from '../../programs/processes/find-executable.ts';
import { forShell } from '../../programs/shell-words.ts';

/** Refuses what a shell has expanded into many people's programs, as all but one would be taken for arguments. */
export function refuseClass(words: CommandLine): void {
  const [first, ...others] = isInstalled(words[0]) ? words.slice(1) : words;
  if (first === undefined || others.length === 0 || !arePrograms([first, ...others])) return;
  const folder = forShell([others.reduce(sharedFolder, dirname(first))]);
  throw new InputError(
    `${first} and ${count(others.length, 'other')} are separate programs, and this takes one. For a class, use: caverun mark ${folder}`,
  );
}

/** Whether it is a command of the system's, such as an interpreter. */
function isInstalled(word: string): boolean {
  const installed = findExecutable(basename(word));
  return installed !== undefined && (word === basename(word) || resolve(word) === installed);
}

function arePrograms(paths: CommandLine): boolean {
  if (paths.every(isSource)) return paths.filter((path) => definesMain(codeIn(path))).length > 1;
  const share = (part: (path: string) => string): boolean =>
    paths.every((path) => part(path) === part(paths[0]));
  if (share(basename)) return !share(dirname) && paths.every(existsSync);
  if (paths.some(isInstalled) || !paths.every((path) => isExecutable(path) || isSource(path))) return false;
  // `./wrapper ./program` is one program.
  return paths.length > 2 || (share(dirname) && dirname(paths[0]) !== '.');
}

function sharedFolder(folder: string, path: string): string {
  const holds = folder === dirname(folder) || normalize(path).startsWith(normalize(folder) + sep);
  return holds ? folder : sharedFolder(dirname(folder), path);
}
