import type { Timeline } from '../timeline/timeline.ts';
import { branchOf, type Cursor, moveTo } from './edits.ts';
import { merge } from './merge.ts';
import type { Branch, Recording } from './recording.ts';

/** An edit of the past copies the log, so long games remember fewer. */
const UNDO_TURNS = 20_000_000;
const UNDO_DEPTH = 1000;

/** A recording at one point of the work on it. */
export interface Version {
  readonly cursor: Cursor;
  /** The recording as it was last read. */
  readonly source: Recording;
}

/** A recording being worked on: a cursor in it, and undo. It is immutable: each method gives another. */
export class Workspace {
  constructor(
    readonly present: Version,
    readonly past: readonly Version[] = [],
    readonly future: readonly Version[] = [],
  ) {}

  static of(recording: Recording): Workspace {
    return new Workspace({ cursor: { recording, branch: 0, turn: 0 }, source: recording });
  }

  get cursor(): Cursor {
    return this.present.cursor;
  }

  get recording(): Recording {
    return this.cursor.recording;
  }

  get branch(): Branch {
    return branchOf(this.cursor);
  }

  get timeline(): Timeline {
    return this.branch.timeline;
  }

  /** Whether the recording differs from its source. */
  get changed(): boolean {
    return this.recording !== this.present.source;
  }

  seek(turn: number, branch?: number): Workspace {
    return this.edit(moveTo(this.cursor, turn, branch));
  }

  /** Goes to a cursor. If its recording is a changed one, that can be undone. */
  edit(cursor: Cursor): Workspace {
    if (cursor.recording === this.recording) return this.amend(cursor);
    const depth = Math.min(UNDO_DEPTH, Math.ceil(UNDO_TURNS / (branchOf(cursor).timeline.length + 1)));
    return new Workspace({ cursor, source: this.present.source }, [...this.past, this.present].slice(-depth));
  }

  /** Changes the present version, with no step to undo. */
  amend(cursor: Cursor): Workspace {
    return new Workspace({ cursor, source: this.present.source }, this.past, this.future);
  }

  undo(): Workspace {
    const { past, present, future } = this;
    const last = past.at(-1);
    return last
      ? new Workspace(upToDate(last, present.source), past.slice(0, -1), [...future, present])
      : this;
  }

  redo(): Workspace {
    const { past, present, future } = this;
    const next = future.at(-1);
    return next
      ? new Workspace(upToDate(next, present.source), [...past, present], future.slice(0, -1))
      : this;
  }

  /** Takes in a newer reading of the source. Other versions take it in when they are returned to. */
  refresh(incoming: Recording): Workspace {
    return new Workspace(upToDate(this.present, incoming), this.past, this.future);
  }
}

function upToDate(version: Version, source: Recording): Version {
  return version.source === source
    ? version
    : { cursor: merge(version.cursor, version.source, source), source };
}
