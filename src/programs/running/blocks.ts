import { blockAt } from '../../check/features.ts';
import { jobOf } from '../../check/run.ts';
import { findExecutable } from '../processes/find-executable.ts';
import type { Lanes } from '../processes/lanes.ts';
import type { Executable } from './executable.ts';

const LONGEST_LISTING = 2 ** 24;

/** Every block of a traced program begins with a call of the runtime, and is known by where that returns to. */
export async function blocksOf(executable: Executable, lanes: Lanes): Promise<number[]> {
  const objdump = findExecutable('objdump');
  if (!objdump) return [];
  const command = [objdump, '--disassemble', '--no-show-raw-insn', executable.command[0]] as const;
  const { stdout } = await lanes.once({ ...executable, command }, jobOf({ input: '' }, LONGEST_LISTING));
  const calls = stdout.toString().matchAll(/<_*sanitizer_cov_trace_pc>\n *([\da-f]+):/g);
  return Array.from(calls, ([, next]) => blockAt(parseInt(next!, 16)));
}
