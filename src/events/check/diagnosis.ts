import { type Blame, blameBoard, blameMissingLine, mainRule } from '../../core/caverun/checking/blame.ts';
import type { CaverunTurn } from '../../core/caverun/facts.ts';
import { caverun } from '../../core/caverun/index.ts';
import { traceTurn } from '../fold.ts';
import { outputText } from '../output.ts';
import { meaningfulLines } from '../transcript.ts';
import type { Failure } from './judge.ts';

export interface Diagnosis extends Blame {
  readonly turn: number;
  readonly traced: CaverunTurn;
}

export function diagnose(failure: Failure): Diagnosis {
  const { turns } = failure.script;
  const trace = (turn: number): CaverunTurn =>
    traceTurn(caverun, turns[Math.max(turn - 1, 0)]!.state, turns[turn]!.event);
  const { mismatch, kind } = failure;
  // A program that is stopped takes its buffered output with it, so the place where that ends means little.
  const isCutShort = kind === 'crashed' || kind === 'timed out';
  const turn = mismatch && !isCutShort ? mismatch.turn : failure.case.events.length;
  const traced = trace(turn);
  const plainly = (sentence: string): Diagnosis => ({ turn, traced, rule: mainRule(traced), sentence });
  if (!mismatch || kind !== 'wrong output') return plainly(howItEnded(failure));

  const { ours, theirs } = mismatch;
  for (const part of ['before', 'board', 'after'] as const) {
    if (part === 'board') {
      if (ours.board === theirs.board) continue;
      if (ours.board && theirs.board) return { turn, traced, ...blameBoard(traced, theirs.board) };
      return plainly(ours.board ? 'It should print the board here.' : 'It should print no board here.');
    }
    const [wanted, printed] = [meaningfulLines(caverun, ours[part]), meaningfulLines(caverun, theirs[part])];
    const index = wanted.findIndex((line, each) => line !== printed[each]);
    if (index >= 0) return { turn, traced, ...blameMissingLine(traced, wanted[index]!, printed[index]) };
    if (printed.length > wanted.length) {
      // A stray line shows up at the next turn that prints, which in setup is later than its cause.
      const isQuiet =
        part === 'before' &&
        turn > 0 &&
        meaningfulLines(caverun, outputText(caverun, turns[turn - 1]!.output)).length === 0;
      const rule = mainRule(isQuiet ? trace(turn - 1) : traced);
      return { ...plainly(`It should not print "${printed[wanted.length]}" here.`), rule };
    }
  }
  return plainly('The content is right, but its layout is not.');
}

function howItEnded({ kind, run }: Failure): string {
  if (kind === 'crashed') return `It crashed (${run.status}). Output that it had not yet flushed is lost.`;
  if (kind === 'printed too much')
    return 'It printed far more than the game could, and was stopped. Look for a loop that never ends.';
  const seconds = (run.milliseconds / 1000).toFixed(1);
  return `It was still running after ${seconds} s, and was stopped. Look for a loop that never ends, or raise --timeout.`;
}
