import { describeEnd, type Run } from '../../check/run.ts';
import { locate } from '../../core/input-error.ts';
import { printable } from '../../core/words.ts';
import type { OpenProgram } from '../../programs/open.ts';
import { printAside, tell } from '../../system/terminal.ts';

/** What went wrong with a run that ended badly, and where. */
export function badEndText(run: Pick<Run, 'end' | 'fault'>): string {
  const { source, code } = run.fault ?? {};
  const sentence = locate(describeEnd(run).sentence, source?.line, source?.file);
  return printable(code ? `${sentence}\n    ${code}` : sentence);
}

/** Passes on the compiler's warnings, and says what could not be checked. */
export function tellAbout({ warnings, notes }: OpenProgram): void {
  printAside(printable(warnings));
  for (const note of notes) tell(note);
}
