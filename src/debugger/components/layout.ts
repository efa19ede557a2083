/** How the components are arranged, and the size that the board keeps whatever else gives way. */
export interface Layout {
  /** `beside` is for a window with no height to spare: the board fills it, and all else scrolls next to it. */
  readonly name: 'three-columns' | 'two-columns' | 'one-column' | 'beside';
  readonly leastBoard: number;
  /** In `beside`, the width that the boards take. */
  readonly stage?: number;
}

/** A board's frame adds this much to its tiles. */
const FRAME = 1.09;
const SMALLEST_BOARD = Math.ceil(FRAME * 280);
const [SIDE_PIXELS, LOG_PIXELS, STAGE_PIXELS, PADDING_PIXELS, GAP_PIXELS] = [300, 220, 520, 16, 10];
const CODE_PIXELS = 680;
/** What the toolbar, the gauges, the caption, the controls and the timeline take above and below the board. */
const CHROME_PIXELS = 270;
/** Each of two boards has a title above it, and its messages below. */
const [TITLE_PIXELS, MESSAGE_PIXELS] = [24, 66];

/** Code needs a wider panel, so it takes what two of the smallest boards leave. */
export function sideFor(width: number, hasCode: boolean): number {
  const spare = width - (2 * SMALLEST_BOARD + GAP_PIXELS + PADDING_PIXELS);
  return hasCode ? Math.max(SIDE_PIXELS, Math.min(spare, CODE_PIXELS)) : SIDE_PIXELS;
}

/**
 * A board's tiles take 280 pixels, and half of the shorter side. Two boards are there to be compared, so they
 * give up the half to stay side by side.
 */
export function layoutFor(width: number, height: number, boards: 1 | 2, side = SIDE_PIXELS): Layout {
  const half = side > SIDE_PIXELS ? 0 : Math.ceil((FRAME * Math.min(width, height)) / 2);
  const leastBoard = Math.max(SMALLEST_BOARD, half);
  const spanOf = (board: number, count: number): number =>
    count * (board + GAP_PIXELS) - GAP_PIXELS + PADDING_PIXELS;
  const acrossIn = (room: number): number => (room >= spanOf(SMALLEST_BOARD, boards) ? boards : 1);
  const widestIn = (room: number): number => Math.floor((room - spanOf(0, acrossIn(room))) / acrossIn(room));

  const room = width - side;
  const isShort = height < (acrossIn(room) < acrossIn(width) ? SMALLEST_BOARD : leastBoard) + CHROME_PIXELS;
  if (isShort && room >= spanOf(leastBoard, 1)) {
    const tallest = height - PADDING_PIXELS - (boards - 1) * TITLE_PIXELS;
    const wanted = Math.max(tallest - (boards - 1) * MESSAGE_PIXELS, leastBoard);
    const board = Math.min(wanted, tallest, widestIn(room));
    return { name: 'beside', leastBoard: board, stage: spanOf(board, acrossIn(room)) };
  }
  const stage = Math.max(STAGE_PIXELS, spanOf(leastBoard, boards));
  if (room >= stage + LOG_PIXELS) return { name: 'three-columns', leastBoard };
  if (room >= stage) return { name: 'two-columns', leastBoard };
  return {
    name: 'one-column',
    leastBoard: Math.min(widestIn(width), Math.max(leastBoard, height - CHROME_PIXELS - 100)),
  };
}
