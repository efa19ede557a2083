import { existsSync } from 'node:fs';
import { countLines, describeEnd, jobOf, type Program } from '../../check/run.ts';
import { caverun } from '../../core/caverun/index.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { END_OF_INPUT } from '../../core/game/syntax.ts';
import { InputError } from '../../core/input-error.ts';
import { printable } from '../../core/words.ts';
import { Loader } from '../../events/loading/loader.ts';
import { MAIN } from '../../events/recording/recording.ts';
import { firstDifferentLine } from '../../events/verify/different-line.ts';
import { placeOfMismatch } from '../../events/verify/mismatch-text.ts';
import { isInput, outputOf } from '../files/pairs.ts';
import { readBytes, readText } from '../files/read-files.ts';
import { greetsAs } from '../own-program/greeting.ts';
import type { Shortfall } from '../own-program/hold-against.ts';
import { badEndText } from '../own-program/run-text.ts';

/** For a `.out` file that has yet to be written. */
const ROOM_A_LINE = 2 ** 11;

/** Any program's input may read as commands of ours by chance, so a pair is a game's only if that is plain. */
export async function isPairOfNoGame(path: string, game: FullGame | undefined): Promise<boolean> {
  if (!isInput(path)) return false;
  if (game) return game.appearance !== undefined;
  const loaded = await new Loader(path).readAll(readBytes(path)).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
  });
  if (!loaded) return true;
  const { recording, kind } = loaded;
  return kind === 'plain' && recording.branches[0].timeline.setup === '' && hasStrangeOutput(path);
}

/** Whether a `.in` file has a `.out` file with neither Caverun's welcome nor its board. */
export async function hasStrangeOutput(path: string, fewestLines = 0): Promise<boolean> {
  if (!isInput(path) || !existsSync(outputOf(path))) return false;
  for await (const start of readText(outputOf(path))) {
    const lines = start.split('\n');
    return lines.length > fewestLines && !greetsAs(caverun, start) && !caverun.display.frame.find(lines);
  }
  return fewestLines === 0;
}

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
