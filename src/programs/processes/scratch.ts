import { chownSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { attempt } from '../../system/file-errors.ts';
import { onStop } from '../../system/stopping.ts';

/** A private temporary folder. It goes when it is removed or the command ends, however that happens. */
export class Scratch {
  readonly path: string;
  private readonly forget: () => void;

  /** @param owner The user to give it to, if that is not us. */
  constructor(private readonly owner?: number) {
    this.forget = onStop(() => this.remove());
    this.path = attempt('write in', tmpdir(), () =>
      mkdtempSync(join(realpathSync(tmpdir()), 'caverun-run-')),
    );
    this.handOver(this.path);
  }

  folder(name: string): string {
    const path = join(this.path, name);
    if (path === this.path || existsSync(path)) return path;
    this.folder(dirname(name));
    attempt('write', path, () => mkdirSync(path));
    this.handOver(path);
    return path;
  }

  file(name: string, content: string | Uint8Array = '', mode?: number): string {
    const path = join(this.path, name);
    this.folder(dirname(name));
    attempt('write', path, () => writeFileSync(path, content, { mode }));
    this.handOver(path);
    return path;
  }

  remove(): void {
    this.forget();
    try {
      // A process that has just been killed may still be writing there.
      rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // What a program has locked away is left to the system's own clearing of temporary files.
    }
  }

  private handOver(path: string): void {
    if (this.owner !== undefined) chownSync(path, this.owner, this.owner);
  }
}
