/** Lines of input for a program. The lines that end it, such as a quit, are the reference's to add. */
export interface Case {
  /** The level that the game starts from, if it has levels. */
  readonly setup?: string | undefined;
  readonly lines: readonly string[];
  /** The stage that a program must have finished to play it. */
  readonly stage: string;
  readonly title?: string | undefined;
  /** The turns that it is there to test, and on which its marks rest. Without this, it tests them all. */
  readonly tested?: readonly number[] | undefined;
}

/** A case that may not be fair, and whose stage is not known yet. */
export type Draft = Omit<Case, 'stage'>;

/** The same for drafts that have the same input. */
export function inputKey({ setup = '', lines }: Draft): string {
  return [setup, ...lines].join('\n');
}
