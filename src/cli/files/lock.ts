import { existsSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { InputError } from '../../core/input-error.ts';
import { attempt, errorCode } from '../../system/file-errors.ts';
import { withCleanUp } from '../../system/stopping.ts';

/**
 * Runs an action as the only writer of a file. The lock is a file beside it that names a process and its host,
 * so one left by a killed process is taken over at once, where a lock library would wait for it to age.
 */
export function withLock<Result>(path: string, action: () => Promise<Result>): Promise<Result> {
  if (existsSync(path) && !statSync(path).isFile())
    throw new InputError('cannot write it: it is not a plain file', undefined, path);
  const lock = `${existsSync(path) ? realpathSync(path) : path}.lock`;
  let held = false;
  const release = (): void => {
    if (held) rmSync(lock, { force: true });
  };
  return withCleanUp(release, () => {
    attempt('write', path, () => acquire(lock, path));
    held = true;
    return action();
  });
}

function acquire(lock: string, path: string): void {
  if (create(lock)) return;
  const holder = /^(\d*)(?:@(.+))?$/.exec(readFileSync(lock, 'utf8').trim());
  if (!holder) throw new InputError(`${lock} is in the way of its lock; move that file`, undefined, path);
  const [, pid, host = hostname()] = holder;
  // Whether a process on another machine still runs cannot be known from here.
  if (host === hostname() && !isRunning(Number(pid))) {
    rmSync(lock, { force: true });
    if (create(lock)) return;
  }
  const advice = `wait for it to end, or delete ${lock} if it has`;
  throw new InputError(`another process (${pid}) is writing it on ${host}; ${advice}`, undefined, path);
}

function create(lock: string): boolean {
  try {
    writeFileSync(lock, `${process.pid}@${hostname()}`, { flag: 'wx' });
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    rmSync(lock, { force: true });
    throw error;
  }
}

function isRunning(pid: number): boolean {
  if (pid === 0 || pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
