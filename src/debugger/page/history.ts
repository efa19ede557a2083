import type { FullGame } from '../../core/game/full-game.ts';
import { eventUnpacker, type PackedEvents, packEvents } from '../../events/formats/packed-events.ts';
import { gameNamed } from '../../events/formats/schema.ts';
import { commonTurns } from '../../events/recording/edits.ts';
import type { Bookmark, Branch, Recording } from '../../events/recording/recording.ts';
import { type Version, Workspace } from '../../events/recording/workspace.ts';
import type { Output } from '../../events/stream/output.ts';
import { Timeline } from '../../events/timeline/timeline.ts';

/** A workspace as JSON, undo and all. Its versions share most of what they hold, so each part is there once. */
export interface PackedWorkspace {
  readonly game: string;
  readonly appearance?: FullGame['appearance'];
  /** Each is the first `after` commands of the one before it, and then its own. */
  readonly timelines: ({ setup: string; after: number } & PackedEvents)[];
  readonly disagreements: [number, Output][][];
  readonly branches: {
    name: string;
    bookmarks: readonly Bookmark[];
    timeline: number;
    disagreements: number;
  }[];
  readonly recordings: (Omit<Recording, 'game' | 'branches'> & { branches: number[] })[];
  /** The past, the present and the future. */
  readonly versions: { recording: number; source: number; branch: number; turn: number }[][];
}

export function packWorkspace({ past, present, future, recording: { game } }: Workspace): PackedWorkspace {
  const timelines = new Table((timeline: Timeline, previous) => {
    const after = previous ? Math.max(commonTurns(previous, timeline), 0) : 0;
    return { setup: timeline.setup, after, ...packEvents(timeline, after) };
  });
  const disagreements = new Table((map: Branch['disagreements']) => [...map]);
  const branches = new Table(({ name, bookmarks, ...branch }: Branch) => ({
    name,
    bookmarks,
    timeline: timelines.indexOf(branch.timeline),
    disagreements: disagreements.indexOf(branch.disagreements),
  }));
  const recordings = new Table(({ title, notes, byProgram, ...recording }: Recording) => ({
    title,
    notes,
    byProgram,
    branches: recording.branches.map((each) => branches.indexOf(each)),
  }));
  const versions = [past, [present], future].map((list) =>
    list.map(({ cursor, source }) => ({
      ...cursor,
      source: recordings.indexOf(source),
      recording: recordings.indexOf(cursor.recording),
    })),
  );
  return {
    game: game.id,
    appearance: game.appearance,
    timelines: timelines.rows,
    disagreements: disagreements.rows,
    branches: branches.rows,
    recordings: recordings.rows,
    versions,
  };
}

export function unpackWorkspace(packed: PackedWorkspace, given?: FullGame): Workspace {
  const game = gameNamed(packed, given);
  const unpackEvents = eventUnpacker(game);
  const timelines: Timeline[] = [];
  for (const { setup, after, ...own } of packed.timelines) {
    const events = unpackEvents(own);
    timelines.push(
      after > 0 ? timelines.at(-1)!.until(after).append(events) : Timeline.of(game, events, setup),
    );
  }
  const maps = packed.disagreements.map((entries) => new Map(entries));
  const branches = packed.branches.map((each) => ({
    ...each,
    timeline: timelines[each.timeline]!,
    disagreements: maps[each.disagreements]!,
  }));
  const recordings = packed.recordings.map((each) => ({
    ...each,
    game,
    branches: each.branches.map((index) => branches[index]!) as unknown as Recording['branches'],
  }));
  const [past, present, future] = packed.versions.map((list) =>
    list.map(({ recording, source, branch, turn }): Version => ({
      cursor: { recording: recordings[recording]!, branch, turn },
      source: recordings[source]!,
    })),
  );
  return new Workspace(present![0]!, past, future);
}

/** Packs each distinct item once, and numbers them. */
class Table<Item, Row> {
  readonly rows: Row[] = [];
  private readonly indexes = new Map<Item, number>();
  private last: Item | undefined;

  constructor(private readonly pack: (item: Item, previous: Item | undefined) => Row) {}

  indexOf(item: Item): number {
    if (!this.indexes.has(item)) {
      this.indexes.set(item, this.rows.push(this.pack(item, this.last)) - 1);
      this.last = item;
    }
    return this.indexes.get(item)!;
  }
}
