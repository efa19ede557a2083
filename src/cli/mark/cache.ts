import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { tell } from '../../system/terminal.ts';
import type { Submission } from './handed-in/submission.ts';

const KEPT_MILLISECONDS = 90 * 24 * 60 * 60 * 1000;

/**
 * Earlier results, by all that they depend on. They are kept with the marker's own files, where no submission
 * can plant one.
 */
export class Cache<Result> {
  private readonly folder = join(
    process.env['XDG_CACHE_HOME'] || join(homedir(), '.cache'),
    'caverun',
    'marks',
  );
  private hasFailed = false;

  /** @param conditions Whatever a result depends on besides the submission and its compiler. */
  constructor(private readonly conditions: string) {
    this.tolerating(() => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      for (const name of readdirSync(this.folder)) {
        const path = join(this.folder, name);
        const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
        if (Date.now() - written > KEPT_MILLISECONDS) rmSync(path, { force: true });
      }
    });
  }

  keyOf({ main, files }: Submission, compiler: string): string {
    const hash = createHash('sha256').update(JSON.stringify([this.conditions, compiler, main]));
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
      tell(`a second run will mark everything again, as results cannot be kept: ${(error as Error).message}`);
    }
  }
}
