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
  /** The character that each slot of `board` shows. */
  private readonly shown: Int32Array;
  /** By slot width, then by character. */
  private readonly glyphs: Buffer[][] = [];

  constructor(private readonly frame: Frame) {
    this.board = Buffer.from(frame.template);
    this.shown = new Int32Array(frame.slots.length).fill(-1);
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
    const { board, shown, frame } = this;
    for (let index = 0; index < shown.length; index++) {
      const code = picture.charCodeAt(index);
      if (code === shown[index]) continue;
      shown[index] = code;
      const { offset, width } = frame.slots[index]!;
      const glyph = ((this.glyphs[width] ??= [])[code] ??= Buffer.from(frame.glyph(picture[index]!, width)));
      for (let byte = 0; byte < width; byte++) board[offset + byte] = glyph[byte]!;
    }
    if (this.used + board.length > BUFFER_BYTES) this.flush();
    this.buffer.set(board, this.used);
    this.used += board.length;
  }

  private flush(): void {
    print(this.buffer.subarray(0, this.used));
    this.used = 0;
  }
}
