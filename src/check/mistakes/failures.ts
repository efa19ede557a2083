import { type Difference, isBadEnd, isOfBoard, signatureOf } from '../differences/difference.ts';
import type { Result } from '../differences/judge.ts';

/** One difference, with the result that it is part of. */
export interface Failure {
  readonly result: Result;
  readonly difference: Difference;
}

/** The same for the failures of one fault, which says by itself where it is. Other failures have none. */
export function faultKey({ result: { run }, difference }: Failure): string | undefined {
  const { file = '', line = '' } = run.fault?.source ?? {};
  return isBadEnd(difference.kind) ? `${signatureOf(difference)} ${file}:${line}` : undefined;
}

/** Whether it was found by looking past a pervasive difference. */
export const isBehind = ({ result, difference }: Failure): boolean => result.differences[0] !== difference;

/** What spoils a quarter of the suite's short cases spoils nearly every long game. */
const PERVASIVE_SHARE = 0.25;

/** The signatures of the differences that would hide all else, so that we look past them. */
export function pervasiveIn(results: readonly Result[]): Set<string> {
  const counts = new Map<string, number>();
  for (const { differences } of results)
    for (const signature of new Set(differences.map(signatureOf)))
      counts.set(signature, (counts.get(signature) ?? 0) + 1);
  return new Set(
    [...counts.keys()].filter((signature) => counts.get(signature)! > PERVASIVE_SHARE * results.length),
  );
}

/**
 * A result's differences that are no mere effects of earlier ones. That is its first, and the one after a pervasive
 * one if a right board has shown that the game is still in step.
 */
export function failuresOf(result: Result, pervasive: ReadonlySet<string>): Failure[] {
  const failures: Failure[] = [];
  for (const [index, difference] of result.differences.entries()) {
    const previous = result.differences[index - 1];
    if (previous && !isInStepAgain(result, previous, difference.turn)) break;
    const signature = signatureOf(difference);
    if (failures.every((known) => signatureOf(known.difference) !== signature))
      failures.push({ result, difference });
    if (!pervasive.has(signature)) break;
  }
  return failures;
}

function isInStepAgain({ expected, run }: Result, previous: Difference, before: number): boolean {
  if (previous.kind === 'early exit' || (previous.kind === run.end && !run.pastFault)) return false;
  // Before any input, there is no game yet to put out of step.
  if (previous.kind === run.end && previous.turn === 0) return true;
  // One stray tile leaves the rest of the board to go by.
  if (previous.wrongTiles === 1) return true;
  const from = isOfBoard(previous) ? previous.turn + 1 : previous.turn;
  return expected.turns.slice(from, before).some(({ shows }) => shows === 'a board');
}
