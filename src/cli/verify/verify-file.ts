import { existsSync, statSync } from 'node:fs';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { outputChunks } from '../../events/formats/pair.ts';
import { accepting, type LineEdits } from '../../events/formats/rewrite.ts';
import type { StaleLine } from '../../events/loading/branch-builder.ts';
import { type Loaded, Loader } from '../../events/loading/loader.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import {
  describeMismatch,
  placeOfMismatch,
  PROGRAM_BESIDE_RULES,
  RECORDED_BESIDE_RULES,
} from '../../events/verify/mismatch-text.ts';
import { firstMismatch, type Mismatch } from '../../events/verify/mismatch.ts';
import { OutputMatcher } from '../../events/verify/output-matcher.ts';
import { forShell } from '../../programs/shell-words.ts';
import { tell } from '../../system/terminal.ts';
import { editLines } from '../files/edit-lines.ts';
import type { GameFile } from '../files/find-games.ts';
import { loadFile, withNoticesTold } from '../files/load-games.ts';
import { withLock } from '../files/lock.ts';
import { inputOf, isInput, outputOf } from '../files/pairs.ts';
import { displayName, modeOf, readBytes, readText, STDIN } from '../files/read-files.ts';
import { stoppably } from '../files/stoppable.ts';
import { replaceFile } from '../files/write-files.ts';
import type { Shortfall } from '../own-program/hold-against.ts';
import { hasStrangeOutput, isPairOfNoGame } from './plain-pair.ts';

/** A shorter `.out` file is taken for a damaged one of ours, and fails. */
const FEWEST_LINES_OF_A_GAME = 5;

export type Outcome = 'passed' | 'updated' | 'no output' | 'no rules' | Shortfall;

/** What is done with each file. */
export interface Verifier {
  verify(file: GameFile, game?: FullGame): Promise<Outcome>;
  close?(): void;
}

/** Holds a file against today's rules. */
export async function verifyFile(file: GameFile, game?: FullGame): Promise<Outcome> {
  if (await isAnotherGames(file, game)) return 'no rules';
  const failing = new Set<string>();
  // Only the first difference is shown, so a stale file needs no more memory than a fresh one.
  const onStale = ({ branch }: StaleLine): boolean => failing.size < failing.add(branch).size;
  return verifyLoaded(file, await loadFile(file.path, { game, onStale }));
}

/** The same, but where they differ, the file is made to agree. */
export async function updateFile(file: GameFile, game?: FullGame): Promise<Outcome> {
  if (await isAnotherGames(file, game)) return 'no rules';
  const { path, named } = file;
  return withFileToUpdate(path, async () => {
    const loaded = await loadUnlessStale(path, game);
    if (!loaded) return updateRecording(path, game);
    if (loaded.kind !== 'plain' || !isInput(path)) return verifyLoaded(file, loaded);
    const { timeline } = loaded.recording.branches[0];
    const playing = timeline.prepare();
    while (!(await stoppably(game, () => playing.next().done)));
    const isNew = named && !existsSync(outputOf(path));
    const outcome = isNew ? undefined : await verifyLoaded(file, loaded);
    if (typeof outcome === 'string') return outcome;
    await replaceFile(outputOf(path), outputChunks(timeline), modeOf(path));
    return 'updated';
  });
}

/** Our rules can neither judge such a pair nor rewrite it. */
async function isAnotherGames({ path }: GameFile, game: FullGame | undefined): Promise<boolean> {
  return !game && (await hasStrangeOutput(path, FEWEST_LINES_OF_A_GAME)) && isPairOfNoGame(path, game);
}

export function withFileToUpdate(path: string, update: () => Promise<Outcome>): Promise<Outcome> {
  if (path === STDIN) throw new InputError('--update needs a file to rewrite', undefined, displayName(path));
  return withLock(path, update);
}

export async function verifyLoaded(file: GameFile, { recording, kind, damage }: Loaded): Promise<Outcome> {
  if (damage) throw damage;
  if (recording.game.appearance) return 'no rules';
  if (kind === 'page')
    tell(`${displayName(file.path)}: a page keeps only the output that differed when it was made`);
  const output = kind === 'plain' ? expectedOutput(file) : undefined;
  if (kind === 'plain' && output === undefined) return 'no output';
  const mismatch =
    output === undefined ? firstMismatch(recording) : await matchFile(recording.branches[0].timeline, output);
  if (!mismatch) return 'passed';
  const layout = kind === 'recording' ? RECORDED_BESIDE_RULES : PROGRAM_BESIDE_RULES;
  return {
    summary: `differs at ${placeOfMismatch(mismatch)}`,
    details: (highlight) => describeMismatch(mismatch, { ...layout, highlight }),
  };
}

/** The `.out` file that a file of commands is tested by. Throws if it was named and has none. */
export function expectedOutput({ path, named }: GameFile): string | undefined {
  const output = outputOf(path);
  const input = inputOf(output);
  const belongsToAnother = path !== STDIN && existsSync(input) && statSync(input).ino !== statSync(path).ino;
  if (output !== path && existsSync(output) && !belongsToAnother) return output;
  if (!named) return undefined;
  const cause =
    belongsToAnother && existsSync(output)
      ? `${output} goes with ${input}`
      : 'there is no .out file beside it';
  throw new InputError(`this is not a recording, and ${cause}`, undefined, displayName(path));
}

async function matchFile(timeline: Timeline, path: string): Promise<Mismatch | undefined> {
  const matcher = new OutputMatcher(timeline);
  for await (const text of readText(path)) matcher.push(text);
  return matcher.end();
}

async function loadUnlessStale(path: string, game?: FullGame): Promise<Loaded | undefined> {
  let isStale = false;
  const loader = new Loader(path, { game, onStale: () => (isStale = true) });
  for await (const chunk of readBytes(path))
    if (!(await stoppably(game, () => loader.push(chunk))) || isStale) break;
  const loaded = await stoppably(game, () => loader.end());
  if (isStale && loaded.recording.byProgram) {
    const advice = `so it is updated only from that: caverun verify --update ${forShell([path])} -- PROGRAM`;
    throw new InputError(`its output is a program's own, ${advice}`, undefined, path);
  }
  return isStale ? undefined : withNoticesTold(path, loaded);
}

/** Rewrites each stale line as soon as it is read, so nothing of it is kept. */
async function updateRecording(path: string, game?: FullGame): Promise<'updated'> {
  const edits: LineEdits = new Map();
  const onStale = ({ line, output }: StaleLine): boolean => {
    edits.set(line, accepting(output));
    return false;
  };
  const loader = new Loader(path, { game, onStale });
  async function* checked(): AsyncGenerator<Uint8Array> {
    for await (const chunk of readBytes(path)) {
      if (!(await stoppably(game, () => loader.push(chunk)))) break;
      yield chunk;
    }
    const { damage } = withNoticesTold(path, loader.end());
    if (damage) throw damage;
  }
  await replaceFile(path, editLines(checked(), edits, path));
  return 'updated';
}
