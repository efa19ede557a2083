import { execFile } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { findExecutable } from '../processes/find-executable.ts';

/** A C compiler that is installed. */
export interface Toolchain {
  readonly path: string;
  readonly family: 'gcc' | 'clang' | 'dcc';
  /** Whether it adds sanitizers and warnings of its own. dcc also runs each program twice at once, which a fork would upset. */
  readonly wrapsPrograms: boolean;
  readonly hasStaticSanitizers: boolean;
  /** Whether it finds gold, which links sooner than ld does. */
  readonly hasGold: boolean;
  readonly major: number;
  /** As in `gcc 12.2.0`. */
  readonly name: string;
  /** What a sandbox must show, besides the system, for it and its programs to run. */
  readonly ownFiles: readonly string[];
}

/** Ubuntu 22.04 has gcc 11 as `cc`, and offers `gcc-12` beside it. */
const USUAL_NAMES = ['cc', 'gcc', 'gcc-12', 'clang'];
const FIRST_TO_FILL = { gcc: 12, clang: 8, dcc: 0 };

const INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'xcode-select --install',
  win32: 'wsl --install, and then sudo apt install build-essential',
};

/** Whether it can give each variable a known value until it is set. */
export const canFill = ({ family, major }: Toolchain): boolean => major >= FIRST_TO_FILL[family];

/** The compiler that `--cc` names, or else the first that is installed and can fill variables, or else the first. */
export async function findToolchain(name: string | undefined): Promise<Toolchain> {
  const paths = (name === undefined ? USUAL_NAMES : [name]).flatMap((each) => findExecutable(each) ?? []);
  for (const path of paths) if (canFill(await toolchainAt(path))) return toolchainAt(path);
  if (paths[0]) return toolchainAt(paths[0]);
  const install =
    INSTALL[process.platform] ?? 'sudo apt install build-essential (or dnf install gcc libasan libubsan)';
  const problem = name === undefined ? 'there is no C compiler here' : `there is no compiler ${name}`;
  throw new InputError(`${problem}. Name one with --cc, or install one: ${install}`);
}

const known = new Map<string, Promise<Toolchain>>();

export function toolchainAt(path: string): Promise<Toolchain> {
  if (!known.has(path)) known.set(path, identify(path));
  return known.get(path)!;
}

async function identify(path: string): Promise<Toolchain> {
  const isDcc = basename(path).startsWith('dcc');
  const ask = async (...args: string[]): Promise<string> =>
    isDcc ? '' : (await outputOf(path, args)).trim();
  const [macros, sanitizer, gold] = await Promise.all([
    ask('-dM', '-E', '-x', 'c', '-'),
    ask('-print-file-name=libasan.a'),
    ask('-print-prog-name=ld.gold'),
  ]);
  const family = isDcc ? 'dcc' : macros.includes('__clang__') ? 'clang' : 'gcc';
  const parts =
    family === 'clang'
      ? ['clang_major', 'clang_minor', 'clang_patchlevel']
      : ['GNUC', 'GNUC_MINOR', 'GNUC_PATCHLEVEL'];
  const version = parts.flatMap((part) => new RegExp(`#define __${part}__ (\\d+)`).exec(macros)?.[1] ?? []);
  const name = version.length > 0 ? `${family} ${version.join('.')}` : basename(path);
  const major = Number(version[0] ?? 0);
  return {
    path,
    family,
    wrapsPrograms: isDcc,
    // It gives back a name that it cannot find as it is.
    hasStaticSanitizers: family === 'gcc' && isAbsolute(sanitizer),
    hasGold: findExecutable(gold) !== undefined,
    major,
    name,
    ownFiles: ownFilesOf(path),
  };
}

/** A compiler that fails here fails again when it is used, and is then quoted. */
function outputOf(path: string, args: readonly string[]): Promise<string> {
  return new Promise((resolve) => execFile(path, args, (_, stdout) => resolve(stdout)).stdin?.end());
}

/** One that is installed under a prefix of its own, as conda's are, keeps its passes, headers and libraries there. */
function ownFilesOf(path: string): string[] {
  const prefix = dirname(dirname(realpathSync(path)));
  const isInstallation = ['lib/gcc', 'lib/clang'].some((each) => existsSync(join(prefix, each)));
  const parts = isInstallation ? readdirSync(prefix) : [];
  const folders = parts
    .filter((part) => /^(bin|include|lib(64|exec)?|.*-linux-\w+)$/.test(part))
    .map((part) => join(prefix, part));
  return [...folders, path].filter(
    (each, index, all) =>
      !/^\/(usr|bin)\//.test(each) && !all.slice(0, index).some((folder) => each.startsWith(`${folder}/`)),
  );
}
