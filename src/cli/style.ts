import { isatty } from 'node:tty';
import pc from 'picocolors';
import { printAside } from '../system/terminal.ts';

/** Colours for standard output. They do nothing unless it is a terminal and `NO_COLOR` is unset. */
export const colours = pc.createColors(
  isatty(1) && !process.env['NO_COLOR'] && process.env['TERM'] !== 'dumb',
);

const BAR_WIDTH = 30;
const REDRAW_MILLISECONDS = 100;
const CLEAR_LINE = '\r\u001B[K';

/** A progress bar on standard error, if that is a terminal. */
export class Progress {
  private readonly visible = isatty(2) && process.env['TERM'] !== 'dumb';
  private drawnAt = Date.now();

  show(label: string, done: number, total: number): void {
    if (!this.visible || Date.now() - this.drawnAt < REDRAW_MILLISECONDS) return;
    this.drawnAt = Date.now();
    const bar = '#'.repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '-');
    printAside(`${CLEAR_LINE}[${bar}] ${done}/${total} ${label}`);
  }

  /** Clears the bar if standard output is about to write over it. */
  makeRoom(): void {
    if (isatty(1)) this.clear();
  }

  clear(): void {
    if (this.visible) printAside(CLEAR_LINE);
  }
}

export function indent(text: string, by = '  '): string {
  return text.replace(/^(?=.)/gm, by);
}
