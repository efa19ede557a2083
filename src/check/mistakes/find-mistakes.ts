import { isBadEnd, isSlip } from '../differences/difference.ts';
import type { Result } from '../differences/judge.ts';
import type { ExpectedRun } from '../reference.ts';
import type { Tester } from '../tester.ts';
import { diagnose, isGarbage } from './causes.ts';
import { describe, describeUnstarted, withCause } from './describe.ts';
import { withExactTurn } from './exact-turn.ts';
import { type Failure, pervasiveIn } from './failures.ts';
import { type Group, Grouping } from './group.ts';
import { Locator } from './locator.ts';
import type { Mistake } from './mistake.ts';
import { byOchiai, suspectsAmong } from './suspicion.ts';
import { findUnstarted, needs, type Unstarted } from './unstarted.ts';

/** A mistake, and the results that are put down to it. */
export interface Finding {
  readonly mistake: Mistake;
  readonly failures: readonly Failure[];
}

export interface Effort {
  /** Is asked before each failure is shrunk. */
  readonly mayShrink: () => boolean;
  /** Whether the true cause of every mistake is looked for, or only of one that prints garbage. */
  readonly isThorough: boolean;
}

/** The one path from results to mistakes. It begins with the suite's, and may be given more. */
export class MistakeFinder {
  readonly unstarted: readonly Unstarted[];
  private readonly grouping: Grouping;

  constructor(
    private readonly tester: Tester,
    private readonly suite: readonly Result[],
  ) {
    const pervasive = pervasiveIn(suite);
    this.unstarted = findUnstarted(tester, suite, pervasive);
    this.grouping = new Grouping(tester, pervasive);
    for (const result of suite) this.add(result);
  }

  /** Whether a case needs only stages that the program has started. */
  isPlayable(expected: ExpectedRun): boolean {
    return !this.unstarted.some((each) => needs(expected, each));
  }

  add(result: Result): void {
    if (this.isPlayable(result.expected)) this.grouping.add(result);
  }

  /** Each mistake once, in order of stage. */
  async find({ mayShrink, isThorough }: Effort): Promise<Finding[]> {
    const { tester } = this;
    const findings = new Map<unknown, Finding>();
    const groups = await this.grouping.finish(mayShrink);
    const diagnoses = await Promise.all(
      groups.map(async ({ example, failures }) =>
        isGarbage(example) || (isThorough && !isSlip(example.difference))
          ? diagnose(tester, [example, ...failures])
          : undefined,
      ),
    );
    const locator = new Locator(tester, this.grouping.spectrum, [...this.suite, ...this.grouping.nearMisses]);
    for (const [index, group] of groups.entries()) {
      const diagnosis = diagnoses[index];
      const example = await withExactTurn(tester, group.example);
      const suspects = diagnosis ? [] : await locator.suspectsFor(group);
      const seeming = { ...describe(example, this.whenOf(group, example)), suspects };
      // Failures that looked different may turn out to have one cause.
      const key = diagnosis ? `${diagnosis.cause} ${diagnosis.subject}` : group;
      const { mistake = diagnosis ? withCause(seeming, diagnosis) : seeming, failures = [] } =
        findings.get(key) ?? {};
      findings.set(key, { mistake, failures: [...failures, ...group.failures] });
    }
    for (const each of this.unstarted) {
      const results = this.suite.filter(({ expected }) => needs(expected, each));
      const failures = results.flatMap((result) =>
        result.differences.slice(0, 1).map((difference) => ({ result, difference })),
      );
      const diagnosis = isThorough ? await diagnose(tester, [each.example]) : undefined;
      const mistake = describeUnstarted(each);
      findings.set(each, {
        mistake: diagnosis?.cause === 'reads white space' ? withCause(mistake, diagnosis) : mistake,
        failures,
      });
    }
    const rank = ({ mistake }: Finding): number => tester.reference.stages.indexOf(mistake.stage);
    return [...findings.values()].sort((a, b) => rank(a) - rank(b));
  }

  /** The reference's feature that best marks out a mistake's turns. */
  private whenOf({ example, failures }: Group, exact: Failure): string | undefined {
    const { spectrum } = this.grouping;
    const { difference, result } = exact;
    if (isSlip(difference)) return undefined;
    const ofItsTurn =
      isBadEnd(difference.kind) || difference.kind === 'early exit'
        ? result.expected.turns[difference.turn]!.features()
        : undefined;
    const clues = spectrum
      .cluesOf(example)
      .filter(
        ({ feature, isEarlier }) =>
          typeof feature === 'string' && !isEarlier && (ofItsTurn?.includes(feature) ?? true),
      );
    const [best] = byOchiai(suspectsAmong(spectrum, clues, [example, ...failures]));
    return (best?.feature ?? ofItsTurn?.find((feature) => typeof feature === 'string')) as string | undefined;
  }
}
