import { countLines, describeEnd, jobOf, type Program } from '../../check/run.ts';
import { END_OF_INPUT } from '../../core/game/syntax.ts';
import { printable } from '../../core/words.ts';
import { MAIN } from '../../events/recording/recording.ts';
import { firstDifferentLine } from '../../events/verify/different-line.ts';
import { placeOfMismatch } from '../../events/verify/mismatch-text.ts';
import type { Shortfall } from '../own-program/hold-against.ts';
import { badEndText } from '../own-program/run-text.ts';

/** For a `.out` file that has yet to be written. */
const ROOM_A_LINE = 2 ** 11;

/** What a program printed for a `.in` file, and how that falls short of its `.out` file. No game is known for either. */
export async function holdToPair(
  program: Program,
  input: string,
  expected: string,
): Promise<{ printed: string | undefined; shortfall: Shortfall | undefined }> {
  const run = await program.run(jobOf({ input }, Math.max(expected.length, ROOM_A_LINE * countLines(input))));
  const hasEndedWell = run.end === 'exited';
  const difference = firstDifferentLine(expected, run.stdout);
  const printed = hasEndedWell ? run.stdout : undefined;
  if (hasEndedWell && !difference) return { printed, shortfall: undefined };

  // What is missing after a crash is no news.
  const isWrong = difference && (hasEndedWell || difference.offset < run.stdout.trimEnd().length);
  let length = 0;
  const first = run.turns?.findIndex(
    ({ output }) => isWrong && (length += output.length) > difference.offset,
  );
  const turn = first === -1 ? run.turns!.length - 1 : first;
  const command = turn
    ? (input.split('\n').slice(0, countLines(input.replace(/[^\n]$/, '\n')))[turn - 1] ?? END_OF_INPUT)
    : undefined;
  const place =
    turn === undefined
      ? difference && `line ${difference.line} of its output`
      : placeOfMismatch({ turn, command, branch: MAIN });
  const details = [
    isWrong &&
      `Line ${difference.line} should be ${difference.expected}\nYour program printed ${difference.actual}`,
    !hasEndedWell && badEndText(run),
  ];
  const summary = `${isWrong ? 'differs' : describeEnd(run).verb} ${place ? `at ${place}` : 'after its last output'}`;
  return { printed, shortfall: { summary, details: () => printable(details.filter(Boolean).join('\n\n')) } };
}
