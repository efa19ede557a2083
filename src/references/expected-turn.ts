import type { Difference } from '../check/differences/difference.ts';
import { textOfLine } from '../check/differences/lines.ts';
import type { ExpectedTurn, Explanation, Part } from '../check/reference.ts';
import type { FullGame } from '../core/game/full-game.ts';
import { isOver } from '../core/game/status.ts';
import { quote } from '../core/words.ts';
import { traceTurn } from '../events/stream/fold.ts';
import { stepsOf } from '../events/timeline/steps.ts';
import { type Printed, type RulesTurn, textOf } from './rules-turn.ts';

/** Rules of these phases only print what others have decided. */
const TELLING_PHASES = ['Output', 'Report'];

/** A turn by the rules, as the checker knows turns. */
export function expectedTurn(
  turn: RulesTurn,
  number: number,
  { endsAtBoard, hasFeatures }: { endsAtBoard: boolean; hasFeatures: boolean },
): ExpectedTurn {
  const { game, spec } = turn;
  const { frame } = game.display;
  const isBoard = (each: Printed): each is Extract<Printed, { picture: string }> => 'picture' in each;
  const printed = endsAtBoard ? turn.printed.slice(0, turn.printed.findLastIndex(isBoard) + 1) : turn.printed;
  // Where programs word their own messages, all that is asked of them is each board that is new.
  const isNew = (each: Printed): boolean =>
    isBoard(each) && (number === 0 || each.picture !== game.display.picture(turn.before));
  const due = spec.boardsIn ? printed.filter(isNew) : printed;
  return {
    number,
    command: turn.event?.text,
    output: endsAtBoard ? textOf(game, printed) : turn.output,
    shows: due.some(isBoard)
      ? 'a board'
      : due.some((each) => !isBoard(each) && each.text.trim())
        ? 'messages'
        : 'nothing',
    isGameOver: isOver(game.status(turn.after)),
    stages: hasFeatures ? [...new Set(turn.facts.map((fact) => spec.stageOf(fact)))] : [],
    features: () => (hasFeatures ? turn.features : []),
    parts: () => due.map((each): Part => (isBoard(each) ? { board: frame.lines(each.picture) } : each)),
    explain: (difference) => explain(turn, difference),
  };
}

/** The end of input, in a game that does nothing then. The debugger has no turn for it. */
export function silentTurn({ number, isGameOver }: ExpectedTurn): ExpectedTurn {
  return {
    number: number + 1,
    command: '',
    output: '',
    shows: 'nothing',
    isGameOver,
    stages: [],
    features: () => ['the input ends'],
    parts: () => [],
  };
}

/** What some characters of a picture are printed as. */
export function glyphsOf({ display: { frame } }: FullGame, characters: string): string[] {
  return Array.from(characters, (character) => frame.glyphs[character] ?? character);
}

function explain(turn: RulesTurn, { kind, tile, cells, expected = '' }: Difference): Explanation {
  const { game, spec } = turn;
  if (kind !== 'tile' && kind !== 'missing message' && kind !== 'number') return {};
  const traced = traceTurn(game, game.snapshot(turn.before), turn.facts.length > 0 ? turn.event : undefined);
  let found: Explanation;
  if (tile === undefined) {
    const part = turn.printed.find((each) => 'text' in each && each.text.includes(textOfLine(expected)));
    found = { rule: kind === 'missing message' && part && 'text' in part ? part.name : undefined };
  } else {
    const characters = new Map(
      Object.entries(game.display.frame.glyphs).map(([character, glyph]) => [glyph, character]),
    );
    const right = turn.printed
      .flatMap((each) => ('picture' in each ? game.display.frame.lines(each.picture) : []))
      .flatMap((line) => line.cells);
    const sentence = `${game.gridOf(turn.after).label(tile)} should show ${quote(right[tile]!)}, not ${quote(cells![tile]!)}.`;
    found = spec.explainTile?.(
      traced,
      tile,
      cells!.map((glyph) => characters.get(glyph) ?? glyph),
    ) ?? { sentence };
  }
  const steps = stepsOf(game, traced).filter(({ rule }) => !TELLING_PHASES.includes(rule.phase));
  return {
    ...found,
    statement: found.rule && game.rules[found.rule]!.statement,
    steps: tile !== undefined || found.rule ? steps.map(({ sentence }) => sentence) : [],
  };
}
