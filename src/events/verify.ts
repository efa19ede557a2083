import { InputError } from '../core/input-error.ts';
import { load } from './loader.ts';
import { firstMismatch, type Mismatch } from './mismatch.ts';
import { OutputMatcher } from './output-matcher.ts';

/** Checks the text of a recording or transcript against today's rules. Throws an `InputError` if it cannot be read whole. */
export function verifyRecording(text: string, file?: string): Mismatch | undefined {
  const { recording, kind, damage } = load(text, file);
  if (damage) throw damage;
  if (kind === 'plain')
    throw new InputError('this is not a recording, so it holds no output to check', undefined, file);
  return firstMismatch(recording);
}

/** Checks the texts of an `.in` file and its `.out` file against today's rules. */
export function verifyPair(input: string, output: string, file?: string): Mismatch | undefined {
  const matcher = new OutputMatcher(load(input, file).recording.branches[0].timeline);
  matcher.push(output.replace(/^\uFEFF/, ''));
  return matcher.end();
}
