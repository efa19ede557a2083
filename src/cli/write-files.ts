import {
  closeSync,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { attempt } from './failure.ts';

/** Text too large for one string comes in pieces. */
export type Content = string | Iterable<string> | AsyncIterable<string>;

const BATCH_LENGTH = 2 ** 18;

/** Writes a file that must not exist yet. If that fails, no part of it is left. */
export function createFile(path: string, content: Content): Promise<void> {
  return writeNew(path, path, content);
}

/** Replaces a file all at once, or creates it. If that fails, the old one is untouched. */
export async function replaceFile(path: string, content: Content): Promise<void> {
  const old = attempt('write', path, () => statSync(path, { throwIfNoEntry: false }));
  const target = old ? realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.tmp`;
  await writeNew(temporary, path, content, old?.mode);
  try {
    attempt('write', path, () => renameSync(temporary, target));
  } finally {
    rmSync(temporary, { force: true });
  }
}

async function writeNew(path: string, name: string, content: Content, mode?: number): Promise<void> {
  const descriptor = attempt('write', name, () => openSync(path, 'wx'));
  const write = (text: string): void => attempt('write', name, () => writeFileSync(descriptor, text));
  let whole = false;
  try {
    if (mode !== undefined) fchmodSync(descriptor, mode);
    let batch = '';
    for await (const piece of typeof content === 'string' ? [content] : content) {
      if ((batch += piece).length < BATCH_LENGTH) continue;
      write(batch);
      batch = '';
    }
    write(batch);
    attempt('write', name, () => fsyncSync(descriptor));
    whole = true;
  } finally {
    closeSync(descriptor);
    if (!whole) rmSync(path, { force: true });
  }
}
