import { describeEnd } from '../../check/run.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { accepting, type LineEdits } from '../../events/formats/rewrite.ts';
import type { Branch } from '../../events/recording/recording.ts';
import { type Output, sameOutput, SILENCE } from '../../events/stream/output.ts';
import type { OpenProgram } from '../../programs/open.ts';
import { editLines } from '../files/edit-lines.ts';
import { loadFile } from '../files/load-games.ts';
import { readBytes } from '../files/read-files.ts';
import { replaceFile } from '../files/write-files.ts';
import { type Answers, asOutput, withAnswers } from '../own-program/answers.ts';
import { givenTurns, holdAgainst, type Shortfall } from '../own-program/hold-against.ts';
import { badEndText } from '../own-program/run-text.ts';
import { type Outcome, withFileToUpdate } from './verify-file.ts';

const NO_ANSWER: Shortfall = {
  summary: 'got no answer to any command',
  details: () => 'The program printed nothing while its input was open, so there is no output to accept.',
};

/** Puts what a program prints today in a recording of its own. A crash or a hang is never accepted. */
export function updateFromProgram(program: OpenProgram, path: string, game?: FullGame): Promise<Outcome> {
  return withFileToUpdate(path, async () => {
    const lines = new Map<string, number>();
    const onTurnLine = (branch: string, turn: number, line: number): unknown =>
      lines.set(`${turn} ${branch}`, line);
    const { recording, kind } = await loadFile(path, { game, onTurnLine });
    if (kind !== 'recording' || !recording.byProgram)
      throw new InputError(
        "it differs, but a program updates only a program's own recording",
        undefined,
        path,
      );

    const edits: LineEdits = new Map();
    for (const branch of recording.branches) {
      const changes = await withAnswers(program, branch.timeline, (answers) => changesIn(branch, answers));
      if (!(changes instanceof Map)) return changes;
      if (changes.size === 0) {
        // It differs in some way that no line can hold, as in what it does once the recording is over.
        const shortfall = await holdAgainst(program, branch, true);
        if (shortfall) return shortfall;
      }
      // The turns that a branch shares have their lines in the main line.
      for (const [turn, output] of changes) {
        const line = lines.get(`${turn} ${branch.name}`);
        if (line !== undefined) edits.set(line, accepting(output));
      }
    }
    await replaceFile(path, editLines(readBytes(path), edits, path));
    return 'updated';
  });
}

async function changesIn(branch: Branch, answers: Answers): Promise<Map<number, Output> | Shortfall> {
  const { timeline } = branch;
  const changes = new Map<number, Output>();
  let [hasEnded, hasSpoken] = [false, false];
  for (const { number, event, output: recorded } of givenTurns(branch)) {
    let output = SILENCE;
    if (!hasEnded) {
      const { printed, end, fault } = event ? await answers.to(event) : answers.greeting;
      if (end !== 'waiting' && end !== 'exited')
        return {
          summary: `${describeEnd({ end }).verb} at turn ${number}`,
          details: () => badEndText({ end, fault }),
        };
      output = asOutput(timeline.game, printed, timeline.turnAt(number).output);
      hasEnded = end === 'exited';
      hasSpoken ||= printed !== '';
    }
    if (!sameOutput(output, recorded)) changes.set(number, output);
  }
  return hasSpoken || changes.size === 0 ? changes : NO_ANSWER;
}
