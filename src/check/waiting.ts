import type { Result } from './differences/judge.ts';
import type { Tester } from './tester.ts';

const MOST_CONVERSATIONS = 8;

/** Piped tests cannot see a program that reads on before it answers, but someone who types at it can. */
export async function waitingNote(tester: Tester, results: readonly Result[]): Promise<string | undefined> {
  const line = results.some(({ run }) => run.turns)
    ? tester.judge.answersLate
    : await lateLineIn(tester, results);
  return (
    line &&
    `It waits for more input before it answers "${line}". Piped tests cannot see that, but a player will. A scanf format that ends in a space or \\n, such as "%d %d\\n", does this.`
  );
}

/** A program that we did not compile shows its turns only in a conversation, which is slow. */
async function lateLineIn(tester: Tester, results: readonly Result[]): Promise<string | undefined> {
  // Commands of one form are read by one line of code.
  const forms = new Set<string>();
  for (const { expected } of results.filter(({ differences }) => differences.length === 0)) {
    const { command = '', shows } = expected.turns[expected.case.lines.length]!;
    const form = command.replace(/[a-z]/gi, 'a').replace(/-?\d+/g, '0');
    if (shows === 'nothing' || forms.size === MOST_CONVERSATIONS || forms.size === forms.add(form).size)
      continue;
    const firstAnswer = expected.setupLines + expected.turns.findIndex((turn) => turn.shows !== 'nothing');
    const printout = await tester.program.runLineByLine?.(tester.jobFor(expected), firstAnswer);
    const line = printout && tester.judge.lateLine(expected, printout);
    if (!printout || line) return line;
  }
  return undefined;
}
