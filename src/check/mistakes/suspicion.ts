import type { Failure } from './failures.ts';
import { type Clue, countShared, type Spectrum } from './spectrum.ts';

/** A clue, and how the turns that have it went. */
export interface Suspect extends Clue {
  readonly failed: number;
  readonly passed: number;
}

/**
 * Counts the turns that have each of some clues. A clue of an earlier turn may lie hidden for long, so it is
 * cleared only by a whole run that went right, and is blamed only for the failures that look alike.
 */
export function suspectsAmong(
  spectrum: Spectrum,
  clues: readonly Clue[],
  failures: Iterable<Failure>,
  alike = failures,
): Suspect[] {
  const now = [spectrum.rowsOf(failures), spectrum.passedTurns] as const;
  const earlier = [spectrum.rowsOf(alike), spectrum.passedRuns] as const;
  const rows = spectrum.rowsOf([]);
  return clues.map((clue) => {
    const { feature, isEarlier } = clue;
    spectrum.rowsWith(clue, rows);
    const [failing, passing] = isEarlier ? earlier : now;
    return { feature, isEarlier, failed: countShared(rows, failing), passed: countShared(rows, passing) };
  });
}

/** Being certain counts for far more than explaining many failures, as those may belong to other mistakes. */
const WEIGHT_OF_CERTAINTY = 3;
/** Between equals, a clue of the failing turn itself wins. */
const WORTH_OF_AN_EARLIER_CLUE = 0.9;

/** For telling mistakes apart. */
export function bySuspicion(suspects: readonly Suspect[]): Suspect[] {
  return ranked(suspects, ({ failed, passed, isEarlier }) => {
    const certainty = failed / (failed + passed);
    return (
      certainty ** WEIGHT_OF_CERTAINTY * Math.log(1 + failed) * (isEarlier ? WORTH_OF_AN_EARLIER_CLUE : 1)
    );
  });
}

/** For the failures of one mistake: Ochiai's coefficient, less a factor that is the same for every clue. */
export function byOchiai(suspects: readonly Suspect[]): Suspect[] {
  return ranked(suspects, ({ failed, passed }) => failed / Math.sqrt(failed + passed));
}

function ranked(suspects: readonly Suspect[], scoreOf: (suspect: Suspect) => number): Suspect[] {
  return suspects
    .map((suspect) => ({ suspect, score: scoreOf(suspect) }))
    .sort((a, b) => b.score - a.score)
    .map(({ suspect }) => suspect);
}
