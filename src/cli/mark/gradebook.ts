import type { Loss, Marks, StageMark } from '../../check/marks.ts';
import { type Mistake, reportedKind } from '../../check/mistakes/mistake.ts';
import { charactersOf } from '../../core/words.ts';
import type { ShownMistake } from '../mistakes/evidence.ts';

export interface Examined extends Marks {
  readonly mistakes: readonly (ShownMistake & Marks['mistakes'][number])[];
  /** Whether they hold what their pages need. */
  readonly hasPages?: boolean;
  /** What this machine could not look for, and what to install. */
  readonly gaps: readonly string[];
}

/** What was marked, and how. Only the suite is known of a submission in which no program was found. */
export interface Provenance {
  /** The program, or the C file that has `main`. */
  readonly file?: string;
  readonly files?: readonly string[];
  readonly sourceHash?: string;
  readonly compiler?: string | undefined;
  readonly suiteHash: string;
}

export interface SubmissionResult extends Omit<Examined, 'mark'> {
  readonly name: string;
  /** Null if we could not decide what to mark. */
  readonly mark: number | null;
  readonly provenance: Provenance;
  /** The other programs that it holds. */
  readonly rivals: readonly string[];
  /** Why it was not run, and what the compiler said. */
  readonly problem?: { readonly reason: string; readonly details: string };
  readonly isFromCache: boolean;
}

/** What is kept of a submission's result. It is also its line of `--json`. */
export interface Row extends Provenance {
  readonly name: string;
  readonly mark: number | null;
  /** Why it has no stages. */
  readonly reason?: string;
  readonly stages: readonly StageMark[];
  readonly mistakes: readonly RowMistake[];
  readonly lost: readonly RowLoss[];
}

export interface RowLoss extends Pick<Loss, 'title' | 'stage' | 'reason' | 'cost' | 'turn'> {
  /** The id of the mistake that it is put down to. */
  readonly mistake: string | undefined;
}

export interface RowMistake extends Pick<Mistake, 'id' | 'stage' | 'title' | 'source' | 'suspects'> {
  readonly kind: ReturnType<typeof reportedKind>;
  readonly cost: number;
}

/** A mistake, and all who made it. */
export interface SharedMistake {
  readonly mistake: RowMistake;
  readonly names: readonly string[];
  readonly meanCost: number;
}

export function rowOf({ name, mark, problem, stages, mistakes, lost, provenance }: SubmissionResult): Row {
  const brief = mistakes.map((mistake) => {
    const { id, stage, title, cost, source, suspects } = mistake;
    return { id, stage, kind: reportedKind(mistake), title, cost, source, suspects };
  });
  const losses = lost.map(({ title, stage, reason, cost, turn, mistake = -1 }) => {
    return { title, stage, reason, cost, turn, mistake: mistakes[mistake]?.id };
  });
  return { name, mark, reason: problem?.reason, ...provenance, stages, mistakes: brief, lost: losses };
}

/** A class's marks. */
export class Gradebook {
  constructor(
    /** In order of name. */
    readonly rows: readonly Row[],
    /** The major stages. */
    readonly stages: readonly string[],
  ) {}

  /** The marks that were given, lowest first. */
  get marks(): number[] {
    return this.rows.flatMap(({ mark }) => mark ?? []).sort((a, b) => a - b);
  }

  get unmarked(): Row[] {
    return this.rows.filter(({ mark }) => mark === null);
  }

  /** Missing if no one has a mark. */
  get averages(): { mean: number; median: number } | undefined {
    const { marks } = this;
    if (marks.length === 0) return undefined;
    return {
      mean: rounded(marks.reduce((a, b) => a + b) / marks.length),
      median: rounded((marks[(marks.length - 1) >> 1]! + marks[marks.length >> 1]!) / 2),
    };
  }

  /** The commonest first. */
  sharedMistakes(): SharedMistake[] {
    const byId = new Map<string, { mistake: RowMistake; names: string[]; cost: number }>();
    for (const { name, mistakes } of this.rows) {
      for (const mistake of mistakes) {
        if (!byId.has(mistake.id)) byId.set(mistake.id, { mistake, names: [], cost: 0 });
        const shared = byId.get(mistake.id)!;
        if (shared.names.at(-1) !== name) shared.names.push(name);
        shared.cost += mistake.cost;
      }
    }
    return [...byId.values()]
      .map(({ mistake, names, cost }) => ({ mistake, names, meanCost: rounded(cost / names.length) }))
      .sort((a, b) => b.names.length - a.names.length || b.meanCost - a.meanCost);
  }
}

/** What cost a submission the most, in so many characters or fewer. */
export function commentOn({ reason, mistakes }: Row, width = Infinity): string {
  const [worst, ...others] = mistakes.toSorted((a, b) => b.cost - a.cost);
  const more = others.length === 0 ? '' : ` (and ${others.length} more)`;
  const characters = charactersOf(worst?.title ?? reason ?? '');
  const room = width - more.length;
  return (characters.length > room ? [...characters.slice(0, room - 1), '…'] : characters).join('') + more;
}

const rounded = (marks: number): number => Math.round(100 * marks) / 100;
