import { InputError } from '../../core/input-error.ts';
import { firstDifferentLine } from '../../events/verify/different-line.ts';
import { outputOf } from '../files/pairs.ts';
import type { Pair } from './folder.ts';

/** Throws unless the model printed what a pair says. One of the two is wrong, and only the lecturer knows which. */
export function requireOutput({ path, output }: Pair, printed: string): void {
  const difference = output === undefined ? undefined : firstDifferentLine(output, printed);
  if (!difference) return;
  const { line, expected, actual } = difference;
  throw new InputError(
    `this has ${expected}, but the model prints ${actual}. Correct whichever is wrong`,
    line,
    outputOf(path),
  );
}
