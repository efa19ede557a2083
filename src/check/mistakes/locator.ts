import type { SuspectLine } from '../../core/program/inside.ts';
import { count, withCommas } from '../../core/words.ts';
import { isBadEnd, isSlip } from '../differences/difference.ts';
import type { Result } from '../differences/judge.ts';
import { textOfLine } from '../differences/lines.ts';
import { gapOf, WIDEST_GAP } from '../features.ts';
import type { Place } from '../run.ts';
import type { Tester } from '../tester.ts';
import type { Group } from './group.ts';
import { countShared, type Spectrum } from './spectrum.ts';
import { byOchiai, type Suspect, suspectsAmong } from './suspicion.ts';
import { type TrialOutcome, tryChanges } from './trials.ts';
import { longestWords } from './unstarted.ts';

/** A reason to look at a line. Its weight is from 0 to 1. */
interface Evidence extends Place {
  readonly weight: number;
  readonly reason: string;
}

const MOST_SUSPECTS = 3;
/** Whoever looks at a line sees these many on each side. */
const NEARBY = 2;
const FEATURES_TO_PLACE = 60;
/** Trials take about a second for each mistake. */
const MISTAKES_TO_TRY = 6;
const LEAST_WEIGHT = 0.25;
/** A change that spoils a game is not the right one, but it may be on the right line. */
const KEPT_GAMES_TO_A_SPOILT = 8;
const WEIGHT_OF_A_BLUNT_CHANGE = 0.8;

/** Finds the lines to look at for each mistake of one program. */
export class Locator {
  private readonly passing: readonly Result[];
  private tried = 0;

  constructor(
    private readonly tester: Tester,
    private readonly spectrum: Spectrum,
    results: readonly Result[],
  ) {
    this.passing = results.filter(({ differences }) => differences.length === 0);
  }

  async suspectsFor(group: Group): Promise<SuspectLine[]> {
    const { kind } = group.example.difference;
    // No trial changes a string, but one may change where the board's lines break.
    const isOfWords = isSlip(group.example.difference) && kind !== 'frame' && kind !== 'layout';
    const isTried = !isOfWords && this.tried++ < MISTAKES_TO_TRY;
    const [outcomes, spectrum] = await Promise.all([
      isTried ? tryChanges(this.tester, group, this.passing) : [],
      this.fromSpectrum(group),
    ]);
    const evidence = [...outcomes.map(fromTrial), ...spectrum, ...this.signsOf(group)];
    return chosenFrom(evidence);
  }

  private async fromSpectrum({ example, failures }: Group): Promise<Evidence[]> {
    const { spectrum } = this;
    if (isSlip(example.difference)) return [];
    const all = [example, ...failures];
    const clues = spectrum
      .cluesOf(example)
      .filter(({ feature }) => typeof feature === 'number' && feature > 0);
    const [wrong, turns, games] = [spectrum.rowsOf(all), spectrum.passedTurns, spectrum.passedRuns].map(
      (rows) => countShared(rows, rows),
    ) as [number, number, number];
    const ranked = byOchiai(suspectsAmong(spectrum, clues, all)).slice(0, FEATURES_TO_PLACE);
    const places =
      (await this.tester.program.placesOf?.(ranked.map(({ feature }) => feature as number))) ?? [];
    return ranked.flatMap((suspect, index): Evidence | [] => {
      const { failed, passed, isEarlier } = suspect;
      const right = isEarlier ? games : turns;
      // What every right turn does too says nothing, however few of those there are.
      const weight = (failed / Math.sqrt(wrong * (failed + passed))) * (right === 0 ? 0 : 1 - passed / right);
      return places[index]
        ? {
            ...places[index],
            weight,
            reason: spectrumReason(suspect, wrong, right),
          }
        : [];
    });
  }

  /** The line of a fault, and those that hold the words of a message that is wrong. */
  private signsOf({ example: { result, difference } }: Group): Evidence[] {
    const { kind, expected, actual } = difference;
    const { source, code = '' } = result.run.fault ?? {};
    if (isBadEnd(kind)) return source ? [{ source, code, weight: 1, reason: 'is where it stopped' }] : [];
    const holding = (line: typeof expected, reason: string): Evidence[] => {
      const words =
        line === undefined || difference.tile !== undefined ? '' : longestWords(textOfLine(line)).trim();
      const places = (words.length > NEARBY && this.tester.program.linesWith?.(words)) || [];
      const printing = places.filter((place) => !place.code.startsWith('//') && place.code.includes('"'));
      return printing.map((place) => ({
        ...place,
        weight: 1 / printing.length,
        reason,
      }));
    };
    return [
      ...holding(actual, 'holds the words that were printed'),
      ...holding(expected, 'holds the words that should have been printed'),
    ];
  }
}

function fromTrial({
  trial: { source, code, isBlunt },
  mended,
  failing,
  kept,
  spoilt,
}: TrialOutcome): Evidence {
  const harm =
    spoilt === 0 ? `and spoilt none of ${withCommas(kept)} right ones` : 'but spoilt some right ones';
  const reason = `was changed a little in a copy, which mended ${shareOf(mended, failing, 'wrong game')}${kept + spoilt > 0 ? ` ${harm}` : ''}`;
  const weight =
    (mended / failing) *
    ((kept + 1) / (kept + 1 + KEPT_GAMES_TO_A_SPOILT * spoilt)) *
    (isBlunt ? WEIGHT_OF_A_BLUNT_CHANGE : 1);
  return { source, code, weight, reason };
}

function spectrumReason(
  { feature, failed, passed, isEarlier }: Suspect,
  wrong: number,
  right: number,
): string {
  const gap = gapOf(feature as number);
  const did =
    gap === undefined
      ? 'ran'
      : gap === 0
        ? 'compared equal values'
        : `compared values ${Math.abs(gap) < WIDEST_GAP ? Math.abs(gap) : 'far'} apart`;
  const others = `${passed === 0 ? 'none' : withCommas(passed)} of the ${withCommas(right)}${isEarlier ? ' games' : ''}`;
  return `${did} in${isEarlier ? ' or before' : ''} ${shareOf(failed, wrong, 'turn')} that went wrong, and in ${others} that went right`;
}

function shareOf(some: number, all: number, noun: string): string {
  if (all === 1) return `the one ${noun}`;
  if (some === 2 && all === 2) return `both ${noun}s`;
  return `${some === all ? 'all' : `${withCommas(some)} of the`} ${count(all, noun)}`;
}

function chosenFrom(evidence: readonly Evidence[]): SuspectLine[] {
  const isNear = (a: Place, b: Place): boolean =>
    a.source.file === b.source.file && Math.abs(a.source.line - b.source.line) <= NEARBY;
  const chosen: Evidence[] = [];
  for (const each of evidence.toSorted((a, b) => b.weight - a.weight))
    if (each.weight >= LEAST_WEIGHT && !chosen.some((other) => isNear(each, other))) chosen.push(each);
  return chosen.slice(0, MOST_SUSPECTS).map(({ source, code, reason }) => ({ ...source, code, reason }));
}
