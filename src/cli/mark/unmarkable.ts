/** Why a submission was not run. It gets no mark, and someone must look at it. */
export class Unmarkable extends Error {
  readonly mark: 0 | null = null;

  /** @param details What the compiler said. */
  constructor(
    reason: string,
    readonly details = '',
  ) {
    super(reason);
  }
}

/** It is empty or does not compile. Nothing else gets 0 without being run. */
export class Worthless extends Unmarkable {
  override readonly mark = 0;
}
