import { fstatSync, write, writeSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Problem } from '../core/game/syntax.ts';
import { locate } from '../core/input-error.ts';
import { printable } from '../core/words.ts';
import { errorCode, fileError } from './file-errors.ts';

// A write is made at once if it can be, and otherwise in the background, always in order. When a reader goes away,
// as `head` does, the rest of its output is dropped, and the command goes on with any other work that it has.

const [STDOUT, STDERR] = [1, 2];

const closed = new Set<number>();
const mustNotBlock = new Set<number>();
let queue = Promise.resolve();
let queued = 0;
let failure: unknown;

/** Writes the result to standard output. */
export function print(data: string | Uint8Array): void {
  send(STDOUT, data, mustNotBlock.has(STDOUT));
}

/** The same, while the caller gets on with more. The bytes must not change until they are `written`. */
export function printInBackground(bytes: Uint8Array): void {
  send(STDOUT, bytes, true);
}

/** Writes to standard error as it is. */
export function printAside(text: string): void {
  send(STDERR, text, mustNotBlock.has(STDERR));
}

/** Tells the user something on standard error. The message may hold other people's text. */
export function tell(message: string): void {
  printAside(`caverun: ${printable(message)}\n`);
}

export function tellProblem(file: string, { line, message }: Problem): void {
  tell(locate(message, line, file));
}

/** Waits for all that has been printed. A slow reader then holds the command back, so memory stays constant. */
export async function written(): Promise<void> {
  await queue;
  const error = failure;
  failure = undefined;
  if (error) throw error;
}

/** Whether anything still reads standard output. */
export function isRead(): boolean {
  return !closed.has(STDOUT);
}

/** From now on, a pipe that is full does not keep JavaScript from handling a signal. */
export function neverBlock(): void {
  for (const descriptor of [STDOUT, STDERR]) {
    const stats = fstatSync(descriptor);
    if (stats.isFIFO() || stats.isSocket()) mustNotBlock.add(descriptor);
  }
}

function send(descriptor: number, data: string | Uint8Array, inBackground: boolean): void {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  if (!inBackground && queued === 0) return writeNow(descriptor, bytes);
  queued++;
  queue = queue
    .then(() => writeLater(descriptor, bytes))
    .catch((error: unknown) => void (failure ??= error))
    .finally(() => queued--);
}

function writeNow(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length && !closed.has(descriptor);) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      recover(descriptor, error);
    }
  }
}

async function writeLater(descriptor: number, bytes: Uint8Array): Promise<void> {
  for (let done = 0; done < bytes.length && !closed.has(descriptor);) {
    try {
      done += (await promisify(write)(descriptor, bytes, done)).bytesWritten;
    } catch (error) {
      recover(descriptor, error);
    }
  }
}

function recover(descriptor: number, error: unknown): void {
  const code = errorCode(error);
  // Another process made the shared pipe non-blocking, and it is full.
  if (code === 'EAGAIN') return void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
  closed.add(descriptor);
  if (descriptor === STDOUT && code !== 'EPIPE' && code !== 'ECONNRESET')
    throw fileError(error, 'write to', 'standard output');
}
