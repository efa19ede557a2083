import type { Run } from '../run.ts';

/** Ways in which the game is right but is not presented as it should be. */
export const SLIP_KINDS = ['wording', 'extra line', 'glyph', 'frame', 'escape codes', 'spacing'] as const;

export type BadEnd = Exclude<Run['end'], 'exited'>;

export type DifferenceKind =
  | BadEnd
  | 'early exit'
  | 'plays on'
  | 'missing board'
  | 'extra board'
  | 'tile'
  | 'layout'
  | 'missing message'
  | 'extra message'
  | 'number'
  | 'order'
  | (typeof SLIP_KINDS)[number];

/** Where a run parts from the reference's. */
export interface Difference {
  /** An index of the expected run's turns. */
  readonly turn: number;
  readonly kind: DifferenceKind;
  /** Which message, glyph or fault it is about. It is the same wherever the same thing goes wrong. */
  readonly subject: string;
  /** The line that should have been printed, and the one that was. */
  readonly expected?: string | undefined;
  readonly actual?: string | undefined;
  /** For a wrong tile: which, and the glyph that the program showed on each tile. */
  readonly tile?: number;
  /** The subjects of the board's other wrong tiles, any of which may be the cause of this one. */
  readonly others?: readonly string[];
  readonly wrongTiles?: number;
  readonly cells?: readonly string[];
}

/** The same for differences that look alike. */
export const signatureOf = ({ kind, subject }: Pick<Difference, 'kind' | 'subject'>): string =>
  `${kind} ${subject}`.trim();

export const isSlip = ({ kind }: Pick<Difference, 'kind'>): boolean =>
  (SLIP_KINDS as readonly string[]).includes(kind);

export const isBadEnd = (kind: DifferenceKind): kind is BadEnd =>
  kind === 'crashed' || kind === 'timed out' || kind === 'printed too much';

/** After one of these, the program's game may no longer be the reference's. */
export const isOfBoard = ({ kind }: Difference): boolean =>
  kind === 'tile' || kind === 'layout' || kind === 'missing board';
