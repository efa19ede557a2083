import { InputError } from '../core/input-error.ts';
import { quote } from '../core/words.ts';
import type { Reference } from './reference.ts';

export const majorOf = (stage: string): string => stage.split('.')[0]!;

export const majorsOf = ({ stages }: Reference): string[] => [...new Set(stages.map(majorOf))];

/** The stages as far as the one that the program claims to have finished. */
export function stagesAsked({ stages, claimed }: Reference): readonly string[] {
  return claimed === undefined ? stages : stages.slice(0, stages.indexOf(claimed) + 1);
}

/** Reads `3.2`, `03_02`, or `3` for the last stage of 3. */
export function parseStage({ stages, name }: Reference, text: string): string {
  const plain = text.replace('_', '.').replace(/\b0+(?=\d)/g, '');
  const stage = stages.findLast((each) => each === text || each === plain || majorOf(each) === plain);
  if (stage) return stage;
  const choices = stages.length > 1 ? `Expected one of ${stages.join(' ')}` : 'It has no stages';
  throw new InputError(`${quote(text)} is no stage of ${name}. ${choices}`);
}
