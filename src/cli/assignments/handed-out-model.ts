import type { Program } from '../../check/run.ts';
import type { BoardLayout } from '../../core/program/board-layout.ts';
import type { Model } from '../../references/assignment/assignment.ts';
import type { TurnGuesser } from '../../references/assignment/guess-turns.ts';
import { Observation } from '../../references/assignment/observation.ts';
import { jobFor } from './compiled-model.ts';

/** A model that someone else compiled. Its turns show only in a conversation. */
export class HandedOutModel implements Model {
  constructor(
    private readonly program: Program,
    private readonly guesser: TurnGuesser,
    private readonly layouts: readonly BoardLayout[],
  ) {}

  async observe(lines: readonly string[]): Promise<Observation | undefined> {
    const job = jobFor(lines);
    const [whole, talk] = await Promise.all([this.program.run(job), this.program.runLineByLine?.(job, -1)]);
    if (whole.end !== 'exited') return undefined;
    if (talk?.stdout !== whole.stdout) return this.guesser.guess(lines, whole.stdout);
    // A conversation ends with the end of input, even if the program had gone by then.
    const hasExited = talk.turns!.length < lines.length + 2;
    return new Observation(lines, { turns: talk.turns!.slice(0, hasExited ? -1 : undefined) }, this.layouts);
  }

  /** It has run twice, and ended well. */
  async vet({ isGuess }: Observation): Promise<boolean> {
    return !isGuess;
  }
}
