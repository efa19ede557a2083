import * as v from 'valibot';
import { programGame } from '../../core/program/game.ts';
import { sharedTurns } from '../recording/compare.ts';
import { asRecorded, type Branch, MAIN, type Recording, resumePoint } from '../recording/recording.ts';
import type { Output } from '../stream/output.ts';
import type { Answer } from '../stream/stream.ts';
import { outputEntries, storeOutput, titleEntries, TurnNumber, VERSION } from './schema.ts';

// The lines of a recording file, and how they are written. `loader.ts` reads them.

export const FORMAT = 'caverun-recording';

const on = v.optional(v.string(), MAIN);

export const HeaderLine = v.object({ ...titleEntries, ...outputEntries });
export const TurnLine = v.object({ do: v.string(), on, skip: v.optional(v.boolean()), ...outputEntries });
export type TurnLine = v.InferOutput<typeof TurnLine>;
export const BranchLine = v.object({ branch: v.string(), after: TurnNumber });
export const BookmarkLine = v.object({ bookmark: v.string(), on, turn: TurnNumber });

/** The whole file, a line at a time, each with its newline. */
export function* recordingLines(recording: Recording): Generator<string> {
  const [main, ...others] = recording.branches;
  yield headerLine(recording);
  yield* branchLines(main, 0, undefined);
  // A branch is never stored as leaving after a quit, which resuming drops.
  const latestFork = others.length > 0 ? resumePoint(main.timeline) : 0;
  for (const branch of others) {
    const after = Math.min(sharedTurns(main, branch), latestFork);
    yield line({ branch: branch.name, after });
    yield* branchLines(branch, after, branch.name);
  }
}

export function recordingText(recording: Recording): string {
  return [...recordingLines(recording)].join('');
}

export function turnLine({ event, output }: Answer, branch?: string): string {
  const on = branch === undefined ? '' : `,"on":${JSON.stringify(branch)}`;
  return `{"do":${jsonOf(event!.name)}${on}${event!.skipped ? ',"skip":true' : ''}${outputMembers(output)}}\n`;
}

/** The members of `storeOutput` as JSON, each after a comma. It is several times as quick as making the object. */
export function outputMembers({ before, board, after }: Output): string {
  const saw = board === undefined ? '' : `,"saw":${jsonOf(board)}`;
  return (before && `,"said":${jsonOf(before)}`) + saw + (after && `,"later":${jsonOf(after)}`);
}

function jsonOf(text: string): string {
  return /[^ !#-[\]-~]/.test(text) ? JSON.stringify(text) : `"${text}"`;
}

function headerLine({ game, title, notes, byProgram, branches: [main] }: Recording): string {
  const { output } = asRecorded(main, main.timeline.turnAt(0));
  return line({
    format: FORMAT,
    version: VERSION,
    game: game.id,
    appearance: game === programGame() ? undefined : game.appearance,
    title,
    notes: notes || undefined,
    byProgram,
    setup: (!game.appearance && main.timeline.setup) || undefined,
    ...storeOutput(output),
  });
}

function* branchLines(branch: Branch, after: number, name: string | undefined): Generator<string> {
  for (const answers of branch.timeline.answers(after + 1))
    for (const answer of answers) yield turnLine(asRecorded(branch, answer), name);
  for (const { turn, note } of branch.bookmarks) yield line({ bookmark: note, on: name, turn });
}

function line(data: object): string {
  return `${JSON.stringify(data)}\n`;
}
