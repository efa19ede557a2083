import { tailOf, textOfLine } from '../check/differences/lines.ts';
import type { Mistake } from '../check/mistakes/mistake.ts';
import { describeEnd } from '../check/run.ts';
import type { Verdict } from '../events/formats/page.ts';
import { MAIN } from '../events/recording/recording.ts';
import { type Output, sameOutput } from '../events/stream/output.ts';
import type { Timeline } from '../events/timeline/timeline.ts';
import { outputOf } from '../events/verify/align.ts';
import type { Mismatch } from '../events/verify/mismatch.ts';
import { piecesOf } from '../events/verify/pieces.ts';
import type { GameReference } from './game-reference.ts';

// A mistake as the debugger and the reports show it: as a game by the rules, with what the program printed beside it.

/** What the program printed, for each turn of a timeline at which the rules print something else. */
export function disagreementsOf(timeline: Timeline, { printed, isOpenEnded }: Mistake): Map<number, Output> {
  const { game } = timeline;
  const disagreements = new Map<number, Output>();
  for (const { turn, pieces } of printed.filter((each) => each.turn <= timeline.length)) {
    const { output } = timeline.turnAt(turn);
    const due = piecesOf(game, output).find(({ isBoard }) => isBoard);
    const prompts = [game.prompt, tailOf(output.after || output.before)];
    const pairs = pieces.map(({ isBoard, lines }) => ({
      ours: isBoard ? due : undefined,
      theirs: {
        isBoard,
        lines: lines.map((line) => (prompts.includes(textOfLine(line)) ? textOfLine(line) : line)),
      },
    }));
    const theirs = outputOf(game, output, pairs);
    // What follows the last board of an early stage was never compared.
    const shown =
      isOpenEnded && turn === timeline.length && theirs.board ? { ...theirs, after: output.after } : theirs;
    disagreements.set(turn, shown);
  }
  return disagreements;
}

/** Both outputs in a mistake's turn, if showing them side by side helps. */
export function mismatchOf(reference: GameReference, mistake: Mistake): Mismatch | undefined {
  const { turn, command, kind, cause } = mistake;
  const timeline = reference.timelineOf(mistake);
  const theirs = disagreementsOf(timeline, mistake).get(turn);
  const { output } = timeline.turnAt(turn);
  const ours = reference.boardsIn ? { before: '', board: output.board, after: '' } : output;
  const isInTheSentence =
    kind === 'glyph' || kind === 'frame' || kind === 'layout' || cause === 'reads white space';
  return theirs && !isInTheSentence && !sameOutput(ours, theirs)
    ? { game: reference.game, branch: MAIN, turn, command, ours, theirs }
    : undefined;
}

/** What leads the debugger's page. It begins with the title, or else with the sentence. */
export function verdictOf(mistake: Mistake, leadsWith: 'title' | 'sentence'): Verdict {
  const { title, statement, source, code, turn, stoppedIn, run, expectedLine, actualLine } = mistake;
  const [sentence] = mistake.sentence.split('\n') as [string];
  return {
    diagnosis: leadsWith === 'title' ? `${title}.` : sentence,
    turn,
    details: [
      ...(leadsWith === 'title' ? [sentence] : []),
      ...(source ? [`${source.file}, line ${source.line}${code ? `: ${code}` : ''}`] : []),
      ...(statement ? [`The rule: ${statement}`] : []),
    ],
    lines: { expected: expectedLine, actual: actualLine },
    stopped: stoppedIn === undefined ? undefined : { turn: stoppedIn - 1, how: describeEnd(run).verb },
    fault: source,
    stderr: run.stderr || undefined,
  };
}
