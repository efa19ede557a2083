/** Stands in a picture for a glyph that the game does not have, as another program may print. */
export const UNKNOWN = '!';

/**
 * How a picture is laid out in a terminal. The template is ASCII text in which each run of `$` is a slot for
 * one character of the picture.
 */
export class Frame {
  /** Where each character of a picture goes in the text. */
  readonly slots: readonly { readonly offset: number; readonly width: number }[];
  /** The template's text around its slots. */
  private readonly gaps: readonly string[];
  private readonly printOrder: readonly number[];

  /**
   * @param glyphs What each character of a picture is printed as. Any other stands for itself.
   * @param order For each slot of the template in turn, the index of its character in a picture.
   */
  constructor(
    readonly template: string,
    readonly glyphs: Readonly<Record<string, string>> = {},
    order: (slot: number) => number = (slot) => slot,
  ) {
    const slots: { offset: number; width: number }[] = [];
    for (const [slot, run] of [...template.matchAll(/\$+/g)].entries()) {
      slots[order(slot)] = { offset: run.index, width: run[0].length };
    }
    this.slots = slots;
    this.gaps = template.split(/\$+/);
    this.printOrder = slots.map((_, slot) => order(slot));
  }

  /** What is printed for a character in a slot of this width. */
  glyph(character: string, width: number): string {
    const glyph = this.glyphs[character];
    return glyph?.length === width ? glyph : plain(character).repeat(width);
  }

  print(picture: string): string {
    let text = this.gaps[0]!;
    for (let slot = 0; slot < this.printOrder.length; slot++) {
      const index = this.printOrder[slot]!;
      text += this.glyph(picture[index] ?? UNKNOWN, this.slots[index]!.width) + this.gaps[slot + 1]!;
    }
    return text;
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
        return characters.get(glyph) ?? plain(glyph);
      })
      .join('');
  }
}

function plain(text: string): string {
  return /^[!-~]$/.test(text) ? text : UNKNOWN;
}
