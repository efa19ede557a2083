import { tailOf, withoutEscapeCodes } from '../../check/differences/lines.ts';
import type { Run, RunTurn } from '../../check/run.ts';
import { type BoardLayout, partsOf, type Printed, wordingOf } from '../../core/program/board-layout.ts';
import { LayoutFrame } from '../../core/program/layout-frame.ts';

const encoder = new TextEncoder();

/** The place of a program that has ended. */
export const EXITED = 'exited';

export const inputOf = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

interface Board {
  readonly layout: BoardLayout | undefined;
  readonly tiles: readonly (readonly string[])[];
}

/** What an assignment's model did with some lines. Turn 0 is before them, and the last is the end of input. */
export class Observation {
  /** How many of the lines it read. */
  readonly read: number;
  /** Whether it ended by itself, and so never came to the end of input. */
  readonly hasExited: boolean;
  /** One for each turn, whether or not it lived to play that. */
  readonly outputs: readonly string[];
  private readonly turns: readonly RunTurn[];
  private readonly parts: Printed[][] = [];
  private readonly boards: Board[] = [];
  private knownPlaces: string[] | undefined;
  private knownSites: Uint32Array[] | undefined;

  constructor(
    readonly lines: readonly string[],
    private readonly run: Partial<Pick<Run, 'turns' | 'study' | 'end'>> & { readonly isGuess?: boolean },
    readonly layouts: readonly BoardLayout[],
  ) {
    this.turns = run.turns!;
    this.read = Math.min(this.turns.length - 1, lines.length);
    this.hasExited = this.turns.length < lines.length + 2;
    this.outputs = Array.from({ length: lines.length + 2 }, (_, turn) => this.turns[turn]?.output ?? '');
  }

  /** Whether it is only a guess where each turn's output ends. */
  get isGuess(): boolean {
    return this.run.isGuess ?? false;
  }

  get hasBrokenDown(): boolean {
    return (this.run.end ?? 'exited') !== 'exited';
  }

  /** The same, with other lines after those that it read. Only for a program that has exited. */
  followedBy(unread: readonly string[]): Observation {
    return new Observation([...this.lines.slice(0, this.read), ...unread], this.run, this.layouts);
  }

  partsAt(turn: number): readonly Printed[] {
    return (this.parts[turn] ??= partsOf(this.layouts, withoutEscapeCodes(this.outputs[turn]!)));
  }

  /** A turn's last board. */
  boardAt(turn: number): Board | undefined {
    if (this.boards[turn]) return this.boards[turn];
    const [part, frame] = [
      this.partsAt(turn).findLast((each) => 'picture' in each),
      new LayoutFrame(this.layouts),
    ];
    return (
      part && (this.boards[turn] = { layout: frame.layoutOf(part.picture), tiles: frame.tiles(part.picture) })
    );
  }

  hasBoardAt(turn: number): boolean {
    return this.partsAt(turn).some((part) => 'picture' in part);
  }

  /** The whole lines of a turn that are no part of a board. */
  messagesAt(turn: number): string[] {
    return this.partsAt(turn)
      .flatMap((part) => ('text' in part ? part.text.split('\n').slice(0, -1) : []))
      .filter((line) => line.trim());
  }

  featuresAt(turn: number): RunTurn['features'] {
    return this.turns[turn]?.features ?? [];
  }

  /** Whether a board had been printed when a line was asked for. Before that, a game is being set up. */
  isInPlayAt(line: number): boolean {
    for (let turn = 0; turn <= line; turn++) if (this.hasBoardAt(turn)) return true;
    return false;
  }

  /** The question that stood when a line was asked for, if there was one. */
  promptAt(line: number): string {
    return tailOf(this.outputs.slice(0, line + 1).findLast(Boolean) ?? '').trim();
  }

  /**
   * Where it stood before each line that it read, and after the last. That is the calls that asked for the line, or
   * for a program that we did not compile, what it last printed.
   */
  get places(): readonly string[] {
    if (this.knownPlaces) return this.knownPlaces;
    let [isInPlay, lastWords] = [false, ''];
    return (this.knownPlaces = Array.from({ length: this.read + 1 }, (_, line) => {
      if (line === this.read && this.hasExited) return EXITED;
      isInPlay ||= this.hasBoardAt(line);
      if (this.run.study) return `${isInPlay} ${this.sitesAt(line)[0]}`;
      const last = this.partsAt(line).findLast((part) => 'picture' in part || part.text.trim());
      if (last) lastWords = 'picture' in last ? '' : wordingOf(tailOf(last.text.trimEnd()));
      return `${isInPlay} ${lastWords}`;
    }));
  }

  /** For each byte of a line: the site that read it, or 0 in the middle of a value. It is empty if that is not known. */
  sitesAt(line: number): Uint32Array {
    let start = 0;
    this.knownSites ??= [...this.lines, ''].map(
      (text) =>
        this.run.study?.sites.subarray(start, (start += encoder.encode(text).length + 1)) ??
        new Uint32Array(),
    );
    return this.knownSites[line]!;
  }
}
