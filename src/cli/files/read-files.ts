import { closeSync, fstatSync, openSync, read, readSync, statSync } from 'node:fs';
import { promisify } from 'node:util';
import { InputError } from '../../core/input-error.ts';
import { checkFileSize } from '../../events/formats/limits.ts';
import { readLines } from '../../events/loading/lines.ts';
import { attempt, errorCode, fileError } from '../../system/file-errors.ts';

/** The path that stands for standard input. */
export const STDIN = '-';

const CHUNK_BYTES = 2 ** 16;

const readChunk = promisify(read);

export function displayName(path: string): string {
  return path === STDIN ? 'standard input' : path;
}

/** Whether standard input is a terminal. Asking `node:tty` would take longer than a short game does. */
export function isTyped(): boolean {
  return fstatSync(0).isCharacterDevice();
}

/** The mode for a file that is made from this one, so that what was private stays so. */
export function modeOf(path: string | undefined): number | undefined {
  const stats = path === undefined || path === STDIN ? undefined : statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? (stats.mode & 0o066) | 0o600 : undefined;
}

/** Gives the same bytes each time that it is called. A pipe's are remembered, and a file must not have changed. */
export function rereadable(path: string): () => AsyncGenerator<Uint8Array> {
  const versionNow = (): string | undefined => {
    const stats = path === STDIN ? undefined : attempt('read', path, () => statSync(path));
    return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : undefined;
  };
  const version = versionNow();
  const remembered: Uint8Array[] = [];
  let readings = 0;
  return async function* bytes() {
    const isFirst = readings++ === 0;
    if (version === undefined && !isFirst) return yield* remembered;
    for await (const chunk of readBytes(path)) {
      if (version === undefined) remembered.push(Buffer.from(chunk));
      yield chunk;
    }
    if (!isFirst && versionNow() !== version)
      throw new InputError('another program changed it while it was being read', undefined, path);
  };
}

/** The bytes of a file, or of standard input as they arrive. */
export async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  const name = displayName(path);
  const descriptor = path === STDIN ? 0 : attempt('read', name, () => openSync(path, 'r'));
  try {
    const stats = fstatSync(descriptor);
    checkFileSize(stats.size, name);
    // Plain reads spare a short game the cost of loading Node's streams.
    for (;;) {
      const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      // A file never keeps its reader waiting, and handing each read to another thread takes longer than making it.
      const length = stats.isFile()
        ? readSync(descriptor, buffer)
        : (await readChunk(descriptor, buffer, 0, CHUNK_BYTES, null)).bytesRead;
      if (length === 0) return;
      yield buffer.subarray(0, length);
      // Signals are delivered between turns of the event loop.
      await new Promise((resolve) => setImmediate(resolve));
    }
  } catch (error) {
    // Only a stream can wait on input that another process has made non-blocking.
    if (path !== STDIN || errorCode(error) !== 'EAGAIN') throw fileError(error, 'read', name);
    yield* process.stdin;
  } finally {
    if (path !== STDIN) closeSync(descriptor);
  }
}

/** All of a file's text. Its lines end in plain newlines, and the last has one only if the file does. */
export async function readWholeText(path: string): Promise<string> {
  let last = 0;
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const chunk of readBytes(path)) yield ((last = chunk.at(-1)!), chunk);
  }
  let text = '';
  for await (const piece of readText(path, bytes())) text += piece;
  return '\r\n'.includes(String.fromCharCode(last)) ? text : text.slice(0, -1);
}

/** A file's text, a piece at a time. Every line ends in a plain newline. */
export async function* readText(path: string, bytes = readBytes(path)): AsyncGenerator<string> {
  try {
    for await (const lines of readLines(bytes)) if (lines.length > 0) yield `${lines.join('\n')}\n`;
  } catch (error) {
    throw error instanceof InputError ? error.inFile(path) : error;
  }
}
