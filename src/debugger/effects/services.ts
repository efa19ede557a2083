import type { Observable } from 'rxjs';
import type { FullGame } from '../../core/game/full-game.ts';
import type { Solution } from '../../core/search/solution.ts';
import type { Packed } from '../../events/formats/packed.ts';
import type { FileStatus, ModelAnswer, ProgramAnswer } from '../../events/formats/page.ts';
import type { Answer, Question } from '../../events/formats/questions.ts';
import type { MovesLeft } from '../../events/timeline/moves-left.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import type { SaveSummary, Slot, State } from '../state/state.ts';

/** All that effects need from a browser. Tests give their own. */
export interface Services {
  /** The outside game that files are taken to be. Nothing that is opened can bring code of its own. */
  game?: FullGame;
  readonly solver: Solver;
  prefersStillness(): boolean;
  /** The board of each state as one picture. Gives its progress, and then the picture. */
  picture(format: 'svg' | 'png' | 'gif', frames: readonly (() => State)[]): Observable<number | Blob>;
  download(name: string, content: Blob): void;
  /** What the debugger's own page has, and an element in another page lacks. */
  page?: Page;
}

export interface Page {
  /** As it came, for export. */
  readonly html: string;
  /** What a link begins with. */
  readonly address: string;
  readonly saves: Saves;
  /** Fires when the page may be about to close. */
  readonly leaving: Observable<unknown>;
  readonly server?: Server;
}

/** Searches away from the page's thread. Unsubscribing stops a search. */
export interface Solver {
  /** From the last turn. */
  solve(timeline: Timeline): Observable<Solution>;
  movesLeft(timeline: Timeline): Observable<MovesLeft>;
  /** The board of a new Traffic puzzle. */
  puzzle(moves: number): Observable<string>;
}

export interface Saves {
  list(): Promise<SaveSummary[]>;
  get(id: string): Promise<{ slot: Slot; packed: unknown }>;
  /** Writes to a slot only if it is still as it was read, and otherwise to a new one. */
  put(slot: Slot | undefined, packed: Packed, turns: number): Promise<Slot>;
  rename(id: string, title: string): Promise<void>;
  forget(id: string): Promise<void>;
}

/** Bytes on their way in. */
export interface Incoming {
  readonly name: string;
  readonly size: number;
  readonly stream: ReadableStream<Uint8Array>;
}

/** `caverun debug`. Once it has stopped, its methods throw `ServerGone`. */
export interface Server {
  readFile(from: number): Promise<Incoming & { status: FileStatus }>;
  run(timeline: Timeline): Observable<ProgramAnswer>;
  askModel(timeline: Timeline): Observable<ModelAnswer>;
  ask(run: number, question: Question): Observable<Answer>;
  /** Fires each time that the program is saved. */
  readonly rebuilds: Observable<unknown>;
}

export class ServerGone extends Error {}
