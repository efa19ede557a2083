import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { withCommas } from '../../../core/words.ts';
import { mebibytes } from '../../../events/formats/limits.ts';
import { Unmarkable } from '../unmarkable.ts';

/** A file on the disk or in an archive. */
export interface HandedFile {
  /** Its path within what holds it, with `/`. */
  readonly name: string;
  readonly size: number;
  readonly isExecutable: boolean;
  readonly read: () => Promise<Buffer>;
}

export interface Limits {
  readonly files: number;
  readonly bytes: number;
}

export const SUBMISSION_LIMITS: Limits = { files: 2000, bytes: 2 ** 25 };

export const tooMany = ({ files }: Limits): Unmarkable =>
  new Unmarkable(`It has more than ${withCommas(files)} files.`);
export const tooLarge = ({ bytes }: Limits): Unmarkable =>
  new Unmarkable(`It is larger than ${mebibytes(bytes)}.`);

export const sizeOfAll = (files: readonly HandedFile[]): number =>
  files.reduce((sum, { size }) => sum + size, 0);

export const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);

/** What systems, archives and build tools leave in folders. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(\.|(__MACOSX|CMakeFiles|Thumbs\.db|desktop\.ini)(\/|$))/.test(path);

/** A name on a disk is any bytes. Older systems wrote them in Latin-1. */
export const nameFrom = (bytes: Buffer): string => bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');

export const pathIn = (folder: Buffer, name: Buffer): Buffer =>
  Buffer.concat([folder, Buffer.from('/'), name]);

export function fileAt(path: Buffer, name: string): HandedFile {
  const { size, mode } = statSync(path);
  return { name, size, isExecutable: (mode & 0o100) > 0, read: async () => readFileSync(path) };
}

/** A link is never followed, as it could lead to the marker's files or to someone else's work. But it is not nothing. */
export function linkAt(name: string): HandedFile {
  return { name: `${name} (a link)`, size: 1, isExecutable: false, read: async () => Buffer.alloc(0) };
}

export function filesUnder(root: Buffer): HandedFile[] {
  const files: HandedFile[] = [];
  const folders = [{ name: '', path: root }];
  for (const folder of folders) {
    for (const entry of readdirSync(folder.path, { withFileTypes: true, encoding: 'buffer' })) {
      const own = nameFrom(entry.name);
      if (isClutter(own)) continue;
      const [name, path] = [posix.join(folder.name, own), pathIn(folder.path, entry.name)];
      if (entry.isDirectory()) folders.push({ name, path });
      else if (entry.isFile()) files.push(fileAt(path, name));
      else if (entry.isSymbolicLink()) files.push(linkAt(name));
      if (files.length + folders.length > SUBMISSION_LIMITS.files) throw tooMany(SUBMISSION_LIMITS);
    }
  }
  return files;
}
