import { countLines, describeEnd, jobOf, type Program, type Run } from '../../check/run.ts';
import { isOver } from '../../core/game/status.ts';
import { END_OF_INPUT, typedFor } from '../../core/game/syntax.ts';
import { InputError } from '../../core/input-error.ts';
import { mebibytes } from '../../events/formats/limits.ts';
import { asRecorded, type Branch } from '../../events/recording/recording.ts';
import { outputText } from '../../events/stream/output.ts';
import type { Turn } from '../../events/stream/stream.ts';
import { describeMismatch, type Layout, placeOfMismatch } from '../../events/verify/mismatch-text.ts';
import { matchTranscript } from '../../events/verify/mismatch.ts';
import { Transcript } from '../../events/verify/transcript.ts';
import { referenceOf } from '../../references/specs.ts';
import { badEndText } from './run-text.ts';

/** How a program fell short of a recording. */
export interface Shortfall {
  /** To follow the file's name: `differs at turn 3, command "d"`. */
  readonly summary: string;
  readonly details: (highlight?: Layout['highlight']) => string;
}

const COLUMNS: Layout['columns'] = [
  { label: 'Your program', side: 'theirs' },
  { label: 'Recorded', side: 'ours' },
];

const MOST_BYTES = 2 ** 27;

/**
 * Runs a program on a branch's commands, and holds it to what was recorded there, whatever our rules say.
 * @param exact Whether trailing spaces, blank lines and CRLF count.
 */
export async function holdAgainst(
  program: Program,
  branch: Branch,
  exact: boolean,
): Promise<Shortfall | undefined> {
  const { game, setup } = branch.timeline;
  const opening = (await referenceOf(game)).openingOf(setup);
  let [{ input }, bytes] = [opening, 0];
  for (const { event, output } of givenTurns(branch)) {
    if (event) input += typedFor(event);
    bytes += Buffer.byteLength(outputText(game, output));
  }
  if (bytes > MOST_BYTES)
    throw new InputError(`its output is over ${mebibytes(MOST_BYTES)}, the most that a program is held to`);
  const run = await program.run(jobOf({ ...opening, input }, bytes));
  const isPrefix = isCutOff(branch);
  const found = matchTranscript(game, givenTurns(branch), new Transcript(game, run.stdout, exact), {
    isPrefix,
  });
  const fatal = run.end === 'exited' ? undefined : lastTurnBegun(branch, run, countLines(opening.input));
  if (!found && !fatal && (isPrefix || run.end === 'exited')) return undefined;

  // What is missing after a crash is no news.
  const mismatch =
    found && found.turn < (fatal?.number ?? Infinity) ? { ...found, branch: branch.name } : undefined;
  const place =
    mismatch ?? (fatal && { turn: fatal.number, command: fatal.event?.name, branch: branch.name });
  const verb = run.end === 'exited' || (mismatch && fatal) ? 'differs' : describeEnd(run).verb;
  return {
    summary: `${verb} ${place ? `at ${placeOfMismatch(place)}` : 'after its last output'}`,
    details: (highlight) =>
      [
        run.end !== 'exited' && badEndText(run),
        mismatch && describeMismatch(mismatch, { columns: COLUMNS, highlight }),
      ]
        .filter(Boolean)
        .join('\n\n'),
  };
}

/** The turn that a program was in when it stopped, if its run shows that and the recording has such a turn. */
function lastTurnBegun(branch: Branch, { turns }: Run, setupLines: number): Turn | undefined {
  if (!turns) return undefined;
  let left = turns.length - setupLines;
  for (const turn of givenTurns(branch)) if (--left <= 0) return turn;
  return undefined;
}

/** The turns that a program was given. Its game may go on after ours is over, or take a command that ours does not. */
export function* givenTurns(branch: Branch): Generator<Turn> {
  const { game } = branch.timeline;
  for (const turn of branch.timeline.turns()) {
    const wasGiven = turn.applied || branch.disagreements.has(turn.number) || isOver(game.status(turn.state));
    if (wasGiven && !turn.event?.skipped) yield { ...asRecorded(branch, turn), applied: true };
  }
}

/** Whether the recording stops in the middle of a game, and so says nothing of what the end of input leads to. */
function isCutOff({ timeline, disagreements }: Branch): boolean {
  const { event, state } = timeline.turnAt(timeline.length);
  return event?.name !== END_OF_INPUT && (disagreements.size > 0 || !isOver(timeline.game.status(state)));
}
