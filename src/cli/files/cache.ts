import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { tell } from '../../system/terminal.ts';

const KEPT_MILLISECONDS = 90 * 24 * 60 * 60 * 1000;

/**
 * Earlier results, by all that they depend on. They are kept with the user's own files, where no submission
 * can plant one.
 */
export class Cache<Result> {
  private readonly folder: string;
  private hasFailed = false;

  constructor(kind: 'marks' | 'suites') {
    this.folder = join(process.env['XDG_CACHE_HOME'] || join(homedir(), '.cache'), 'caverun', kind);
    this.tolerating(() => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      for (const name of readdirSync(this.folder)) {
        const path = join(this.folder, name);
        const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
        if (Date.now() - written > KEPT_MILLISECONDS) rmSync(path, { force: true });
      }
    });
  }

  /** @param conditions All that a result depends on, besides some files and this build of Caverun. */
  keyOf(conditions: unknown, files: Iterable<readonly [string, Buffer]>): string {
    const hash = createHash('sha256').update(
      JSON.stringify([version, stampOf(import.meta.filename), conditions]),
    );
    for (const [name, bytes] of files) hash.update(JSON.stringify([name, bytes.length])).update(bytes);
    return hash.digest('hex');
  }

  recall(key: string): Result | undefined {
    try {
      return JSON.parse(readFileSync(this.pathOf(key), 'utf8')) as Result;
    } catch {
      return undefined;
    }
  }

  keep(key: string, result: Result): void {
    const path = this.pathOf(key);
    this.tolerating(() => {
      writeFileSync(`${path}.${process.pid}`, JSON.stringify(result), { mode: 0o600 });
      renameSync(`${path}.${process.pid}`, path);
    });
  }

  private pathOf(key: string): string {
    return join(this.folder, `${key}.json`);
  }

  private tolerating(action: () => void): void {
    try {
      if (!this.hasFailed) action();
    } catch (error) {
      this.hasFailed = true;
      tell(`a second run will do everything again, as results cannot be kept: ${(error as Error).message}`);
    }
  }
}

/** It changes when a program is installed again. */
export function stampOf(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${size} ${mtimeMs}`;
}
