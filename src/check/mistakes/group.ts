import { isBadEnd, isOfBoard, signatureOf } from '../differences/difference.ts';
import type { Result } from '../differences/judge.ts';
import type { Tester } from '../tester.ts';
import { type Failure, failuresOf, faultKey, isBehind } from './failures.ts';
import { smallestFailure } from './smallest.ts';
import { Spectrum } from './spectrum.ts';
import { bySuspicion, type Suspect, suspectsAmong } from './suspicion.ts';

/** The failures that are taken for one mistake. */
export interface Group {
  /** The smallest. */
  example: Failure;
  readonly failures: Failure[];
}

interface KeyedGroup extends Group {
  readonly keys: Set<string>;
  /** Its most suspicious clues, each with the signature of the failure that it was found in. */
  readonly triggers: { readonly suspect: Suspect; readonly signature: string }[];
}

/** Of the failures that look alike and that no known mistake explains, this many are shrunk. */
const SHRINKS_A_KIND = 3;
const KEPT_NEAR_MISSES = 300;
/** How many of a failure's most suspicious lines are its keys. */
const KEY_LINES = 2;
/** A line has several features, and the system's headers have none of the program's lines. */
const FEATURES_TO_PLACE = 20;
/** A clue that has never gone right is a mistake of its own once it has gone wrong this often. */
const FAILURES_TO_BE_SURE = 20;

/**
 * Sorts a program's failures by mistake. The simplest is shrunk and given its keys. Those that have its most
 * suspicious clue are then put down to it, and the simplest of the rest is next.
 */
export class Grouping {
  readonly spectrum = new Spectrum();
  /** The latest cases that went right while a failure was being shrunk. They differ little from one that did not. */
  readonly nearMisses: Result[] = [];
  private readonly groups: KeyedGroup[] = [];
  /** The failures that no group has yet. */
  private readonly open = new Set<Failure>();
  /** A slip says by itself which mistake it is. */
  private readonly slips = new Map<string, Failure>();

  constructor(
    private readonly tester: Tester,
    private readonly pervasive: ReadonlySet<string>,
  ) {}

  /** @param isWholeGame Whether the run went on long enough for a hidden mistake to show. */
  add(result: Result, isWholeGame = true): Failure[] {
    const failures = failuresOf(result, this.pervasive);
    this.spectrum.add(result, failures, isWholeGame);
    if (!isWholeGame && result.differences.length === 0) this.nearMisses.push(result);
    if (this.nearMisses.length > KEPT_NEAR_MISSES) this.nearMisses.shift();
    for (const failure of failures) this.open.add(failure);
    for (const difference of result.slips)
      if (!this.slips.has(signatureOf(difference)))
        this.slips.set(signatureOf(difference), { result, difference });
    return failures;
  }

  /** @param mayShrink Is asked before each failure is shrunk. */
  async finish(mayShrink: () => boolean): Promise<Group[]> {
    /** For each kind of failure, the groups that its first few have turned out to be of. */
    const outcomes = new Map<string, KeyedGroup[]>();
    for (const failure of this.simplestFirst(this.open)) {
      if (!this.open.has(failure)) continue;
      const kind =
        faultKey(failure) ?? `${signatureOf(failure.difference)} ${failure.result.expected.case.stage}`;
      const earlier = outcomes.get(kind) ?? [];
      if (earlier.length === SHRINKS_A_KIND) {
        this.assign([failure], earlier.at(-1)!);
        continue;
      }
      const group = await this.groupFor(failure, mayShrink());
      outcomes.set(kind, [...earlier, group]);
      this.assign(
        [...this.open].filter((each) => each === failure || this.explains(group, each)),
        group,
      );
    }
    return [...this.groups, ...[...this.slips.values()].map((example) => ({ example, failures: [example] }))];
  }

  /** The group of a failure that no known mistake explains as it stands. It may be a new one. */
  private async groupFor(original: Failure, isShrunk: boolean): Promise<KeyedGroup> {
    const explaining = (failure: Failure): KeyedGroup | undefined =>
      this.groups.find((group) => this.explains(group, failure));
    const isNoOtherPervasive = ({ difference }: Failure): boolean =>
      !this.pervasive.has(signatureOf(difference)) ||
      signatureOf(difference) === signatureOf(original.difference);
    const failure = isShrunk
      ? await smallestFailure(
          this.tester,
          original,
          // What lies behind a pervasive mistake must not shrink into that.
          (result) =>
            this.add(result, false).filter((each) => !isBehind(original) || isNoOtherPervasive(each)),
          (each) => explaining(each) !== undefined,
        )
      : original;
    const group = explaining(failure) ?? (await this.groupByKey(failure));
    [group.example] = this.simplestFirst([group.example, failure]) as [Failure];
    return group;
  }

  private async groupByKey(failure: Failure): Promise<KeyedGroup> {
    const signature = signatureOf(failure.difference);
    const alike = [...this.open].filter(({ difference }) => signatureOf(difference) === signature);
    const suspects = bySuspicion(
      suspectsAmong(this.spectrum, this.spectrum.cluesOf(failure), this.open, alike),
    );
    const kinds = kindKeys(failure);
    const places = [...(await this.placeKeys(suspects)), faultKey(failure) ?? []].flat();
    // Two mistakes may look alike in one stage. Then each has a clue of its own that is never wrong.
    const standsApart = ({ triggers }: KeyedGroup): boolean =>
      [suspects[0], ...triggers.map(({ suspect }) => suspect)].every(isSure);
    let group =
      this.groups.find((each) => kinds.some((key) => each.keys.has(key)) && !standsApart(each)) ??
      this.groups.find((each) => places.some((key) => each.keys.has(key)));
    if (!group) this.groups.push((group = { example: failure, failures: [], keys: new Set(), triggers: [] }));
    for (const key of [kinds[0]!, ...places]) group.keys.add(key);
    if (suspects[0]) group.triggers.push({ suspect: suspects[0], signature });
    return group;
  }

  private async placeKeys(suspects: readonly Suspect[]): Promise<string[]> {
    const features = suspects.flatMap(({ feature }) =>
      typeof feature === 'number' && feature > 0 ? feature : [],
    );
    const places = (await this.tester.program.placesOf?.(features.slice(0, FEATURES_TO_PLACE))) ?? [];
    const lines = places.flatMap((place) => (place ? `${place.source.file}:${place.source.line}` : []));
    return [...new Set(lines)].slice(0, KEY_LINES);
  }

  /**
   * A clue explains the failures that look like its own, or any if it fails more often than not. But a board that
   * goes wrong behind a pervasive mistake has been seen to be right since that one's clue.
   */
  private explains({ keys, triggers }: KeyedGroup, failure: Failure): boolean {
    const fault = faultKey(failure);
    if (fault !== undefined && keys.has(fault)) return true;
    const isLikely = ({ failed, passed, isEarlier }: Suspect): boolean =>
      failed > passed && !(isEarlier && isBehind(failure) && isOfBoard(failure.difference));
    return triggers.some(
      ({ suspect, signature }) =>
        (signature === signatureOf(failure.difference) || isLikely(suspect)) &&
        this.spectrum.holds(suspect, failure),
    );
  }

  private assign(failures: readonly Failure[], group: Group): void {
    for (const failure of failures) {
      this.open.delete(failure);
      group.failures.push(failure);
    }
  }

  /** Earlier stages first, then those that fail sooner. */
  private simplestFirst(failures: Iterable<Failure>): Failure[] {
    const stageOf = ({ result }: Failure): number =>
      this.tester.reference.stages.indexOf(result.expected.case.stage);
    const lengthOf = ({ result }: Failure): number => result.expected.input.length;
    return [...failures].sort(
      (a, b) => stageOf(a) - stageOf(b) || a.difference.turn - b.difference.turn || lengthOf(a) - lengthOf(b),
    );
  }
}

const isSure = (suspect: Suspect | undefined): boolean =>
  suspect?.passed === 0 && suspect.failed >= FAILURES_TO_BE_SURE;

/** What goes wrong, and in which stage. The first is the failure's own, and the rest are those of its other tiles. */
function kindKeys({ result, difference }: Failure): string[] {
  const { kind, subject, others = [] } = difference;
  const { stage } = result.expected.case;
  // One test decides both when a message is printed and when it is not, in every stage.
  if (kind === 'missing message' || kind === 'extra message') return [`message ${subject}`];
  return isBadEnd(kind)
    ? [`bad end in ${stage}`]
    : [subject, ...others].map((each) => `${kind} ${each} in ${stage}`);
}
