/** A board found among printed lines. */
export interface FoundBoard {
  /** The index of its first line. */
  readonly top: number;
  readonly height: number;
  readonly picture: string;
}

/** A printed line of a board, in cells. A line of the frame has none. */
export interface BoardLine {
  /** The text before each cell, and after the last. */
  readonly gaps: readonly string[];
  readonly cells: readonly string[];
  readonly firstTile: number;
}

/** How pictures are laid out in a terminal. A picture is a board in the form that recordings store. */
export interface Frame {
  /** What each character of a picture is printed as. Any other stands for itself. */
  readonly glyphs: Readonly<Record<string, string>>;
  print(picture: string): string;
  /** The same, for a picture that is `legible`. The next call may change the bytes. */
  bytes(picture: string | Uint8Array): Uint8Array;
  /** The lines that `print` gives, less any blank ones of the frame. */
  lines(picture: string): BoardLine[];
  /** The character on each tile, by row. */
  tiles(picture: string): string[][];
  /** A picture from a file or another program, with nothing in it that would command a terminal. */
  legible(picture: string): string;
  /** Why some stored text cannot be a picture, to follow the name of its field. */
  fault(picture: string): string | undefined;
  /**
   * The first board among printed lines, which are not blank and have no trailing spaces.
   * @param due Where a board should be, and which, for a frame that has nothing else to know one by.
   */
  find(lines: readonly string[], due?: Omit<FoundBoard, 'height'>): FoundBoard | undefined;
  /** A picture's printed lines, with the tiles that differ from another's between `>` and `<`. */
  marked(picture: string, other?: string): string[];
}
