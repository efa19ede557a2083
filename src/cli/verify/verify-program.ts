import { readFileSync } from 'node:fs';
import type { Program } from '../../check/run.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { printable } from '../../core/words.ts';
import type { Recording } from '../../events/recording/recording.ts';
import { meaningfulLines } from '../../events/verify/transcript.ts';
import { openProgram } from '../../programs/open.ts';
import type { Target } from '../../programs/target.ts';
import type { GameFile } from '../files/find-games.ts';
import { loadFile, withOutputFile } from '../files/load-games.ts';
import { holdAgainst, type Shortfall } from '../own-program/hold-against.ts';
import { openingOf } from '../own-program/opening.ts';
import { tellAbout } from '../own-program/run-text.ts';
import { expectedOutput, type Outcome, type Verifier } from './verify-file.ts';

const MILLISECONDS = 3000;
const SPARE_BYTES = 2 ** 16;

/** Holds someone's program against what each file recorded, whatever our rules say. */
export async function programVerifier(target: Target): Promise<Verifier> {
  const program = await openProgram(target);
  tellAbout(program);
  return { verify: (file, game) => verifyProgram(program.run, file, game), close: () => program.close() };
}

async function verifyProgram(run: Program, file: GameFile, game?: FullGame): Promise<Outcome> {
  const loaded = await loadFile(file.path, { game });
  if (loaded.damage) throw loaded.damage;
  if (loaded.kind !== 'plain') return holdAll(run, loaded.recording, loaded.kind !== 'transcript');
  const output = expectedOutput(file);
  if (output === undefined) return 'no output';
  const { recording } = await withOutputFile(loaded, output);

  // The file goes in as it is, since it may hold commands that only this program knows.
  const [{ timeline }] = recording.branches;
  const [input, expected] = [file.path, output].map((path) => new TextDecoder().decode(readFileSync(path)));
  const limits = {
    milliseconds: MILLISECONDS + timeline.length,
    outputBytes: 4 * expected!.length + SPARE_BYTES,
  };
  const { stdout, end } = await run(input!, limits, (await openingOf(timeline)).files);
  const [theirs, wanted] = [stdout, expected!].map((text) => meaningfulLines(timeline.game, text).join('\n'));
  if (end === 'exited' && theirs === wanted) return 'passed';

  // Its commands alone place the difference at a turn, and show whether only a comment was in the way.
  const outcome = await holdAll(run, recording, false);
  if (outcome !== 'passed' || !theirs!.startsWith(wanted!)) return outcome;
  const more = theirs!.slice(wanted!.length).trim().split('\n', 5).join('\n');
  return {
    summary: `${end === 'exited' ? 'differs' : end} after its last output`,
    details: () => printable(more),
  };
}

async function holdAll(run: Program, { branches }: Recording, exact: boolean): Promise<Shortfall | 'passed'> {
  for (const branch of branches) {
    const shortfall = await holdAgainst(run, branch, exact);
    if (shortfall) return shortfall;
  }
  return 'passed';
}
