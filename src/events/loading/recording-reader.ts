import type { FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import { InputError } from '../../core/input-error.ts';
import { quote } from '../../core/words.ts';
import { BookmarkLine, BranchLine, FORMAT, HeaderLine, TurnLine } from '../formats/format.ts';
import { isCutShort, parsePlainTurn } from '../formats/json-line.ts';
import { checkSize } from '../formats/limits.ts';
import {
  checkVersion,
  eventFinder,
  gameNamed,
  parseJson,
  restoreOutput,
  type StoredOutput,
  storedText,
  validate,
} from '../formats/schema.ts';
import { outputOfText, withBoardFound } from '../recording/program-games.ts';
import { MAIN, type Recording } from '../recording/recording.ts';
import type { Output } from '../stream/output.ts';
import { Timeline } from '../timeline/timeline.ts';
import { BranchBuilder, type TurnWatchers, UnplayableLine } from './branch-builder.ts';
import type { Contents, Layout, Reader } from './reader.ts';

/** Reads a recording file line by line, up to the first line that is damaged. */
export class RecordingReader implements Reader {
  private readonly game: FullGame;
  private readonly titles: Pick<Recording, 'title' | 'notes' | 'byProgram'>;
  private readonly main: BranchBuilder;
  private readonly builders = new Map<string, BranchBuilder>();
  /** The only builder that may have turns waiting. */
  private current: BranchBuilder;
  private readonly findEvent: (name: string, skipped?: boolean) => GameEvent;
  private readonly branchLines: Layout['branches'][number][] = [];
  private readonly bookmarkLines: number[] = [];
  private commands = 0;
  /** The first line that could not be read. It is only torn if it is cut short and nothing follows it. */
  private damage: InputError | undefined;
  private isTorn = false;

  constructor(
    headerText: string,
    private readonly headerLine: number,
    given?: FullGame,
    watchers?: TurnWatchers,
  ) {
    if (/^\s*[{[]\s*$/.test(headerText))
      throw new InputError('this is JSON spread over lines, but a recording has one object on each line');
    const data = parseJson(headerText);
    if (!has(data, 'format') || data.format !== FORMAT) {
      throw new InputError(`this is JSON, but not a recording: those begin with {"format":"${FORMAT}"`);
    }
    checkVersion(data);
    const header = validate(HeaderLine, data);
    const game = (this.game = gameNamed(header, given));
    this.titles = { title: header.title, notes: header.notes, byProgram: header.byProgram };
    this.findEvent = eventFinder(game);
    const setup = game.appearance ? storedText(header) : header.setup;
    this.main = this.current = new BranchBuilder(MAIN, Timeline.of(game, [], setup), watchers);
    this.main.begin(this.outputOf(header), headerLine);
    this.builders.set(MAIN, this.main);
  }

  read(line: string, lineNumber: number): void {
    const turn = parsePlainTurn(line);
    if (!turn && /^\s*($|#|\/\/|```)/.test(line)) return;
    this.isTorn = false;
    if (this.damage) return;
    try {
      if (turn) this.addTurn(turn, lineNumber);
      else this.take(parseJson(line), lineNumber);
    } catch (error) {
      this.stopAt(error, lineNumber);
      this.isTorn = this.damage!.line === lineNumber && isCutShort(line);
    }
    checkSize(this.commands, this.builders.size);
  }

  flush(): void {
    try {
      this.current.flush();
    } catch (error) {
      this.stopAt(error);
    }
  }

  stopAt(error: unknown, lineNumber?: number): void {
    if (!(error instanceof InputError)) throw error;
    // A turn that waits comes before this line, and so does any failure in it.
    this.flush();
    this.isTorn = false;
    this.damage ??=
      error instanceof UnplayableLine
        ? error
        : new InputError(`damaged: ${error.reason}`, lineNumber ?? error.line);
  }

  contents(): Contents {
    const { game, titles, main, damage, isTorn } = this;
    const [, ...others] = [...this.builders.values()].map((builder) => builder.build());
    return {
      recording: withBoardFound({ game, ...titles, branches: [main.build(), ...others] }),
      kind: 'recording',
      tornLine: isTorn ? damage!.line : undefined,
      damage: isTorn ? undefined : damage,
      layout: {
        header: this.headerLine,
        commands: this.commands,
        afterLeaving: main.afterLeaving,
        branches: this.branchLines,
        bookmarks: this.bookmarkLines,
      },
    };
  }

  private take(data: unknown, line: number): void {
    if (has(data, 'branch')) return this.addBranch(data, line);
    if (!has(data, 'bookmark')) return this.addTurn(validate(TurnLine, data), line);
    const { bookmark, on, turn } = validate(BookmarkLine, data);
    this.builder(on).bookmarks.push({ turn, note: bookmark });
    if (on === MAIN) this.bookmarkLines.push(line);
  }

  private addTurn(turn: TurnLine, line: number): void {
    const event = this.findEvent(turn.do, turn.skip);
    const answered = this.game.appearance ? { ...event, printed: storedText(turn) } : event;
    this.builder(turn.on).add(answered, this.outputOf(turn), line);
    this.commands++;
  }

  private outputOf(stored: StoredOutput): Output {
    const { game } = this;
    return game.appearance ? outputOfText(game, storedText(stored)) : restoreOutput(game, stored);
  }

  private addBranch(data: unknown, line: number): void {
    const { branch: name, after } = validate(BranchLine, data);
    this.current.flush();
    const { length } = this.main.timeline;
    if (this.builders.has(name)) throw new InputError(`there is already a branch named ${quote(name)}`);
    if (after > length)
      throw new InputError(`the branch leaves after turn ${after}, but the main line has ${length}`);
    this.builders.set(name, this.main.fork(name, after));
    this.branchLines.push({ line, name, after });
  }

  private builder(name: string): BranchBuilder {
    const builder = name === MAIN ? this.main : this.builders.get(name);
    if (!builder) throw new InputError(`no earlier line begins a branch named ${quote(name)}`);
    if (builder !== this.current) this.current.flush();
    return (this.current = builder);
  }
}

function has<Key extends string>(data: unknown, key: Key): data is Record<Key, unknown> {
  return typeof data === 'object' && data !== null && key in data;
}
