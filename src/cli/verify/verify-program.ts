import { existsSync, readFileSync } from 'node:fs';
import { describeEnd, jobOf, type Program } from '../../check/run.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { printable } from '../../core/words.ts';
import type { Recording } from '../../events/recording/recording.ts';
import { meaningfulLines } from '../../events/verify/transcript.ts';
import { openProgram } from '../../programs/open.ts';
import type { Target } from '../../programs/target.ts';
import { referenceOf } from '../../references/specs.ts';
import type { GameFile } from '../files/find-games.ts';
import { loadFile, withOutputFile } from '../files/load-games.ts';
import { outputOf } from '../files/pairs.ts';
import { modeOf, readWholeText } from '../files/read-files.ts';
import { replaceFile } from '../files/write-files.ts';
import { holdAgainst, type Shortfall } from '../own-program/hold-against.ts';
import { tellAbout } from '../own-program/run-text.ts';
import { holdToPair, isPairOfNoGame } from './plain-pair.ts';
import { updateFromProgram } from './update-from-program.ts';
import { expectedOutput, type Outcome, type Verifier } from './verify-file.ts';

/**
 * Holds someone's program against what each file recorded, whatever our rules say.
 * @param isModel Whether it is an assignment's model, whose word is enough to write a `.out` file.
 */
export async function programVerifier(target: Target, updates: boolean, isModel: boolean): Promise<Verifier> {
  const program = await openProgram(target);
  tellAbout(program);
  const verify: Verifier['verify'] = async (file, game) => {
    if (await isPairOfNoGame(file.path, game)) return verifyPlainPair(program, file, updates && isModel);
    const outcome = await verifyProgram(program, file, game);
    return updates && typeof outcome !== 'string' ? updateFromProgram(program, file.path, game) : outcome;
  };
  return { verify, close: () => program.close() };
}

async function verifyPlainPair(program: Program, file: GameFile, writes: boolean): Promise<Outcome> {
  const isNew = writes && file.named && !existsSync(outputOf(file.path));
  const output = isNew ? undefined : expectedOutput(file);
  if (output === undefined && !isNew) return 'no output';
  const expected = output === undefined ? '' : await readWholeText(output);
  const { printed, shortfall } = await holdToPair(program, await readWholeText(file.path), expected);
  if (!writes || printed === undefined || !(shortfall || isNew)) return shortfall ?? 'passed';
  await replaceFile(outputOf(file.path), printed, modeOf(file.path));
  return 'updated';
}

async function verifyProgram(program: Program, file: GameFile, game?: FullGame): Promise<Outcome> {
  const loaded = await loadFile(file.path, { game });
  if (loaded.damage) throw loaded.damage;
  if (loaded.kind !== 'plain') return holdAll(program, loaded.recording, loaded.kind !== 'transcript');
  const output = expectedOutput(file);
  if (output === undefined) return 'no output';
  const { recording } = await withOutputFile(loaded, output);

  // The file goes in as it is, since it may hold commands that only this program knows.
  const [{ timeline }] = recording.branches;
  const [input, expected] = [file.path, output].map((path) => new TextDecoder().decode(readFileSync(path)));
  const { files } = (await referenceOf(timeline.game)).openingOf(timeline.setup);
  const run = await program.run(jobOf({ input: input!, files }, expected!.length));
  const { stdout, end } = run;
  const [theirs, wanted] = [stdout, expected!].map((text) => meaningfulLines(timeline.game, text).join('\n'));
  if (end === 'exited' && theirs === wanted) return 'passed';

  // Its commands alone place the difference at a turn, and show whether only a comment was in the way.
  const outcome = await holdAll(program, recording, false);
  if (outcome !== 'passed' || !theirs!.startsWith(wanted!)) return outcome;
  const more = theirs!.slice(wanted!.length).trim().split('\n', 5).join('\n');
  return {
    summary: `${end === 'exited' ? 'differs' : describeEnd(run).verb} after its last output`,
    details: () => printable(more),
  };
}

async function holdAll(
  program: Program,
  { branches }: Recording,
  exact: boolean,
): Promise<Shortfall | 'passed'> {
  for (const branch of branches) {
    const shortfall = await holdAgainst(program, branch, exact);
    if (shortfall) return shortfall;
  }
  return 'passed';
}
