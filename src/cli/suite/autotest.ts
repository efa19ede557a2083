import { forPosix } from '../../programs/shell-words.ts';
import type { GameReference } from '../../references/game-reference.ts';
import type { NamedCase } from './cases.ts';

// The tests.txt of COMP1511UNSW/autotest. Its values are Python's literals, which these JSON ones also are.

/** Leaves a line for each of Traffic's boards that differs from the one before, as only those are judged. */
const BOARDS_ONLY = String.raw`tr -d ' \t' | grep -aoE '[|][^|>]{6}[|>]' | paste - - - - - - | uniq`;

export function testsFile(reference: GameReference, cases: readonly NamedCase[]): string {
  const settings = {
    files: [reference.sourceName],
    max_cpu_seconds: 10,
    ignore_blank_lines: 'True',
    allow_unexpected_stderr: 'True',
    ...(reference.boardsIn && { postprocess_output_command: BOARDS_ONLY }),
  };
  const lines = Object.entries(settings).map(([name, value]) => assignment(name, value));
  return [
    `# Written by caverun suite, for ${JSON.stringify(reference.game.name)}.`,
    ...lines,
    '',
    ...cases.map(testLine),
    '',
  ].join('\n');
}

function testLine({ name, case: { title }, input, output, files, isOpenEnded }: NamedCase): string {
  const writes = Object.entries(files ?? {}).map(([file, text]) => `printf %s ${forPosix(text)} > ${file}`);
  const settings = {
    description: title,
    // A case's files come first in its .in, where Caverun looks for them, and are no input to a program.
    stdin: files ? input : [`${name}.in`],
    expected_stdout: [`${name}.out`],
    ...(files && { setup_command: writes.join('; ') }),
    ...(isOpenEnded && {
      postprocess_output_command: `awk 'NF && n++ < ${output.match(/^.*\S/gm)?.length}'`,
    }),
  };
  return [
    name.replace(/\W/g, '_'),
    ...Object.entries(settings).map(([key, value]) => assignment(key, value)),
  ].join(' ');
}

function assignment(name: string, value: unknown): string {
  return `${name}=${JSON.stringify(value)}`;
}
