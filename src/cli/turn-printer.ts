import type { Frame } from '../core/frame.ts';
import type { Turn } from '../events/stream.ts';
import { print } from './terminal.ts';

const BUFFER_BYTES = 2 ** 19;

/**
 * Prints turns as `outputText` lays them out, without building the text. It keeps the last board's bytes,
 * patches the glyphs that changed, and copies the whole.
 */
export class TurnPrinter {
  private readonly buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  private used = 0;
  private readonly board: Buffer;
  /** The picture that `board` shows, and the one that it is about to. */
  private readonly shown: Buffer;
  private readonly next: Buffer;
  /** The same memory, to compare four characters at a time. */
  private readonly shownQuads: Int32Array;
  private readonly nextQuads: Int32Array;
  /** By slot width, then by character. */
  private readonly glyphs: (Buffer | undefined)[][] = [];

  constructor(private readonly frame: Frame) {
    this.board = Buffer.from(frame.template);
    this.shownQuads = new Int32Array(Math.ceil(frame.slots.length / 4));
    this.nextQuads = this.shownQuads.slice();
    this.shown = Buffer.from(this.shownQuads.buffer);
    this.next = Buffer.from(this.nextQuads.buffer);
  }

  print(turns: readonly Turn[]): void {
    for (const { output } of turns) {
      if (output.before !== '') this.addText(output.before);
      if (output.board !== undefined) this.addBoard(output.board);
      if (output.after !== '') this.addText(output.after);
    }
    this.flush();
  }

  private addText(text: string): void {
    const mostBytes = 3 * text.length;
    if (this.used + mostBytes > BUFFER_BYTES) this.flush();
    if (mostBytes > BUFFER_BYTES) print(text);
    else this.used += this.buffer.write(text, this.used);
  }

  private addBoard(picture: string): void {
    const { board, shown, next, shownQuads, nextQuads } = this;
    next.write(picture, 'latin1');
    for (let quad = 0; quad < nextQuads.length; quad++) {
      if (nextQuads[quad] === shownQuads[quad]) continue;
      for (let slot = 4 * quad; slot < 4 * quad + 4; slot++)
        if (next[slot] !== shown[slot]) this.patch(slot, next[slot]!);
      shownQuads[quad] = nextQuads[quad]!;
    }
    if (this.used + board.length > BUFFER_BYTES) this.flush();
    this.buffer.set(board, this.used);
    this.used += board.length;
  }

  private patch(slot: number, code: number): void {
    const { board, frame } = this;
    const { offset, width } = frame.slots[slot]!;
    const glyph = ((this.glyphs[width] ??= Array.from({ length: 256 }))[code] ??= Buffer.from(
      frame.glyph(String.fromCharCode(code), width),
    ));
    for (let byte = 0; byte < width; byte++) board[offset + byte] = glyph[byte]!;
  }

  private flush(): void {
    print(this.buffer.subarray(0, this.used));
    this.used = 0;
  }
}
