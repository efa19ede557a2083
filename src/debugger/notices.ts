import { InputError } from '../core/input-error.ts';
import { capitalise } from '../core/words.ts';

export interface Notice {
  readonly text: string;
  /** A warning stays until it is dismissed. */
  readonly isWarning?: boolean;
  readonly action?: { readonly label: string; run(): void };
}

const SHOWN_MILLISECONDS = 7000;
const MOST_NOTICES = 3;

/** Messages to the user, newest last. */
export class Notices {
  all: readonly Notice[] = [];

  constructor(private readonly onChange: () => void) {}

  add(notice: Notice): void {
    const kept = this.all.filter(({ text, isWarning }) => isWarning && text !== notice.text);
    this.all = [...kept, notice].slice(-MOST_NOTICES);
    if (!notice.isWarning) setTimeout(() => this.dismiss(notice), SHOWN_MILLISECONDS);
    this.onChange();
  }

  dismiss(notice: Notice): void {
    this.all = this.all.filter((each) => each !== notice);
    this.onChange();
  }

  /** Shows an error that is meant for the user, and throws any other. */
  report(error: unknown, isWarning = false): void {
    if (!(error instanceof InputError)) throw error;
    this.add({ text: error.file ? error.message : capitalise(error.message), isWarning });
  }

  /** Runs an action that the user's input may make fail, and says whether it worked. */
  attempt(action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }
}
