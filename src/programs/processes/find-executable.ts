import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { InputError } from '../../core/input-error.ts';

export type CommandLine = readonly [string, ...string[]];

const ENDINGS = process.platform === 'win32' ? ['', '.exe', '.com'] : [''];

export const isPath = (name: string): boolean => /[\\/]/.test(name);

/** The file that a shell would run for this name. */
export function findExecutable(name: string): string | undefined {
  const folders = isPath(name) ? ['.'] : (process.env['PATH']?.split(delimiter) ?? []);
  return folders.flatMap((folder) => ENDINGS.map((end) => resolve(folder, name + end))).find(isExecutable);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The same, or the reason that there is none. */
export function requireExecutable(name: string): string {
  const path = findExecutable(name);
  if (path) return path;
  const refuse = (why: string): InputError => new InputError(`cannot run ${name}: ${why}`);
  if (!existsSync(name)) throw refuse('not found. Check the path, and compile the program first');
  if (statSync(name).isDirectory()) throw refuse('it is a folder. For a class of programs, use caverun mark');
  if (!isPath(name)) throw refuse(`not found. For the file in this folder, write ./${name}`);
  throw refuse('it is not an executable file. Make it one, or name its interpreter first');
}

/** The same command for another working folder, where `python3 traffic.py` would not find its script. */
export function fromAnywhere([name, ...args]: CommandLine, scratchFiles: readonly string[]): CommandLine {
  const isFile = (word: string): boolean => !scratchFiles.includes(word) && word !== '' && existsSync(word);
  return [name, ...args.map((word) => (isFile(word) ? resolve(word) : word))];
}
