import type { ExpectedRun, Reference } from '../reference.ts';
import type { Printout, Run } from '../run.ts';
import { boardsByTurn, matchBoardsByTurn } from './boards-only.ts';
import { compareTurn, type Context, type PrintedPiece } from './compare-turn.ts';
import { type Difference, isBadEnd } from './difference.ts';
import { withEnding } from './endings.ts';
import { withMoreSlips } from './learn-slips.ts';
import { linesOf, withoutEscapeCodes } from './lines.ts';
import { type Match, Matcher, textsByTurn } from './matches.ts';
import { piecesDue } from './pieces.ts';
import { Slips } from './slips.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

/** A run, beside the one that it should have been. */
export interface Result {
  readonly expected: ExpectedRun;
  readonly run: Run;
  /** In order: one for each turn whose output is wrong, and one for a bad ending. */
  readonly differences: readonly Difference[];
  /** The first showing of each slip of presentation. */
  readonly slips: readonly Difference[];
  /** What the program printed, for each turn in which that is not what is due. */
  readonly printed: ReadonlyMap<number, readonly PrintedPiece[]>;
}

type Sample = Pick<Result, 'expected' | 'run'>;

/** Passing over one slip may bring another to light. */
const MOST_ROUNDS = 4;

/** Compares one program's runs with the reference's. */
export class Judge {
  /** A line that the program answers only once it has been given the next. */
  answersLate: string | undefined;
  private slips = new Slips();
  private readonly matched = new WeakMap<Printout, { knowing: readonly unknown[]; matches: Match[][] }>();

  /** @param exact Whether trailing spaces, blank lines and CRLF count. */
  constructor(
    private readonly reference: Reference,
    private readonly suite: readonly ExpectedRun[],
    private readonly exact: boolean,
  ) {}

  get vocabulary(): Vocabulary {
    return vocabularyOf(this.suite);
  }

  /** Learns the program's ways from some of its runs: whether it reads ahead, and the slips that it always makes. */
  study(samples: readonly Sample[]): void {
    this.answersLate ??= samples.map(({ expected, run }) => this.lateLine(expected, run)).find(Boolean);
    if (this.reference.boardsIn || samples.every(({ expected, run }) => isRight(expected, run))) return;
    const wrongTurns = (): number =>
      samples.reduce((sum, { expected, run }) => sum + this.compare(expected, run).differences.length, 0);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const known = this.slips;
      const runs = samples.map(({ expected, run }) => this.match(expected, run.pastFault ?? run).flat());
      const more = withMoreSlips(known, runs, this.vocabulary);
      if (more.size === known.size) return;
      // A frame that only first boards have is no slip, and would put all the others wrong.
      const before = more.frame === known.frame ? Infinity : wrongTurns();
      this.slips = more;
      if (before < Infinity && wrongTurns() >= before) return void (this.slips = known);
    }
  }

  compare(expected: ExpectedRun, run: Run): Result {
    const printout = run.pastFault ?? run;
    const result = {
      expected,
      run,
      differences: [] as Difference[],
      slips: [] as Difference[],
      printed: new Map(),
    };
    const isTidy = isRight(expected, printout);
    const matches = isTidy ? [] : this.match(expected, printout);
    const context = (): Context => ({
      vocabulary: this.vocabulary,
      slips: this.slips,
      rankedGlyphs: this.reference.glyphs ?? [],
    });
    for (const [turn, own] of matches.entries()) {
      const { difference, slips, printed } = compareTurn(own, context());
      if (difference) result.differences.push({ ...difference, turn });
      result.slips.push(...slips.map((slip) => ({ ...slip, turn })));
      if (difference || slips.length > 0) result.printed.set(turn, printed);
    }
    const isLaidOutWrongly = this.exact && isTidy && !this.reference.boardsIn;
    if (!isTidy || isLaidOutWrongly) result.slips.push(...rawSlips(expected, printout, isLaidOutWrongly));
    const turns =
      run.turns && this.areTurnsSure(expected) ? textsByTurn(expected, run.turns).length : undefined;
    const differences = withEnding(result, matches, turns);
    // What a program prints of its own once it has broken down is no habit of its.
    const { turn: broken = Infinity } = differences.find(({ kind }) => isBadEnd(kind)) ?? {};
    const isItsOwn = ({ kind }: Difference): boolean =>
      run.end === 'printed too much' || kind === 'extra line' || kind === 'escape codes';
    const slips = result.slips.filter((slip) => slip.turn < broken || !isItsOwn(slip));
    return { ...result, differences, slips };
  }

  /** A line of a case that gets no answer in its own turn, though the answer comes. */
  lateLine(expected: ExpectedRun, printout: Printout): string | undefined {
    if (!printout.turns || expected.hasGuessedTurns) return undefined;
    const texts = textsByTurn(expected, printout.turns);
    const late = expected.turns.find(
      ({ shows }, turn) =>
        turn > 0 && turn <= expected.case.lines.length && shows !== 'nothing' && texts[turn] === '',
    );
    const isAllThere = (): boolean =>
      this.match(expected, { stdout: printout.stdout })
        .flat()
        .every(({ due, printed }) => printed && (due || !printed.isBoard));
    return late && isAllThere() ? late.command : undefined;
  }

  private areTurnsSure({ hasGuessedTurns }: ExpectedRun): boolean {
    return !this.answersLate && !hasGuessedTurns;
  }

  /** A run is matched to be studied and again to be compared, most often with nothing learnt in between. */
  private match(expected: ExpectedRun, printout: Printout): Match[][] {
    const knowing = [expected, this.slips, this.answersLate];
    const known = this.matched.get(printout);
    if (known?.knowing.every((each, index) => each === knowing[index])) return known.matches;
    const matches = this.matchAfresh(expected, printout);
    this.matched.set(printout, { knowing, matches });
    return matches;
  }

  private matchAfresh(expected: ExpectedRun, { stdout, turns }: Printout): Match[][] {
    const texts =
      turns && this.areTurnsSure(expected) ? textsByTurn(expected, turns).map(withoutEscapeCodes) : undefined;
    const { boardsIn } = this.reference;
    if (boardsIn)
      return matchBoardsByTurn(
        expected,
        texts?.map(boardsIn) ?? boardsByTurn(expected, boardsIn(withoutEscapeCodes(stdout))),
      );
    if (isRight(expected, { stdout }))
      return expected.turns.map((_, turn) => piecesDue(expected, turn).map((due) => ({ due, printed: due })));
    const matcher = new Matcher(expected, this.vocabulary, this.slips);
    return texts ? matcher.byTurn(texts) : matcher.byOutput(withoutEscapeCodes(stdout));
  }
}

/** Whether the whole output is right, whichever turns it came in. */
function isRight({ output, isOpenEnded }: ExpectedRun, { stdout }: Printout): boolean {
  if (isOpenEnded ? stdout.startsWith(output) : stdout === output) return true;
  const [due, printed] = [linesOf(output), linesOf(stdout)];
  return (
    (isOpenEnded || due.length === printed.length) && due.every((line, index) => line === printed[index])
  );
}

/** The slips that are gone from lines by the time that those are compared. */
function rawSlips(expected: ExpectedRun, { stdout, turns }: Printout, countsSpaces: boolean): Difference[] {
  const [due, printed] = [expected.output, stdout].map((text) => text.split(/(?<=\n)/)) as [
    string[],
    string[],
  ];
  const at = countsSpaces
    ? [...due, ...(expected.isOpenEnded ? [] : [undefined])].findIndex(
        (line, index) => line !== printed[index],
      )
    : printed.findIndex((line) => line !== withoutEscapeCodes(line) && !expected.output.includes('\u001B'));
  if (at < 0) return [];
  const [line, actual] = [due[at], printed[at]];
  const lead = countsSpaces
    ? (line ?? '').split('').findIndex((each, index) => each !== actual?.[index])
    : actual!.indexOf('\u001B');
  const before = printed.slice(0, at).join('').length + Math.max(lead, 0);
  const texts =
    turns && !countsSpaces ? textsByTurn(expected, turns) : expected.turns.map(({ output }) => output);
  let length = 0;
  const found = texts.findIndex((text) => (length += text.length) > before);
  if (expected.isOpenEnded && (found < 0 || found >= expected.turns.length)) return [];
  const turn = found < 0 ? expected.turns.findLastIndex(({ output }) => output !== '') : found;
  return countsSpaces
    ? [{ turn, kind: 'spacing', subject: '', expected: line, actual }]
    : [
        {
          turn,
          kind: 'escape codes',
          subject: '',
          expected: withoutEscapeCodes(actual!).trimEnd(),
          actual: actual!.trimEnd(),
        },
      ];
}
