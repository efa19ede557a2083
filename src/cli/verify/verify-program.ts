import { readFileSync } from 'node:fs';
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
import { holdAgainst, type Shortfall } from '../own-program/hold-against.ts';
import { tellAbout } from '../own-program/run-text.ts';
import { updateFromProgram } from './update-from-program.ts';
import { expectedOutput, type Outcome, type Verifier } from './verify-file.ts';

/** Holds someone's program against what each file recorded, whatever our rules say. */
export async function programVerifier(target: Target, updates: boolean): Promise<Verifier> {
  const program = await openProgram(target);
  tellAbout(program);
  const verify: Verifier['verify'] = async (file, game) => {
    const outcome = await verifyProgram(program, file, game);
    return updates && typeof outcome !== 'string' ? updateFromProgram(program, file.path, game) : outcome;
  };
  return { verify, close: () => program.close() };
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
