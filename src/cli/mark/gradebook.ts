import type { Marks, StageMark } from '../../check/marks.ts';
import { type Mistake, reportedKind } from '../../check/mistakes/mistake.ts';
import { count } from '../../core/words.ts';

export interface Examined extends Marks {
  /** What this machine could not look for, and what to install. */
  readonly gaps: readonly string[];
}

export interface Result extends Examined {
  readonly name: string;
  /** Why it could not be marked, and what the compiler said. */
  readonly problem?: { readonly reason: string; readonly details: string };
  readonly isFromCache: boolean;
}

/** What is kept of a submission's result. It is also its line of `--json`. */
export interface Row {
  readonly name: string;
  readonly mark: number;
  /** Why it has no stages. */
  readonly reason?: string;
  readonly stages: readonly StageMark[];
  readonly mistakes: readonly RowMistake[];
}

export interface RowMistake extends Pick<Mistake, 'id' | 'stage' | 'title' | 'source'> {
  readonly kind: ReturnType<typeof reportedKind>;
  readonly cost: number;
}

/** A mistake, and all who made it. */
export interface SharedMistake {
  readonly mistake: RowMistake;
  readonly names: readonly string[];
  readonly meanCost: number;
}

export function rowOf({ name, mark, problem, stages, mistakes }: Result): Row {
  const brief = mistakes.map((mistake) => {
    const { id, stage, title, cost, source } = mistake;
    return { id, stage, kind: reportedKind(mistake), title, cost, source };
  });
  return { name, mark, reason: problem?.reason, stages, mistakes: brief };
}

/** A class's marks. */
export class Gradebook {
  constructor(
    /** In order of name. */
    readonly rows: readonly Row[],
    /** The major stages. */
    readonly stages: readonly string[],
  ) {}

  get mean(): number {
    return rounded(this.rows.reduce((sum, { mark }) => sum + mark, 0) / this.rows.length);
  }

  get median(): number {
    const marks = this.rows.map(({ mark }) => mark).sort((a, b) => a - b);
    return rounded((marks[(marks.length - 1) >> 1]! + marks[marks.length >> 1]!) / 2);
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

/** One line on what cost a submission the most. */
export function commentOn({ reason, mistakes }: Row): string {
  const [worst, ...others] = mistakes.toSorted((a, b) => b.cost - a.cost);
  if (!worst) return reason ?? '';
  return others.length === 0 ? worst.title : `${worst.title}, and ${count(others.length, 'other mistake')}`;
}

const rounded = (marks: number): number => Math.round(100 * marks) / 100;
