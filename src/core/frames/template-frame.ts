import type { Grid } from '../grid.ts';
import { FrameCanvas, type Slot } from './frame-canvas.ts';
import type { BoardLine, FoundBoard, Frame } from './frame.ts';

/** Stands in a picture for a glyph that the game does not have, as another program may print. */
const UNKNOWN = '!';

const decoder = new TextDecoder();

/**
 * A frame that is ASCII text in which each run of `$` is a slot for one character of the picture. A picture is a
 * character for each tile in reading order, and then any others that the template shows.
 */
export class TemplateFrame implements Frame {
  /** Where each character of a picture goes in the text. */
  private readonly slots: readonly Slot[];
  private canvas: FrameCanvas | undefined;

  /** @param order For each slot of the template in turn, the index of its character in a picture. */
  constructor(
    private readonly grid: Grid,
    private readonly template: string,
    readonly glyphs: Readonly<Record<string, string>>,
    order: (slot: number) => number,
  ) {
    const slots: Slot[] = [];
    for (const [slot, run] of [...template.matchAll(/\$+/g)].entries()) {
      slots[order(slot)] = { offset: run.index, width: run[0].length };
    }
    this.slots = slots;
  }

  print(picture: string): string {
    return decoder.decode(this.bytes(this.legible(picture)));
  }

  bytes(picture: string | Uint8Array): Uint8Array {
    return (this.canvas ??= new FrameCanvas(this.template, this.slots, (character, width) =>
      this.glyph(character, width),
    )).draw(picture);
  }

  lines(picture: string): BoardLine[] {
    const { slots, grid } = this;
    let tile = 0;
    const text = this.print(picture);
    return Array.from(text.matchAll(/.+/g), ({ index: start, 0: { length } }) => {
      const line = { gaps: [] as string[], cells: [] as string[], firstTile: tile };
      let at = start;
      for (; tile < grid.tiles.length && slots[tile]!.offset < start + length; tile++) {
        const { offset, width } = slots[tile]!;
        line.gaps.push(text.slice(at, offset));
        line.cells.push(text.slice(offset, (at = offset + width)));
      }
      line.gaps.push(text.slice(at, start + length));
      return line;
    });
  }

  tiles(picture: string): string[][] {
    return this.grid.rows((tile) => picture[tile]!);
  }

  legible(picture: string): string {
    return picture.replace(/[^!-~]/g, UNKNOWN);
  }

  fault({ length }: string): string | undefined {
    return length === this.slots.length
      ? undefined
      : `should have ${this.slots.length} characters, but has ${length}`;
  }

  find(lines: readonly string[]): FoundBoard | undefined {
    const template = this.template.split('\n');
    const [blanks, height] = [template.findIndex(Boolean), template.filter(Boolean).length];
    const top = lines.findIndex((line) => line.startsWith(template[blanks]!.slice(0, 3)));
    if (top < 0) return undefined;
    const text = template
      .map(({ length }, index) =>
        (lines[top + index - blanks] ?? '').padEnd(length, UNKNOWN).slice(0, length),
      )
      .join('\n');
    return { top, height, picture: this.read(text) };
  }

  marked(picture: string, other = picture): string[] {
    const text = this.print(picture).split('');
    this.slots.forEach(({ offset, width }, index) => {
      if (picture[index] === other[index]) return;
      // Two marked neighbours share the border between them.
      text[offset - 1] = '>';
      if (text[offset + width] !== '\n' && text[offset + width] !== '>') text[offset + width] = '<';
    });
    return text.join('').split('\n').filter(Boolean);
  }

  /** What is printed for a character in a slot of this width. */
  private glyph(character: string, width: number): string {
    const glyph = this.glyphs[character];
    return glyph?.length === width ? glyph : character.repeat(width);
  }

  /** The picture in text that has the template's shape. */
  private read(text: string): string {
    const characters = new Map(Object.entries(this.glyphs).map(([character, glyph]) => [glyph, character]));
    return this.slots
      .map(({ offset, width }) => {
        const glyph = text.slice(offset, offset + width);
        return characters.get(glyph) ?? (width === 1 ? this.legible(glyph) : UNKNOWN);
      })
      .join('');
  }
}
