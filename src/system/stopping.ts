import { setImmediate } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { neverBlock } from './terminal.ts';

// Until a command has something to clean up, signals keep their default action, which stops even a busy loop.
// From then on they are handled in JavaScript, so long work must call `heedSignals` as it goes.

const cleanUps = new Set<() => void>();
let listening = false;

/**
 * Runs `cleanUp` if the process ends, by a signal or otherwise, before the returned function is called.
 * It must be synchronous. The latest runs first.
 */
export function onStop(cleanUp: () => void): () => void {
  // The handler stays for good: removing it would lose a signal that has arrived but is not yet delivered.
  if (!listening) {
    onExit(cleanUpAll);
    // Node takes a file that grows past its limit as a failed write, and another listener keeps it so.
    process.on('SIGXFSZ', () => {});
    neverBlock();
  }
  listening = true;
  cleanUps.add(cleanUp);
  return () => void cleanUps.delete(cleanUp);
}

/** Runs an action and then `cleanUp`, however the action or the process ends. */
export async function withCleanUp<Result>(
  cleanUp: () => void,
  action: () => Promise<Result>,
): Promise<Result> {
  const forget = onStop(cleanUp);
  try {
    return await action();
  } finally {
    forget();
    cleanUp();
  }
}

/** Lets a signal that has arrived end the process now. */
export async function heedSignals(): Promise<void> {
  if (!listening) return;
  // Signals are delivered when the event loop polls, and only the second wait is sure to follow a poll.
  await setImmediate();
  await setImmediate();
}

function cleanUpAll(): void {
  for (const cleanUp of [...cleanUps].reverse()) {
    try {
      cleanUp();
    } catch {
      // The others must still run, and the process must still end.
    }
  }
}
