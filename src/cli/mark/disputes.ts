import { join } from 'node:path';
import { count, listSome } from '../../core/words.ts';
import type { AssignmentFolder } from '../assignments/folder.ts';
import type { SubmissionResult } from './gradebook.ts';

// A model cannot say what its spec leaves open. A class can: its best programs all read that part in another way.

/** A case that most otherwise correct programs fail in the same way. */
export interface Dispute {
  readonly title: string;
  readonly stage: string;
  /** Those who do. */
  readonly names: readonly string[];
  /** How many programs are otherwise correct. */
  readonly among: number;
}

/** A program is otherwise correct if it has begun every stage, and loses no more than this share of the cases. */
const MOST_LOST = 0.2;
const FEWEST_PROGRAMS = 2;

export class Disputes {
  private among = 0;
  private readonly ways = new Map<string, { title: string; stage: string; names: string[] }>();

  constructor(private readonly cases: number) {}

  add({ name, problem, lost, mistakes }: SubmissionResult): void {
    const isUnfinished = mistakes.some(({ cause }) => cause === 'not started');
    if (problem || isUnfinished || lost.length > Math.max(MOST_LOST * this.cases, 1)) return;
    this.among++;
    for (const { title, stage, way } of lost.filter((loss) => loss.way)) {
      const key = JSON.stringify([stage, title, way]);
      if (!this.ways.get(key)?.names.push(name)) this.ways.set(key, { title, stage, names: [name] });
    }
  }

  found(): Dispute[] {
    const { among } = this;
    return [...this.ways]
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
      .map(([, { names, ...about }]) => ({ ...about, names: names.toSorted(), among }))
      .filter(({ names }) => names.length >= FEWEST_PROGRAMS && 2 * names.length > among);
  }
}

/**
 * The disputed cases, and how to drop them.
 * @param fileOf The file of the case with a title, if it has one.
 */
export function doubtsText(
  disputes: readonly Dispute[],
  { path }: AssignmentFolder,
  fileOf: (title: string) => string | undefined,
): string | undefined {
  const [first] = disputes;
  if (!first) return undefined;
  const hasFiles = fileOf(first.title) !== undefined;
  return [
    `Most otherwise correct programs fail ${count(disputes.length, 'case')} in the same way. The spec may leave that open, or the model may be wrong.`,
    ...disputes.map(
      ({ title, stage, names, among }) =>
        `  ${names.length} of ${among}: ${fileOf(title) ?? `${stage}: ${title}`}`,
    ),
    hasFiles
      ? 'To drop a case, delete its .in and .out files, and mark again.'
      : `To drop such cases, copy one of those programs (${listSome(first.names)}) to ${join(path, 'model-2.c')}, and mark again.`,
  ].join('\n');
}
