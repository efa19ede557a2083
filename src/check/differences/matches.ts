import { pairTurns } from '../../events/verify/align.ts';
import type { Pair } from '../../events/verify/pairing.ts';
import { NO_NEWLINE, type Piece, PieceReader } from '../../events/verify/pieces.ts';
import type { ExpectedRun } from '../reference.ts';
import type { Printout } from '../run.ts';
import { isContinued, linesAfterPrompts, linesBefore, tailOf, textOfLine } from './lines.ts';
import { type ExpectedPiece, piecesDue } from './pieces.ts';
import type { Slips } from './slips.ts';
import type { Vocabulary } from './vocabulary.ts';

/** A message or a board that was due, beside what a program printed for it. Either may be missing. */
export interface Match {
  readonly due: ExpectedPiece | undefined;
  readonly printed: Piece | undefined;
}

/** Each turn's text, with a level's lines taken into turn 0. It is shorter if the program stopped reading. */
export function textsByTurn({ setupLines }: ExpectedRun, turns: NonNullable<Printout['turns']>): string[] {
  const texts = turns.map(({ output }) => output);
  return [texts.slice(0, setupLines + 1).join(''), ...texts.slice(setupLines + 1)];
}

/** Matches what a program printed with what was due, a turn at a time. */
export class Matcher {
  private readonly reader = new PieceReader([]);
  /** For each piece as this program would print it, the piece as it should be. */
  private readonly originals = new Map<Piece, ExpectedPiece>();

  constructor(
    private readonly expected: ExpectedRun,
    private readonly vocabulary: Vocabulary,
    private readonly slips: Slips,
  ) {
    const glyphs = [...vocabulary.glyphs].map((glyph) => slips.glyphs.get(glyph) ?? glyph);
    this.reader.learn({ isBoard: true, lines: glyphs.filter((glyph) => glyph.trim()) });
    if (vocabulary.board) this.reader.learn(slips.applyTo(vocabulary.board));
  }

  /** For a program whose turns are known. */
  byTurn(texts: readonly string[]): Match[][] {
    const { expected, reader } = this;
    const outputs = texts.map((output) => ({ output }));
    return expected.turns.map(({ output }, turn) => {
      const text = texts[turn] ?? '';
      if (text === output) return piecesDue(expected, turn).map((due) => ({ due, printed: due }));
      // A prompt is a prompt whether or not the program lived to answer it.
      const goesOn = isContinued(tailOf(text) === tailOf(output) ? expected.turns : outputs, turn);
      reader.restart(linesBefore(text, goesOn));
      const [{ pairs } = { pairs: [] }] = pairTurns([this.dueAt(turn)], reader);
      return this.matchesOf(pairs, turn);
    });
  }

  /** For a program whose turns must be worked out from its output. */
  byOutput(text: string): Match[][] {
    const { turns } = this.expected;
    const last = turns.findLastIndex(
      ({ command, shows }, turn) =>
        turn === 0 || shows !== 'nothing' || (command && !turns[turn - 1]!.isGameOver),
    );
    const due = [...turns.keys()].slice(0, last + 1).map((turn) => this.dueAt(turn));
    const lines = new Set(due.flatMap(({ pieces }) => pieces.map((piece) => piece.lines[0]!)));
    const prompts = [...lines].filter((line) => line.endsWith(NO_NEWLINE)).map(textOfLine);
    this.reader.restart(linesAfterPrompts(text, prompts));
    const paired = [...pairTurns(due, this.reader)];
    return turns.map((_, turn) => {
      const unanswered = due[turn]?.pieces.map((ours) => ({ ours, theirs: undefined })) ?? [];
      return this.matchesOf(paired[turn]?.pairs ?? unanswered, turn);
    });
  }

  private dueAt(turn: number): { pieces: Piece[]; isGoodbye: boolean } {
    const pieces = piecesDue(this.expected, turn).map((original) => {
      const piece = this.slips.applyTo(original);
      this.originals.set(piece, original);
      return piece;
    });
    const { isGameOver, shows } = this.expected.turns[turn]!;
    return { pieces, isGoodbye: isGameOver && shows !== 'a board' };
  }

  private matchesOf(pairs: readonly Pair[], turn: number): Match[] {
    const matches = pairs.map(({ ours, theirs }) => ({
      due: ours && this.originals.get(ours),
      printed: theirs,
    }));
    const { isOpenEnded, turns } = this.expected;
    if (isOpenEnded && turn === turns.length - 1)
      matches.length = matches.findLastIndex(({ due }) => due) + 1;
    return this.withStandIns(matches);
  }

  /** Lines of the program's own are taken to stand for what is missing beside them, however unlike it they are. */
  private withStandIns(matches: Match[]): Match[] {
    const isOwn = (match: Match | undefined): boolean =>
      match?.printed?.isBoard === false && !match.due && !this.vocabulary.messageOf(match.printed.lines[0]!);
    for (const missing of matches.filter(({ printed }) => !printed)) {
      const { lines, isBoard } = missing.due!;
      const own = matches.filter(isOwn);
      if (own.length < lines.length) continue;
      const standIns = own.slice(0, lines.length);
      const printed = { isBoard, lines: standIns.flatMap((match) => match.printed!.lines) };
      matches = matches.flatMap((match) =>
        standIns.includes(match) ? [] : match === missing ? { ...match, printed } : match,
      );
    }
    return matches;
  }
}
