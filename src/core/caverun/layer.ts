import { type Direction, Grid, type Tile } from '../grid.ts';

export const CAVE = new Grid(10);

// A layer packs three rows into each of four words, the last of which holds only row 9. Bit 0 is a word's first
// tile. Thirty bits is the most that JavaScript engines keep as a small integer.
const WORD_TILES = 30;
const WORD = 2 ** WORD_TILES - 1;
const ROW = 0b11111_11111;
const FIRST_COLUMN = 1 | (1 << 10) | (1 << 20);
const LAST_COLUMN = FIRST_COLUMN << 9;

/** An immutable set of the cave's tiles. As a class instance it passes through Immer without being drafted. */
export class Layer {
  static readonly none = new Layer(0, 0, 0, 0);
  static readonly all = new Layer(WORD, WORD, WORD, ROW);

  private constructor(
    private readonly a: number,
    private readonly b: number,
    private readonly c: number,
    private readonly d: number,
  ) {}

  static of(tiles: readonly Tile[]): Layer {
    return tiles.reduce((layer, tile) => layer.with(tile), Layer.none);
  }

  static where(test: (tile: Tile) => boolean): Layer {
    return Layer.of(CAVE.tiles.filter(test));
  }

  /** The tiles that are in one or all of three layers: the low bit of their sum. */
  static odd(x: Layer, y: Layer, z: Layer): Layer {
    return new Layer(x.a ^ y.a ^ z.a, x.b ^ y.b ^ z.b, x.c ^ y.c ^ z.c, x.d ^ y.d ^ z.d);
  }

  /** The tiles that are in at least two of three layers: the high bit of their sum. */
  static most(x: Layer, y: Layer, z: Layer): Layer {
    return new Layer(most(x.a, y.a, z.a), most(x.b, y.b, z.b), most(x.c, y.c, z.c), most(x.d, y.d, z.d));
  }

  get isEmpty(): boolean {
    return (this.a | this.b | this.c | this.d) === 0;
  }

  get size(): number {
    return countBits(this.a) + countBits(this.b) + countBits(this.c) + countBits(this.d);
  }

  has(tile: Tile): boolean {
    const word = tile < 60 ? (tile < 30 ? this.a : this.b) : tile < 90 ? this.c : this.d;
    return ((word >> (tile % WORD_TILES)) & 1) === 1;
  }

  with(tile: Tile): Layer {
    return this.or(Layer.only(tile));
  }

  without(tile: Tile): Layer {
    return this.minus(Layer.only(tile));
  }

  or(other: Layer): Layer {
    return new Layer(this.a | other.a, this.b | other.b, this.c | other.c, this.d | other.d);
  }

  and(other: Layer): Layer {
    return new Layer(this.a & other.a, this.b & other.b, this.c & other.c, this.d & other.d);
  }

  minus(other: Layer): Layer {
    return new Layer(this.a & ~other.a, this.b & ~other.b, this.c & ~other.c, this.d & ~other.d);
  }

  equals(other: Layer): boolean {
    return this.a === other.a && this.b === other.b && this.c === other.c && this.d === other.d;
  }

  /** Every tile moved by one. Those that leave the board come back on the other side. */
  rolled(direction: Direction): Layer {
    const { a, b, c, d } = this;
    switch (direction) {
      case 'up':
        return new Layer(rollUp(a, b), rollUp(b, c), rollUp(c, d), a & ROW);
      case 'down':
        return new Layer(rollDown(a, d), rollDown(b, a >> 20), rollDown(c, b >> 20), c >> 20);
      case 'left':
        return new Layer(rollLeft(a), rollLeft(b), rollLeft(c), rollLeft(d));
      case 'right':
        return new Layer(rollRight(a), rollRight(b), rollRight(c), rollRight(d));
    }
  }

  /** Every tile moved by one. Those that leave the board are gone. */
  shifted(direction: Direction): Layer {
    return this.minus(EDGES[direction]).rolled(direction);
  }

  /** These tiles, and those one step from them. */
  spread(): Layer {
    return this.or(this.shifted('up'))
      .or(this.shifted('down'))
      .or(this.shifted('left'))
      .or(this.shifted('right'));
  }

  /** The union of `layers[tile]` over this layer's tiles. */
  gather(layers: readonly Layer[]): Layer {
    let [a, b, c, d] = [0, 0, 0, 0];
    for (let index = 0; index < 4; index++) {
      for (let bits = this.word(index); bits !== 0; bits &= bits - 1) {
        const layer = layers[index * WORD_TILES + lowestBit(bits)]!;
        a |= layer.a;
        b |= layer.b;
        c |= layer.c;
        d |= layer.d;
      }
    }
    return new Layer(a, b, c, d);
  }

  /** Sets `canvas[tile]` for each of this layer's tiles. */
  paint(canvas: number[], value: number): void {
    for (let index = 0; index < 4; index++) {
      for (let bits = this.word(index); bits !== 0; bits &= bits - 1) {
        canvas[index * WORD_TILES + lowestBit(bits)] = value;
      }
    }
  }

  /** The tiles in reading order. */
  tiles(): Tile[] {
    return CAVE.tiles.filter((tile) => this.has(tile));
  }

  /** Writes four integers that identify this layer. */
  pack(target: Int32Array, start: number): void {
    for (let index = 0; index < 4; index++) target[start + index] = this.word(index);
  }

  toJSON(): Tile[] {
    return this.tiles();
  }

  private static only(tile: Tile): Layer {
    const bit = 1 << (tile % WORD_TILES);
    const index = (tile / WORD_TILES) | 0;
    return new Layer(
      index === 0 ? bit : 0,
      index === 1 ? bit : 0,
      index === 2 ? bit : 0,
      index === 3 ? bit : 0,
    );
  }

  private word(index: number): number {
    return index < 2 ? (index === 0 ? this.a : this.b) : index === 2 ? this.c : this.d;
  }
}

const edge = (direction: Direction): Layer => Layer.where((tile) => CAVE.next(tile, direction) === undefined);
const EDGES = { up: edge('up'), left: edge('left'), down: edge('down'), right: edge('right') };

function rollUp(word: number, below: number): number {
  return (word >> 10) | ((below & ROW) << 20);
}

function rollDown(word: number, rowAbove: number): number {
  return ((word << 10) & WORD) | rowAbove;
}

function rollLeft(word: number): number {
  return ((word & ~FIRST_COLUMN) >> 1) | ((word & FIRST_COLUMN) << 9);
}

function rollRight(word: number): number {
  return ((word & ~LAST_COLUMN) << 1) | ((word & LAST_COLUMN) >> 9);
}

function most(x: number, y: number, z: number): number {
  return (x & y) | (z & (x | y));
}

function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

function countBits(word: number): number {
  let bits = 0;
  for (let rest = word; rest !== 0; rest &= rest - 1) bits++;
  return bits;
}
