import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import type { Run } from '../../check/run.ts';
import { type CommandLine, fromAnywhere } from './find-executable.ts';
import type { LaneFiles } from './lane-files.ts';
import type { Sandbox } from './sandbox.ts';

export const HAS_SHELL = process.platform !== 'win32';

const SHELL_NAME = 'caverun-shell';

/**
 * The ways to run a command, as shell scripts. Node takes longer to start a process than a game takes to play,
 * and a shell does not. Descriptor 3 asks for a run with a line, and is answered with its status.
 * Unlike Node's sockets, these inputs can be opened again as /dev/stdin.
 */
const SCRIPTS = {
  once: 'exec "$@" <"$input" 3>&- 4>&-',
  repeatedly: 'while read -r _ <&3; do "$@" <"$input" 3>&- 4>&-; echo $? >&3; done',
  /** For a program that has runtime.c in it. Descriptor 5 is its trace. */
  'by itself': 'CAVERUN_SERVE=1 exec "$@" <"$input" 4>&-',
  /** Its input is what is written to descriptor 3, and stays open. */
  live: 'cat <&3 2>/dev/null | { "$@" 3>&- 4>&-; echo $? >&3; }',
};

/** Descriptor 4 closes when we end, even by SIGKILL, and the whole group is then killed. */
const PREAMBLE = '( (read -r _ <&4; kill -9 0) >/dev/null 2>&1 3>&- & ); ulimit -c 0; input=$1; shift';

/** A program may flood while we are suspended, and cannot stop it. This is a gigabyte or two. */
const DISK_LIMIT = 'ulimit -f 2097152 2>/dev/null';

export type Manner = Exclude<keyof typeof SCRIPTS, 'live'>;

/** A command and its surroundings. */
export interface Invocation {
  readonly command: CommandLine;
  readonly env: NodeJS.ProcessEnv;
  /** Where it runs, unless a run has files of its own. With none, it gets an empty folder. */
  readonly cwd: string | undefined;
  readonly sandbox?: Sandbox | undefined;
  /** What a sandbox must let it see. */
  readonly readable?: readonly string[];
  readonly writable?: readonly string[];
}

/** Starts a command in a process group of its own. Its words reach the shell as arguments, never as script. */
export function launch(invocation: Invocation, manner: Manner | 'live', files: LaneFiles): ChildProcess {
  const { env, sandbox, readable = [], writable = [] } = invocation;
  const cwd = (files.names.length === 0 && invocation.cwd) || files.folder;
  const command =
    cwd === invocation.cwd || sandbox ? invocation.command : fromAnywhere(invocation.command, files.names);
  if (!HAS_SHELL) return launchOnWindows({ command, env, cwd }, manner, files);

  const script = [PREAMBLE, ...(sandbox ? [] : [DISK_LIMIT]), SCRIPTS[manner]].join('; ');
  const shell: CommandLine = ['/bin/sh', '-c', script, SHELL_NAME, files.inputPath, ...command];
  const access = { cwd, readable: [...readable, files.inputPath], writable: [...writable, ...files.paths] };
  const [file, ...args] = sandbox?.wrap(shell, access) ?? shell;
  const child = spawn(file, args, {
    // What a program prints to clear the screen must not depend on where it is checked from.
    env: { ...env, TERM: 'xterm' },
    cwd: sandbox ? '/' : cwd,
    uid: sandbox?.user,
    gid: sandbox?.user,
    detached: true,
    stdio: ['ignore', ...files.outputs, 'pipe', 'pipe', files.trace ?? 'ignore'],
  });
  // It is the wait for a run that keeps us alive, so an idle program need not be closed.
  child.unref();
  for (const socket of child.stdio?.slice(3, 5) ?? []) (socket as Socket).unref().on('error', () => {});
  return child;
}

function launchOnWindows(
  { command: [file, ...args], env, cwd }: Invocation,
  manner: Manner | 'live',
  files: LaneFiles,
): ChildProcess {
  const input = openSync(files.inputPath, 'r');
  try {
    return spawn(file, args, {
      env,
      cwd,
      windowsHide: true,
      stdio: [manner === 'live' ? 'pipe' : input, ...files.outputs],
    });
  } finally {
    closeSync(input);
  }
}

/**
 * The same command, which ends only when all that it started have closed standard error. A program from dcc has a twin
 * under valgrind, whose report may come after the program has died.
 */
export function untilAllIsSaid(command: CommandLine): CommandLine {
  const script = [
    'exec 6>&1',
    'status=$({ { ("$@" 2>&1 >&6 7>&-); echo $? >&7; } 2>/dev/null | cat >&2; } 7>&1)',
    '[ "$status" -le 128 ] || kill -$((status - 128)) $$',
    'exit "$status"',
  ];
  return ['/bin/sh', '-c', script.join('; '), SHELL_NAME, ...command];
}

/** A shell or a sandbox adds 128 to the number of the signal that ended a program. Our runtime says if it was none. */
export function statusOf(reply: Buffer | number): Run['status'] {
  const code = parseInt(reply.toString());
  if (code <= 128 || reply.toString().includes('exited')) return code;
  return Object.entries(constants.signals).find(([, number]) => number === code - 128)?.[0] ?? code;
}

/** Why the shell or the sandbox could not start a command, if that is how a run ended. */
export function launchFailure({ status, stderr }: Pick<Run, 'status' | 'stderr'>): string | undefined {
  const [, message] = new RegExp(`^(?:${SHELL_NAME}|bwrap|/usr/bin/env): (.{1,200})`).exec(stderr) ?? [];
  if (message === undefined || status === 0 || typeof status === 'string') return undefined;
  return status === 126 || status === 127
    ? 'its interpreter is missing, or it was built for another kind of machine'
    : message;
}

/** Where requests for runs go, or a live program's input. */
export function channelOf(child: ChildProcess): Socket | undefined {
  return ((HAS_SHELL ? child.stdio?.[3] : child.stdin) ?? undefined) as Socket | undefined;
}

/** Kills a launched command and all that it started. */
export function stop(child: ChildProcess): void {
  if (child.pid === undefined) return;
  if (HAS_SHELL) signal(-child.pid, 'SIGKILL');
  else if (child.exitCode === null)
    spawn('taskkill', ['/pid', `${child.pid}`, '/t', '/f'], { windowsHide: true });
  for (const socket of child.stdio ?? []) socket?.destroy();
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has ended already.
  }
}
