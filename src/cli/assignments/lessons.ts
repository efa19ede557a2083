import type { Place } from '../../check/run.ts';
import { count } from '../../core/words.ts';

/** A reason for leaving cases out, and the shortest input that has shown it. */
export interface LeftOut {
  /** `model` for a fault of the model's own, and `veto` where a further solution does something else. */
  readonly kind: 'model' | 'veto';
  /** It is the same each time that this reason arises. */
  readonly key: string;
  readonly sentence: string;
  readonly lines: readonly string[];
}

/** What learning an assignment found out about it, for its lecturer. */
export class Lessons {
  /** The lines of the model that no case of the suite reaches. Missing if that could not be worked out. */
  unreached: readonly Place[] | undefined;
  /** The start of a call in the model that keeps any case from being generated. */
  readsAhead: string | undefined;
  private readonly reasons = new Map<string, LeftOut>();

  get leftOut(): LeftOut[] {
    return [...this.reasons.values()].sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }));
  }

  leaveOut(reason: LeftOut): void {
    const [own, known] = [reason, this.reasons.get(reason.key)].map((each) => each?.lines.join('\n'));
    const isShorter = known === undefined || (own!.length - known.length || own!.localeCompare(known)) < 0;
    if (isShorter) this.reasons.set(reason.key, reason);
  }

  /** What is wrong with the model, if anything is. */
  faultsText(): string | undefined {
    if (this.readsAhead)
      return `Only the examples are cases, as the model reads into the next line before it answers. Take the white space off the end of each format such as this: ${this.readsAhead}`;
    return this.paragraph(
      'model',
      'Cases are left out where the model breaks down. Each is a bug in it, or input that the spec rules out:',
    );
  }

  paragraphs(): string[] {
    const { unreached } = this;
    const places = unreached?.map(({ source, code }) => `  ${source.file}:${source.line}:  ${code}`) ?? [];
    const reach = !unreached
      ? 'Install objdump (binutils) to be told which lines of the model no case reaches.'
      : places.length === 0
        ? 'The cases reach every line of the model.'
        : [
            `No case reaches ${count(places.length, 'place')} in the model. An example that does would add cases for it:`,
            ...places,
          ].join('\n');
    return [
      this.faultsText() ?? [],
      this.paragraph('veto', 'Cases are left out where the solutions disagree:') ?? [],
      reach,
    ].flat();
  }

  private paragraph(kind: LeftOut['kind'], heading: string): string | undefined {
    const reasons = this.leftOut.filter((reason) => reason.kind === kind);
    const lines = reasons.map(
      ({ sentence, lines: input }) => `  ${sentence}\n    Input: ${input.join(' ⏎ ')}`,
    );
    return reasons.length > 0 ? [heading, ...lines].join('\n') : undefined;
  }
}
