import { readFileSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Place } from '../../check/run.ts';
import type { SourceLine } from '../../core/program/inside.ts';
import { FRAME_FORMAT } from '../faults/reports.ts';
import { type CommandLine, findExecutable, requireExecutable } from '../processes/find-executable.ts';
import type { Invocation } from '../processes/launch.ts';

/** A program that can be run, whoever compiled it. */
export interface Executable extends Invocation {
  /** Whether runtime.c is linked into it. */
  readonly hasRuntime: boolean;
  /** Whether it reports a crash itself, and then has flushed its output. */
  readonly isSanitized: boolean;
  /** Finds a place from a report in the program's own source. */
  readonly locate: (place: SourceLine) => Place | undefined;
}

const LARGEST_SOURCE_BYTES = 2 ** 22;
const LONGEST_CODE = 200;

/** Someone's command, as they would run it from here. */
export function executableOf([name, ...args]: CommandLine): Executable {
  const command: CommandLine = [requireExecutable(name), ...args];
  return {
    command,
    env: { ...process.env },
    cwd: process.cwd(),
    hasRuntime: false,
    isSanitized: false,
    locate: locateHere,
  };
}

/**
 * Says what a program does at a fault. Leaks are no fault, and naming a stack's lines takes as long as a hundred
 * games.
 */
export function withSanitizerOptions(
  executable: Executable,
  atFault: 'goes on' | 'stops' | 'names lines',
): Executable {
  const { env } = executable;
  const shared = `halt_on_error=${+(atFault !== 'goes on')}:symbolize=${+(atFault === 'names lines')}:allow_addr2line=1:color=never:abort_on_error=0:stack_trace_format="${FRAME_FORMAT}"`;
  const memory = 'max_malloc_fill_size=1048576:quarantine_size_mb=16:verify_asan_link_order=0';
  const options = {
    ASAN_OPTIONS: `${shared}:detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:${memory}:${env['ASAN_OPTIONS'] ?? ''}`,
    UBSAN_OPTIONS: shared,
    MSAN_OPTIONS: shared,
  };
  return { ...executable, env: { ...env, ...options } };
}

/** The same program, holding back none of its output, as far as that can be arranged. */
export function unbuffered(executable: Executable): Executable {
  const { command, env, hasRuntime, isSanitized } = executable;
  if (hasRuntime) return { ...executable, env: { ...env, CAVERUN_UNBUFFERED: '1' } };
  const stdbuf = isSanitized ? undefined : findExecutable('stdbuf');
  return {
    ...executable,
    command: stdbuf ? [stdbuf, '-o0', ...command] : command,
    env: { ...env, PYTHONUNBUFFERED: '1' },
  };
}

export function placeIn(text: string, source: SourceLine): Place {
  return { source, code: (text.split('\n')[source.line - 1] ?? '').trim().slice(0, LONGEST_CODE) };
}

/** The user's own files are the C files that are here and are not the system's. */
export function locateHere({ file, line }: SourceLine): Place | undefined {
  if (!/\.(c|h|cc|cpp)$/i.test(file) || /^\/usr\/(include|lib)\//.test(file)) return undefined;
  try {
    if (statSync(file).size > LARGEST_SOURCE_BYTES) return undefined;
    const nearby = relative('.', file);
    return placeIn(readFileSync(file, 'utf8'), {
      file: nearby.startsWith('..') ? resolve(file) : nearby,
      line,
    });
  } catch {
    return undefined;
  }
}

/** The innermost place of a stack that is the program's own. */
export function firstPlace({ locate }: Executable, places: readonly SourceLine[]): Place | undefined {
  const own = places.find(locate);
  return own && locate(own);
}
