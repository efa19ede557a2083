import type { Program, Run } from '../../check/run.ts';
import { isOver } from '../../core/game/status.ts';
import { END_OF_INPUT } from '../../core/game/syntax.ts';
import { InputError } from '../../core/input-error.ts';
import { mebibytes } from '../../events/formats/limits.ts';
import { asRecorded, type Branch } from '../../events/recording/recording.ts';
import { outputText } from '../../events/stream/output.ts';
import type { Turn } from '../../events/stream/stream.ts';
import { describeMismatch, type Layout, placeOfMismatch } from '../../events/verify/mismatch-text.ts';
import { matchTranscript } from '../../events/verify/mismatch.ts';
import { Transcript } from '../../events/verify/transcript.ts';
import { openingOf } from './opening.ts';
import { describeEnd } from './run-text.ts';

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

const MILLISECONDS = 3000;
const SPARE_BYTES = 2 ** 16;
const MOST_BYTES = 2 ** 27;

/**
 * Runs a program on a branch's commands, and holds it to what was recorded there, whatever our rules say.
 * @param exact Whether trailing spaces, blank lines and CRLF count.
 */
export async function holdAgainst(
  run: Program,
  branch: Branch,
  exact: boolean,
): Promise<Shortfall | undefined> {
  const { game } = branch.timeline;
  const { files, input: opening } = await openingOf(branch.timeline);
  let [input, bytes] = [opening, 0];
  for (const { event, output } of givenTurns(branch)) {
    if (event?.text) input += `${event.text}\n`;
    bytes += Buffer.byteLength(outputText(game, output));
  }
  if (bytes > MOST_BYTES)
    throw new InputError(`its output is over ${mebibytes(MOST_BYTES)}, the most that a program is held to`);
  const limits = {
    milliseconds: MILLISECONDS + branch.timeline.length,
    outputBytes: 2 * bytes + SPARE_BYTES,
  };
  const result = await run(input, limits, files);
  const isPrefix = isCutOff(branch);
  const found = matchTranscript(game, givenTurns(branch), new Transcript(game, result.stdout, exact), {
    isPrefix,
  });
  if (!found && (isPrefix || result.end === 'exited')) return undefined;
  const mismatch = found && { ...found, branch: branch.name };
  return {
    summary: `${howItFailed(result)} ${mismatch ? `at ${placeOfMismatch(mismatch)}` : 'after its last output'}`,
    details: (highlight) =>
      [describeEnd(result), mismatch && describeMismatch(mismatch, { columns: COLUMNS, highlight })]
        .filter(Boolean)
        .join('\n\n'),
  };
}

function howItFailed({ end }: Run): string {
  return end === 'exited' ? 'differs' : end;
}

/** The turns that a program was given. Its game may go on after ours is over, or take a command that ours does not. */
function* givenTurns(branch: Branch): Generator<Turn> {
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
