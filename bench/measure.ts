import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { endlessGame } from './games.ts';

export const ROOT = join(import.meta.dirname, '..');
export const CAVERUN = join(ROOT, 'dist/cli/caverun.cjs');
export const SEED = Number(process.env['SEED'] ?? Math.floor(Math.random() * 1e6));

// Reading extra certificates adds about 45 ms to every start of Node, which would flatter each ratio.
delete process.env['NODE_EXTRA_CA_CERTS'];

let folder: string | undefined;

export function scratch(name: string): string {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), 'caverun-bench-'));
    process.once('exit', () => rmSync(folder!, { recursive: true }));
  }
  return join(folder, name);
}

const made = new Map<string, string>();

/** A file of commands, or its recording, made once in a run. */
export function gameFile(length: number, extension: 'in' | 'jsonl' = 'in'): string {
  const name = `${length}.${extension}`;
  if (!made.has(name)) {
    const path = scratch(name);
    if (extension === 'in') writeFileSync(path, `${endlessGame(SEED, length).join('\n')}\n`);
    else node([CAVERUN, '--level', gameFile(length), '--record', path]);
    made.set(name, path);
  }
  return made.get(name)!;
}

/** Runs Node to its end, with its output going to a file. Throws if it fails. */
export function node(args: string[], input: string | Buffer = '', output = scratch('output')): string {
  const descriptor = openSync(output, 'w');
  const { status, stderr } = spawnSync(process.execPath, args, {
    input,
    stdio: ['pipe', descriptor, 'pipe'],
    encoding: 'utf8',
  });
  closeSync(descriptor);
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed: ${stderr}`);
  return stderr;
}

export function time(action: () => unknown): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** The median of what each action measures. They take turns, so that a slow spell of the machine falls on all alike. */
export function race<Name extends string>(
  rounds: number,
  actions: Record<Name, () => number>,
): Record<Name, number> {
  const names = Object.keys(actions) as Name[];
  const results = Array.from({ length: rounds }, () => names.map((name) => actions[name]()));
  return Object.fromEntries(
    names.map((name, index) => [name, median(results.map((each) => each[index]!))]),
  ) as Record<Name, number>;
}

export interface Row {
  readonly work: string;
  readonly beside: string;
  readonly ours: number;
  readonly theirs: number;
  readonly unit: string;
  /** We should be this many times better, or at most this many times worse. */
  readonly target?: { readonly better: number } | { readonly within: number };
}

export const TABLE_HEAD =
  '| Work | Beside | Ours | Theirs | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |';

export function report({ work, beside, ours, theirs, unit, target }: Row): void {
  const figure = (value: number) =>
    Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 3 });
  const isBetter = target ? 'better' in target : ours < theirs;
  const ratio = isBetter ? `${figure(theirs / ours)}× better` : `${figure(ours / theirs)}× theirs`;
  const met =
    target && ('better' in target ? theirs / ours >= target.better : ours / theirs <= target.within);
  const goal = target
    ? `${'better' in target ? `${target.better}×` : `within ${target.within}×`}: ${met ? 'met' : '**missed**'}`
    : '';
  console.log(
    `| ${work} | ${beside} | ${figure(ours)} ${unit} | ${figure(theirs)} ${unit} | ${ratio} | ${goal} |`,
  );
}

export const commas = (amount: number): string => amount.toLocaleString('en-US');
