import type { Run } from '../../check/run.ts';
import { locate } from '../../core/input-error.ts';
import { printable } from '../../core/words.ts';
import type { OpenProgram } from '../../programs/open.ts';
import { printAside, tell } from '../../system/terminal.ts';

const ENDS = {
  exited: '',
  crashed: 'It crashed.',
  'timed out': 'It was still running when its time was up.',
  'printed too much': 'It kept printing, and was stopped.',
};

/** What went wrong with a run, apart from its output. It is empty if nothing did. */
export function describeEnd({ end, fault }: Pick<Run, 'end' | 'fault'>): string {
  const sentence = locate(fault?.sentence ?? ENDS[end], fault?.source?.line, fault?.source?.file);
  return printable(fault?.code ? `${sentence}\n    ${fault.code}` : sentence);
}

/** Passes on the compiler's warnings, and says what could not be checked. */
export function tellAbout({ warnings, notes }: OpenProgram): void {
  printAside(printable(warnings));
  for (const note of notes) tell(note);
}
