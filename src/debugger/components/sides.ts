import { diffArrays, diffChars } from 'diff';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { FullGame } from '../../core/game/full-game.ts';
import { differingTiles } from '../../events/recording/compare.ts';
import { messagesOf, type Output } from '../../events/stream/output.ts';
import { likeness } from '../../events/verify/pieces.ts';
import type { Drawing } from '../views/drawing.ts';
import './board.ts';
import type { Board } from './board.ts';

/** One of two games that are shown side by side. */
export interface Side {
  readonly title: string;
  /** The accessible name of its board. */
  readonly label: string;
  /** What it printed, or a remark where there is nothing to hold against the other side. */
  readonly output: Output | string;
  /** The line that is known to differ, as it was printed. It is shown even if it is part of the board. */
  readonly line?: string | undefined;
  /** Its board, or why there is none. */
  readonly board: Drawing | string;
  readonly drop?: Board['drop'];
}

/** Lines that share less than this much of their text are unrelated, and are marked whole. */
const LEAST_LIKENESS = 0.5;
/** How many of the other side's lines are tried as a line's counterpart. */
const MOST_FACING = 30;

/** Two sides, with all that differs between them marked: tiles, messages, and whatever else is printed. */
export function sideBySide(game: FullGame, left: Side, right: Side | undefined): TemplateResult[] {
  const [a, b] = [left.board, right?.board];
  // Boards that show different moments, or different amounts of the truth, cannot be held against each other.
  const areAlike =
    typeof a === 'object' &&
    typeof b === 'object' &&
    a.scene.truth === b.scene.truth &&
    a.scene.moment === b.scene.moment;
  const marked = areAlike ? differing(a, b) : [];
  const outputs = [left.output, right?.output ?? ''] as const;
  const printed =
    typeof outputs[0] === 'object' && typeof outputs[1] === 'object'
      ? markedLines(
          linesOf(game, outputs[0], outputs[1], left.line),
          linesOf(game, outputs[1], outputs[0], right?.line),
        )
      : outputs.map((each) => (typeof each === 'object' ? messagesOf(game, each) : [html`<i>${each}</i>`]));
  // With no board to show, the text has all the room.
  const isText = (board: Side['board']): boolean =>
    typeof board === 'object' && board.scene.characters.length === 0;
  return (right ? [left, right] : [left]).map(
    ({ title, label, board, drop }, index) =>
      html`<figure class=${isText(board) ? 'text' : nothing}>
        <figcaption>${title}</figcaption>
        ${typeof board === 'string' ? html`<p class="absent" tabindex="0">${board}</p>` : isText(board) ? nothing : html`<caverun-board label=${label} .drawing=${{ ...board, marked }} .drop=${drop}></caverun-board>`}
        <samp tabindex="0" ${ref((box) => queueMicrotask(() => showFirstDifference(box)))}
          >${printed[index]!.map((line) => html`<span>${line}</span>`)}</samp
        >
      </figure>`,
  );
}

/** The box has room for three lines. */
function showFirstDifference(box: Element | undefined): void {
  const line = box?.querySelector('b');
  if (box && line) box.scrollTop = line.offsetTop - line.offsetHeight;
}

export function differing({ scene: a }: Drawing, { scene: b }: Drawing): number[] {
  return a.grid.tiles.filter(
    (tile) => a.characters[tile] !== b.characters[b.grid.at(a.grid.row(tile), a.grid.col(tile)) ?? -1],
  );
}

function linesOf(game: FullGame, output: Output, other: Output, line: string | undefined): string[] {
  const lines = linesBesideTiles(game, output, other);
  return line === undefined || lines.some((each) => each.startsWith(line)) ? lines : [line, ...lines];
}

/** An output's messages, and the lines of its board that differ if its marked tiles do not account for them. */
function linesBesideTiles(game: FullGame, output: Output, other: Output): string[] {
  const { board } = output;
  const [before, after] = [
    messagesOf(game, { ...output, after: '' }),
    messagesOf(game, { ...output, before: '' }),
  ];
  if (board === undefined || other.board === undefined) return [...before, ...after];
  const { frame } = game.display;
  const others = frame.print(other.board).split('\n');
  const lines = frame
    .print(board)
    .split('\n')
    .filter((line, index) => line !== others[index]);
  const width = frame.tiles(board)[0]?.length ?? 1;
  const rows = new Set(differingTiles(game, board, other.board).map((tile) => Math.floor(tile / width)));
  return [...before, ...lines.slice(0, Math.max(lines.length - rows.size, 0)), ...after];
}

function markedLines(left: string[], right: string[]): [unknown[], unknown[]] {
  const sides: [unknown[], unknown[]] = [[], []];
  const changes = diffArrays(left, right);
  for (const [index, { value, added, removed }] of changes.entries()) {
    if (!added && !removed) sides.forEach((side) => side.push(...value));
    else {
      const facing = changes[added ? index - 1 : index + 1];
      const others = (added ? facing?.removed : facing?.added) ? facing!.value : [];
      sides[added ? 1 : 0].push(...value.map((line) => markedLetters(line, others.slice(0, MOST_FACING))));
    }
  }
  return sides;
}

function markedLetters(line: string, facing: readonly string[]): TemplateResult {
  const [other = ''] = facing.toSorted((a, b) => likeness(line, b) - likeness(line, a));
  if (likeness(line, other) < LEAST_LIKENESS) return html`<b>${line}</b>`;
  const parts = diffChars(other, line).filter(({ removed }) => !removed);
  return html`<b>${parts.map(({ value, added }) => (added ? html`<mark>${value}</mark>` : value))}</b>`;
}
