import type { Printer } from '../../core/game/display.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import type { Fact, Trace } from '../../core/game/trace.ts';
import { type Origin, playEvents } from '../../events/stream/fold.ts';
import type { Answer } from '../../events/stream/stream.ts';
import { print, printInBackground, written } from '../../system/terminal.ts';

/** Large enough to be worth handing to another thread, and small enough to stay in the processor's cache. */
const FULL_BYTES = 2 ** 19;

/** Prints turns as `outputText` lays them out, without building the text. One buffer fills while another is written. */
export class TurnPrinter implements Trace, Printer {
  readonly detailed = false;
  private buffer = Buffer.allocUnsafe(2 * FULL_BYTES);
  private spare: Buffer<ArrayBuffer> | undefined;
  private used = 0;

  constructor(private readonly game: FullGame) {}

  get isFull(): boolean {
    return this.used >= FULL_BYTES;
  }

  add(turns: readonly Pick<Answer, 'output'>[]): void {
    for (const { output } of turns) {
      if (output.before !== '') this.say(output.before);
      if (output.board !== undefined) this.addBoard(output.board);
      if (output.after !== '') this.say(output.after);
    }
  }

  /** Adds what some events print, without making their turns. A turn in which the game throws adds nothing. */
  play(origin: Origin, events: readonly GameEvent[]): Origin {
    let answered = this.used;
    try {
      return playEvents(this.game, origin, events, { trace: this, afterTurn: () => (answered = this.used) });
    } finally {
      this.used = answered;
    }
  }

  /** Prints all that has been added. */
  async flush(): Promise<void> {
    await written();
    (this.isFull ? printInBackground : print)(this.buffer.subarray(0, this.used));
    [this.buffer, this.spare] = [this.spare ?? Buffer.allocUnsafe(2 * FULL_BYTES), this.buffer];
    this.used = 0;
  }

  report(fact: Fact, state: object): void {
    this.game.display.print(fact, state, this);
  }

  show(state: object): void {
    const { display } = this.game;
    this.addBoard(display.pictureBytes?.(state) ?? display.picture(state));
  }

  say(text: string): void {
    this.makeRoom(3 * text.length);
    this.used += this.buffer.write(text, this.used);
  }

  private addBoard(picture: string | Uint8Array): void {
    const board = this.game.display.frame.bytes(picture);
    this.makeRoom(board.length);
    this.buffer.set(board, this.used);
    this.used += board.length;
  }

  private makeRoom(bytes: number): void {
    if (this.used + bytes > this.buffer.length)
      this.buffer = Buffer.concat([this.buffer], 2 * (this.used + bytes));
  }
}
