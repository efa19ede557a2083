import { existsSync } from 'node:fs';
import { type Loaded } from '../../events/loading/loader.ts';
import { linesIn, withOutputs } from '../../events/recording/program-games.ts';
import { type Branch, mapBranches } from '../../events/recording/recording.ts';
import { sameOutput } from '../../events/stream/output.ts';
import { isInput, outputOf } from '../files/pairs.ts';
import { displayName, readWholeText } from '../files/read-files.ts';
import type { OpenAssignment } from './opened.ts';

/** A file's game as the assignment says it should go. What a recording has that is different is kept beside that. */
export async function withRightOutput(
  assignment: OpenAssignment,
  loaded: Loaded,
  path: string,
): Promise<Loaded> {
  const { recording, kind } = loaded;
  const hasModel = assignment.folder.model !== undefined;
  if (kind !== 'plain' && !hasModel) return loaded;
  const output =
    !hasModel && isInput(path) && existsSync(outputOf(path))
      ? await readWholeText(outputOf(path))
      : undefined;

  const branches: Branch[] = [];
  for (const branch of recording.branches) {
    const { outputs } = await assignment.observe({
      lines: linesIn(branch.timeline),
      output,
      path: displayName(path),
    });
    const timeline = withOutputs(branch.timeline, outputs);
    const [right, recorded] = [[...timeline.turns()], kind === 'plain' ? [] : [...branch.timeline.turns()]];
    const others = recorded
      .map(({ number, output: own }) => [number, branch.disagreements.get(number) ?? own] as const)
      .filter(([number, own]) => !sameOutput(own, right[number]!.output));
    branches.push({ ...branch, timeline, disagreements: new Map(others) });
  }
  return { ...loaded, recording: mapBranches(recording, (_, index) => branches[index]!) };
}
