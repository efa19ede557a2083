import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { isExecutable } from '../../programs/processes/find-executable.ts';
import type { Target } from '../../programs/target.ts';
import { attempt } from '../../system/file-errors.ts';
import { findGames } from '../files/find-games.ts';
import { isInput, outputOf } from '../files/pairs.ts';
import { readWholeText } from '../files/read-files.ts';

/** What an assignment's folder holds. */
export interface AssignmentFolder {
  readonly path: string;
  readonly name: string;
  /** The path of model.c, and those of further solutions. */
  readonly source: string | undefined;
  readonly solutions: readonly string[];
  /** The model, as source or compiled. */
  readonly model: Target | undefined;
}

/** A `.in` file, and the `.out` file beside it. */
export interface Pair {
  readonly path: string;
  readonly lines: readonly string[];
  readonly output: string | undefined;
  /** As its name gives it. */
  readonly stage: string | undefined;
}

export const ONLY_STAGE = '1';

/** `2.1-`, and also `2-`, `2.1.3-` and `02_01_`. */
const STAGE_IN_NAME = /^0*(\d+)(?:[._]0*(\d+))?(?:\.\d+)*[-_ ]/;

export function readFolder(path: string): AssignmentFolder {
  const names = attempt('read', path, () => readdirSync(path)).sort();
  const [source] = names.filter((name) => /^model\.c$/i.test(name)).map((name) => join(path, name));
  const solutions = names.filter((name) => /^model-.*\.c$/i.test(name)).map((name) => join(path, name));
  const compiled = resolve(path, 'model');
  const hasCompiled = !source && existsSync(compiled) && statSync(compiled).isFile();
  if (hasCompiled && !isExecutable(compiled))
    throw new InputError(
      'it is not an executable file. Make it one with chmod +x',
      undefined,
      join(path, 'model'),
    );
  const model: Target | undefined = source
    ? { sources: [source], compiler: undefined }
    : hasCompiled
      ? { command: [compiled] }
      : undefined;
  return { path, name: basename(resolve(path)), source, solutions, model };
}

/** The pairs in some files and folders, at any depth. */
export async function readPairs(paths: readonly string[]): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for (const { path } of findGames(paths).filter((file) => file.named || isInput(file.path))) {
    const [input, isPaired] = [await readWholeText(path), isInput(path) && existsSync(outputOf(path))];
    pairs.push({
      path,
      lines: input === '' ? [] : input.replace(/\n$/, '').split('\n'),
      output: isPaired ? await readWholeText(outputOf(path)) : undefined,
      stage: STAGE_IN_NAME.exec(basename(path))?.slice(1).filter(Boolean).join('.'),
    });
  }
  return pairs;
}

export function stagesIn(named: readonly (string | undefined)[]): string[] {
  const stages = [...new Set(named.filter((stage) => stage !== undefined))];
  return stages.length > 0
    ? stages.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    : [ONLY_STAGE];
}
