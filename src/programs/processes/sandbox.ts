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

const USUAL_REMEDY =
  "Install it from your system's packages (sudo apt install bubblewrap), and allow it to make user namespaces.";
const STOPPED_BY_APPARMOR = /RTM_NEWADDR|uid map: Permission denied/;
const APPARMOR_REMEDY = `On Ubuntu 24.04, AppArmor stops it until its profile is loaded:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`;

/** Bubblewrap, set up to give a process no network, no other process and none of the user's files. */
export class Sandbox {
  /** The kernel holds root to no limit on processes, so root's sandboxes run as nobody. */
  readonly user = process.getuid?.() === 0 ? NOBODY : undefined;
  readonly env = { PATH: '/usr/local/bin:/usr/bin:/bin', HOME: '/tmp', LC_ALL: 'C.UTF-8' };

  private constructor(
    private readonly bubblewrap: string,
    private readonly hasTemporaryFolder: boolean,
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
    const proven = async (hasTemporaryFolder: boolean): Promise<Sandbox> => {
      const sandbox = new Sandbox(bubblewrap, hasTemporaryFolder, systemMounts(secrets));
      const { user, env } = sandbox;
      const [command, ...args] = sandbox.wrap(['true'], { cwd: '/tmp', readable: [], writable: [] });
      await promisify(execFile)(command, args, { uid: user, gid: user, env, cwd: '/' });
      return sandbox;
    };
    try {
      return await proven(true).catch(() => proven(false));
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: string };
      const cause = stderr?.trim() || message;
      const remedy = STOPPED_BY_APPARMOR.test(cause) ? APPARMOR_REMEDY : USUAL_REMEDY;
      throw new InputError(`bubblewrap cannot run here (${cause}). ${remedy}\n${WAY_OUT}`);
    }
  }

  wrap(command: CommandLine, { cwd, readable, writable }: Access): CommandLine {
    const { processes, diskBytes, openFiles } = SANDBOX_LIMITS;
    // A bubblewrap that is setuid, or older than 0.8, cannot keep a temporary folder small, so there it is read-only.
    const temporary = this.hasTemporaryFolder
      ? ['--disable-userns', '--size', `${diskBytes}`, '--tmpfs']
      : ['--dir'];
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
