import * as v from 'valibot';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { sharedTurns } from '../recording/compare.ts';
import { Disagreements } from '../recording/disagreements.ts';
import { type Branch, MAIN, newBranch, type Recording } from '../recording/recording.ts';
import { Timeline } from '../timeline/timeline.ts';
import { checkSize } from './limits.ts';
import { eventUnpacker, packEvents } from './packed-events.ts';
import {
  checkVersion,
  gameNamed,
  outputEntries,
  restoreOutput,
  storeOutput,
  titleEntries,
  TurnNumber,
  validate,
  VERSION,
} from './schema.ts';

// Links, browser saves and exported pages hold a packed recording. It leaves out all the output that today's
// rules print again, which takes a turn from about 125 bytes down to 3.

const ViewpointSchema = v.object({
  branch: v.optional(TurnNumber),
  turn: v.optional(TurnNumber),
  overlays: v.optional(v.array(v.string())),
  tile: v.optional(TurnNumber),
  /** Show the whole truth, not what the player saw. */
  truth: v.optional(v.boolean()),
});

const PackedBranch = v.object({
  name: v.string(),
  /** How many commands it shares with the first branch. */
  after: TurnNumber,
  /** The names of the rest, a line each. */
  commands: v.string(),
  /** For a program's game: what it printed for each of those, where that is known. */
  printed: v.optional(v.array(v.nullable(v.string()))),
  skipped: v.array(TurnNumber),
  bookmarks: v.array(v.object({ turn: TurnNumber, note: v.string() })),
  disagreements: v.array(v.object({ turn: TurnNumber, ...outputEntries })),
});

const PackedSchema = v.object({
  version: v.number(),
  ...titleEntries,
  branches: v.tupleWithRest([PackedBranch], PackedBranch),
  viewpoint: v.optional(ViewpointSchema, {}),
});

/** Where someone was looking. The debugger chooses for anything left out. */
export type Viewpoint = v.InferOutput<typeof ViewpointSchema>;

export type Packed = v.InferInput<typeof PackedSchema>;

export interface Unpacked {
  readonly recording: Recording;
  readonly viewpoint: Viewpoint;
}

export function pack(recording: Recording, viewpoint: Viewpoint = {}): Packed {
  return JSON.parse([...packedJson(recording, viewpoint)].join('')) as Packed;
}

/** The JSON of a packed recording and any further fields, a piece at a time, as it may be as long as a file. */
export function* packedJson(recording: Recording, viewpoint: Viewpoint = {}, more = {}): Generator<string> {
  const { game, title, notes, byProgram, branches } = recording;
  const [main] = branches;
  const { setup } = main.timeline;
  yield opening({
    version: VERSION,
    game: game.id,
    appearance: game.appearance,
    title,
    notes,
    byProgram,
    setup,
    viewpoint,
    ...more,
    branches: [],
  });
  for (const branch of branches) {
    if (branch !== main) yield ',';
    yield* branchJson(branch, branch === main ? 0 : sharedTurns(main, branch));
  }
  yield ']}';
}

/** Throws an `InputError` for anything that `pack` did not make. */
export function unpack(data: unknown, given?: FullGame): Unpacked {
  checkVersion(data);
  const { title, notes, byProgram, setup, branches, viewpoint, ...packed } = validate(PackedSchema, data);
  const game = gameNamed(packed, given);
  const unpackEvents = eventUnpacker(game);
  let commands = 0;

  const unpackBranch = (branch: (typeof branches)[number], trunk: Branch): Branch => {
    if (branch.after > trunk.timeline.length)
      throw new InputError('a branch leaves the main line after its end');
    const skipped = branch.skipped.map((turn) => turn - branch.after - 1);
    const events = unpackEvents({ ...branch, skipped });
    checkSize((commands += events.length), branches.length);
    const timeline = trunk.timeline.until(branch.after).append(events);
    if ([...branch.bookmarks, ...branch.disagreements].some(({ turn }) => turn > timeline.length)) {
      throw new InputError('a bookmark or a recorded output is past the end of its branch');
    }
    const own = Disagreements.of(branch.disagreements.map((each) => [each.turn, restoreOutput(game, each)]));
    const disagreements = own
      .between(0, 0)
      .followedBy(Disagreements.of(trunk.disagreements).between(1, branch.after))
      .followedBy(own.between(branch.after + 1, Infinity))
      .asMap();
    return { name: branch.name, timeline, bookmarks: branch.bookmarks, disagreements };
  };

  const [first, ...others] = branches;
  const main = unpackBranch(first, newBranch(MAIN, Timeline.of(game, [], setup)));
  const rest = others.map((branch) => unpackBranch(branch, main));
  return { recording: { game, title, notes, byProgram, branches: [main, ...rest] }, viewpoint };
}

function* branchJson(branch: Branch, after: number): Generator<string> {
  const { commands, printed, ...rest } = packEvents(branch.timeline, after);
  const skipped = rest.skipped.map((index) => after + index + 1);
  const { name, bookmarks } = branch;
  yield opening({ name, after, commands, printed, skipped, bookmarks, disagreements: [] });
  // Those of the turns that it shares are the first branch's.
  const all = Disagreements.of(branch.disagreements);
  let comma = '';
  for (const [turn, output] of all.between(0, 0).followedBy(all.between(after + 1, Infinity))) {
    yield comma + JSON.stringify({ turn, ...storeOutput(output) });
    comma = ',';
  }
  yield ']}';
}

/** The JSON of an object whose last field is an empty list, with that list left open. */
function opening(data: object): string {
  return JSON.stringify(data).slice(0, -']}'.length);
}
