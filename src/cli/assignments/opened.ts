import type { ExpectedRun } from '../../check/reference.ts';
import type { Observation } from '../../references/assignment/observation.ts';
import type { AssignmentReference } from '../../references/assignment/reference.ts';
import type { AssignmentFolder, Pair } from './folder.ts';
import type { Lessons } from './lessons.ts';

/** An assignment that is ready to be asked. */
export interface OpenAssignment {
  readonly folder: AssignmentFolder;
  /** It may lack its suite, which takes a while to learn. */
  readonly reference: AssignmentReference;
  /** Enough right runs to know the game's messages and glyphs by. */
  readonly examples: readonly ExpectedRun[];
  /** Only an assignment that has its model's source learns anything. */
  readonly lessons?: Lessons;
  /** The file of each case of the suite, by its title, if they are in files. */
  readonly files?: ReadonlyMap<string, string>;
  withSuite(): Promise<AssignmentReference>;
  /** What is right for some lines, whether or not they are fair. Throws an `InputError` if that cannot be known. */
  observe(given: Pick<Pair, 'lines'> & Partial<Pair>): Promise<Observation>;
}
