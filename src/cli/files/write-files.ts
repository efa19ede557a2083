import {
  accessSync,
  chmodSync,
  chownSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { alreadyExists, attempt, errorCode } from '../../system/file-errors.ts';
import { heedSignals, withCleanUp } from '../../system/stopping.ts';

type Piece = string | Uint8Array;

/** What is too large for one string comes in pieces. */
export type Content = string | Iterable<Piece> | AsyncIterable<Piece>;

const BATCH_LENGTH = 2 ** 18;

/** Writes a file that must not exist yet. It gets its name only once it is whole. */
export async function createFile(path: string, content: Content, mode?: number): Promise<void> {
  if (existsSync(path)) throw alreadyExists(path);
  await writeDraft(dirname(path), path, content, mode, (draft) => {
    try {
      // Unlike a rename, a link fails if the name has been taken since.
      linkSync(draft, path);
    } catch (error) {
      if (errorCode(error) === 'EEXIST' || existsSync(path)) throw alreadyExists(path);
      // FAT and some network file systems have no links.
      renameSync(draft, path);
    }
  });
}

/** Replaces a file all at once, or creates it. If that fails, the old one is untouched. */
export async function replaceFile(path: string, content: Content, mode?: number): Promise<void> {
  const old = attempt('write', path, () => statSync(path, { throwIfNoEntry: false }));
  const target = old ? realpathSync(path) : path;
  // A rename would replace a file that its owner has made read-only.
  if (old) attempt('write', path, () => accessSync(path, constants.W_OK));
  await writeDraft(dirname(target), path, content, old?.mode ?? mode, (draft) => {
    if (old) keepAccess(draft, old);
    renameSync(draft, target);
  });
}

function keepAccess(draft: string, { mode, uid, gid }: Stats): void {
  try {
    chownSync(draft, process.getuid?.() === 0 ? uid : -1, gid);
    chmodSync(draft, mode);
  } catch {
    // The file stays in its writer's own group, which must not get the rights of the old one. FAT has neither.
    if (statSync(draft).gid !== gid) chmodSync(draft, mode & ~0o070);
  }
}

/** Writes a report and its folder. It replaces only an earlier one of its kind, so that a slip of the hand loses nothing. */
export function replaceOwnFile(
  path: string,
  content: Content,
  isOwnKind: (text: string) => boolean,
  mode?: number,
): Promise<void> {
  checkOwnFile(path, isOwnKind);
  attempt('create', dirname(path), () => mkdirSync(dirname(path), { recursive: true }));
  return replaceFile(path, content, mode);
}

/** Removes an earlier report. Throws if any other file has its name. */
export function removeOwnFile(path: string, isOwnKind: (text: string) => boolean): void {
  checkOwnFile(path, isOwnKind);
  if (existsSync(path)) attempt('write', path, () => unlinkSync(path));
}

/** Throws if a report could not be written under this name without losing another file. */
export function checkOwnFile(path: string, isOwnKind: (text: string) => boolean): void {
  if (!existsSync(path)) return;
  if (!statSync(path).isFile()) throw alreadyExists(path);
  const old = attempt('write', path, () => readFileSync(path, 'utf8'));
  if (old !== '' && !isOwnKind(old)) throw alreadyExists(path);
}

/** Writes a hidden file to disk, and has `publish` give it its real name. The draft never outlives this. */
function writeDraft(
  folder: string,
  name: string,
  content: Content,
  mode: number | undefined,
  publish: (draft: string) => void,
): Promise<void> {
  const draft = join(folder, `.caverun-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const removeDraft = (): void => {
    if (existsSync(draft)) unlinkSync(draft);
  };
  return withCleanUp(removeDraft, async () => {
    const descriptor = attempt('write', name, () => openSync(draft, 'wx', mode));
    try {
      for await (const batch of batches(content)) {
        attempt('write', name, () => writeFileSync(descriptor, batch));
        await heedSignals();
      }
      attempt('write', name, () => fsyncSync(descriptor));
    } finally {
      closeSync(descriptor);
    }
    await heedSignals();
    attempt('write', name, () => publish(draft));
  });
}

/** Joins short pieces of text, as each write is a system call. */
async function* batches(content: Content): AsyncGenerator<Piece> {
  let text = '';
  for await (const piece of typeof content === 'string' ? [content] : content) {
    if (typeof piece === 'string' && (text += piece).length < BATCH_LENGTH) continue;
    if (text !== '') yield text;
    text = '';
    if (typeof piece !== 'string') yield piece;
  }
  if (text !== '') yield text;
}
