import { FrameCanvas, type Slot } from './frame-canvas.ts';

/** Stands in a picture for a glyph that the game does not have, as another program may print. */
const UNKNOWN = '!';

const decoder = new TextDecoder();

/**
 * How a picture is laid out in a terminal. The template is ASCII text in which each run of `$` is a slot for
 * one character of the picture.
 */
export class Frame {
  /** Where each character of a picture goes in the text. */
  readonly slots: readonly Slot[];
  private canvas: FrameCanvas | undefined;

  /**
   * @param glyphs What each character of a picture is printed as. Any other stands for itself.
   * @param order For each slot of the template in turn, the index of its character in a picture.
   */
  constructor(
    readonly template: string,
    readonly glyphs: Readonly<Record<string, string>> = {},
    order: (slot: number) => number = (slot) => slot,
  ) {
    const slots: Slot[] = [];
    for (const [slot, run] of [...template.matchAll(/\$+/g)].entries()) {
      slots[order(slot)] = { offset: run.index, width: run[0].length };
    }
    this.slots = slots;
  }

  /** What is printed for a character in a slot of this width. */
  private glyph(character: string, width: number): string {
    const glyph = this.glyphs[character];
    return glyph?.length === width ? glyph : character.repeat(width);
  }

  print(picture: string): string {
    return decoder.decode(this.bytes(legible(picture)));
  }

  /** The same, for a picture that is `legible`. The next call changes the bytes. */
  bytes(picture: string): Uint8Array {
    return (this.canvas ??= new FrameCanvas(this.template, this.slots, (character, width) =>
      this.glyph(character, width),
    )).draw(picture);
  }

  /** The picture that printed lines show. They start where the template does, and may be misshapen. */
  read(lines: readonly string[]): string {
    const text = this.template
      .split('\n')
      .map((line, index) => (lines[index] ?? '').padEnd(line.length, UNKNOWN).slice(0, line.length))
      .join('\n');
    const characters = new Map(Object.entries(this.glyphs).map(([character, glyph]) => [glyph, character]));
    return this.slots
      .map(({ offset, width }) => {
        const glyph = text.slice(offset, offset + width);
        return characters.get(glyph) ?? (width === 1 ? legible(glyph) : UNKNOWN);
      })
      .join('');
  }
}

/** A picture from a file or another program, with nothing in it but printable ASCII. */
export function legible(picture: string): string {
  return picture.replace(/[^!-~]/g, UNKNOWN);
}
