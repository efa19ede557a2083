import type { ExpectedRun } from '../reference.ts';
import { shapeOf, textOfLine } from './lines.ts';
import { type ExpectedPiece, piecesDue } from './pieces.ts';

export interface Message {
  readonly name: string;
  /** The first stage that has it. */
  readonly stage: string;
}

/** All the messages and glyphs that some right runs have. Anything else that a program prints is its own. */
export class Vocabulary {
  readonly glyphs = new Set<string>();
  /** Any one board, by which to know another. */
  readonly board: ExpectedPiece | undefined;
  private readonly messages = new Map<string, Message>();

  /** @param runs In order of stage. */
  constructor(runs: readonly ExpectedRun[]) {
    for (const run of runs) {
      for (const piece of [...run.turns.keys()].flatMap((turn) => piecesDue(run, turn))) {
        if (piece.isBoard) this.board ??= piece;
        else if (!this.messageOf(piece.lines[0]!))
          this.messages.set(keyOf(piece.lines[0]!), { name: piece.name, stage: run.case.stage });
        for (const { cells } of piece.board) for (const cell of cells) this.glyphs.add(cell);
      }
    }
  }

  messageOf(line: string): Message | undefined {
    return this.messages.get(keyOf(line));
  }
}

const keyOf = (line: string): string => shapeOf(textOfLine(line).trim());

const vocabularies = new WeakMap<readonly ExpectedRun[], Vocabulary>();

/** It is worked out only for a program that prints something wrong, and once for a class. */
export function vocabularyOf(runs: readonly ExpectedRun[]): Vocabulary {
  if (!vocabularies.has(runs)) vocabularies.set(runs, new Vocabulary(runs));
  return vocabularies.get(runs)!;
}
