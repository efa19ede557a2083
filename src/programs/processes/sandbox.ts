import { execFile } from 'node:child_process';
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir, release } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../../core/input-error.ts';
import { type CommandLine, findExecutable } from './find-executable.ts';

/** What a process in the sandbox may see, besides the system's own programs and libraries. */
export interface Access {
  readonly cwd: string;
  readonly readable: readonly string[];
  readonly writable: readonly string[];
}

export const SANDBOX_LIMITS = { memoryBytes: 2 ** 29, processes: 32, diskBytes: 2 ** 25, openFiles: 64 };

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc/alternatives', '/etc/ld.so.cache'];
const NOBODY = 65_534;
const WAY_OUT = 'To run the submissions with all of your own access instead, add --no-sandbox';

/** Bubblewrap, set up to give a process no network, no other process and none of the user's files. */
export class Sandbox {
  /** The kernel holds root to no limit on processes, so root's sandboxes run as nobody. */
  readonly user = process.getuid?.() === 0 ? NOBODY : undefined;
  readonly env = { PATH: '/usr/local/bin:/usr/bin:/bin', HOME: '/tmp', LC_ALL: 'C.UTF-8' };

  private constructor(
    private readonly bubblewrap: string,
    private readonly isRecent: boolean,
    private readonly system: readonly string[],
  ) {}

  /** Refuses unless the sandbox works. `secrets` are folders to hide even if they are among the system's. */
  static async open(secrets: readonly string[]): Promise<Sandbox> {
    const bubblewrap = process.platform === 'linux' ? findExecutable('bwrap') : undefined;
    if (!bubblewrap) {
      throw new InputError(
        `submissions run in bubblewrap, which is not installed. It needs Linux: sudo apt install bubblewrap (or dnf install bubblewrap). ${WAY_OUT}`,
      );
    }
    try {
      const run = promisify(execFile);
      const { stdout: version } = await run(bubblewrap, ['--version']);
      const sandbox = new Sandbox(bubblewrap, isAtLeast(version, 0, 8), systemMounts(secrets));
      const [command, ...args] = sandbox.wrap(['true'], { cwd: '/tmp', readable: [], writable: [] });
      await run(command, args, { uid: sandbox.user, gid: sandbox.user, env: sandbox.env, cwd: '/' });
      return sandbox;
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: string };
      throw new InputError(
        `bubblewrap cannot run here (${stderr?.trim() || message}). Install it from your system's packages (sudo apt install bubblewrap), and allow it to make user namespaces. ${WAY_OUT}`,
      );
    }
  }

  wrap(command: CommandLine, { cwd, readable, writable }: Access): CommandLine {
    const { processes, diskBytes, openFiles } = SANDBOX_LIMITS;
    // Before 0.8 a temporary folder could not be kept small, so there it is read-only.
    const temporary = this.isRecent ? ['--disable-userns', '--size', `${diskBytes}`, '--tmpfs'] : ['--dir'];
    // Before Linux 5.14 this would count all of the user's processes. A lane counts its own as well.
    const processLimit = isAtLeast(release(), 5, 14) ? [`--nproc=${processes}`] : [];
    // prettier-ignore
    return [
      this.bubblewrap, '--unshare-all', '--unshare-user', '--die-with-parent', '--hostname', 'sandbox',
      ...this.system, '--proc', '/proc', '--dev', '/dev', ...temporary, '/tmp',
      ...readable.flatMap((path) => ['--ro-bind', path, path]),
      ...writable.flatMap((path) => ['--bind', path, path]),
      '--dir', cwd, '--chdir', cwd, '--remount-ro', '/dev', '--remount-ro', '/',
      'prlimit', `--fsize=${diskBytes}`, `--nofile=${openFiles}`, ...processLimit, '--', ...command,
    ];
  }
}

function systemMounts(secrets: readonly string[]): string[] {
  const shown = SYSTEM.filter((path) => existsSync(path));
  // An installed Caverun is often under /usr, and it knows every answer.
  const hidden = [...secrets, homedir(), join(import.meta.dirname, '../..')]
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter((path) => shown.some((system) => path.startsWith(`${system}/`)) && !/^\/usr\/s?bin$/.test(path))
    .filter(
      (path, index, all) =>
        !all.some((other, at) => path.startsWith(`${other}/`) || (other === path && at < index)),
    );
  return [
    ...shown.flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
    ),
    ...hidden.flatMap((path) => ['--tmpfs', path, '--remount-ro', path]),
  ];
}

function isAtLeast(version: string, major: number, minor: number): boolean {
  const [first = 0, second = 0] = (version.match(/\d+/g) ?? []).map(Number);
  return first > major || (first === major && second >= minor);
}
