import type { Draft } from '../../check/case.ts';
import { InputError } from '../../core/input-error.ts';
import { readPairs } from './folder.ts';
import type { OpenAssignment } from './opened.ts';
import { requireOutput } from './require-output.ts';

/** Takes someone's own `.in` files as fair cases of an assignment. The title of each is its path. */
export async function adoptCases(assignment: OpenAssignment, paths: readonly string[]): Promise<Draft[]> {
  const { reference } = assignment;
  const drafts: Draft[] = [];
  for (const pair of await readPairs(paths)) {
    const observation = await assignment.observe(pair);
    requireOutput(pair, observation.outputs.join(''));
    const stage = reference.stages.find((each) => each === pair.stage);
    drafts.push({ ...reference.adopt(observation, stage), title: pair.path });
  }
  if (paths.length > 0 && drafts.length === 0)
    throw new InputError(`found no .in files in ${paths.join(', ')}`);
  return drafts;
}
