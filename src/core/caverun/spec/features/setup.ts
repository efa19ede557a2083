import { NOUNS } from '../../explanations/describe.ts';
import { CAVE } from '../../layers/layer.ts';
import type { Position } from '../../rules/events.ts';
import type { CaverunFact, FactOf } from '../../rules/facts.ts';
import { positionOf, tileOf } from '../../rules/setup.ts';
import type { CaverunState } from '../../rules/state.ts';
import { edgesOf } from './edges.ts';
import type { Features, TurnInGame } from './turn-in-game.ts';

export function* setupFeatures(turn: TurnInGame): Features {
  if (turn.has('unknown-ignored')) yield 'setup has an unknown command';
  else if (turn.previous?.has('unknown-ignored') && turn.event.type === 'place')
    yield 'a feature follows an unknown command';
  for (const fact of turn.facts) yield* ofFact(fact, turn);
}

function* ofFact(fact: CaverunFact, turn: TurnInGame): Features {
  const { event, after, earlier } = turn;
  switch (fact.rule) {
    case 'spawned':
      yield earlier.has('spawn-refused') ? 'a start is given after a refused one' : 'the player is placed';
      for (const edge of edgesOf(fact.tile)) yield `the player starts on the ${edge} edge`;
      if (edgesOf(fact.tile).length === 0 && CAVE.row(fact.tile) !== CAVE.col(fact.tile))
        yield 'the player starts away from the edges';
      return;
    case 'spawn-refused':
      yield* ['the start is off the board', ...offBoard('the start', fact.at)];
      if (earlier.has('spawn-refused')) yield 'the start is off the board twice';
      return;
    case 'placed':
      yield* ['a feature is placed', `${NOUNS[fact.feature]} is placed`];
      if (CAVE.row(fact.tile) === CAVE.row(after.player)) yield "a feature is placed in the player's row";
      if (CAVE.col(fact.tile) === CAVE.col(after.player)) yield "a feature is placed in the player's column";
      for (const [rule, refusal] of REFUSALS)
        if (earlier.has(rule)) yield `a feature is placed after ${refusal}`;
      return;
    case 'place-off-board':
      yield* ['a feature is off the board', ...offBoard('a feature', fact.at)];
      return yield `${NOUNS[fact.feature]} is placed off the board`;
    case 'place-occupied':
      yield* [
        `a feature is placed on ${NOUNS[fact.by]}`,
        `${NOUNS[fact.feature]} is placed on an occupied tile`,
      ];
      return yield* [
        'a feature is placed on an occupied tile',
        `${NOUNS[fact.feature]} is placed on ${NOUNS[fact.by]}`,
      ];
    case 'rectangle-placed': {
      const [rows, cols] = [CAVE.row(fact.to) - CAVE.row(fact.from), CAVE.col(fact.to) - CAVE.col(fact.from)];
      yield 'a rectangle is placed';
      yield `a rectangle is ${rows && cols ? 'a block' : rows ? 'one column' : cols ? 'one row' : 'one tile'}`;
      for (const edge of [fact.from, fact.to].flatMap(edgesOf)) yield `a rectangle touches the ${edge} edge`;
      return;
    }
    case 'rectangle-off-board':
    case 'rectangle-occupied':
      if (event.type === 'rectangle') yield* refusedRectangle(fact, event, after);
      return;
    case 'setup-abandoned':
      return yield 'the input ends';
    case 'started':
      yield 'play begins';
      if (!after.exits.isEmpty) yield `play begins with an exit and ${after.gems.isEmpty ? 'no' : 'a'} gem`;
      return;
    default:
  }
}

/** With two reasons to refuse a rectangle, a program may overlook one of them unseen. */
function* refusedRectangle(
  fact: FactOf<'rectangle-off-board' | 'rectangle-occupied'>,
  { from, to }: { readonly from: Position; readonly to: Position },
  { player, dirt }: CaverunState,
): Features {
  const covered = CAVE.tiles.filter((tile) => {
    const { row, col } = positionOf(tile);
    return row >= from.row && row <= to.row && col >= from.col && col <= to.col;
  });
  const taken = covered.filter((tile) => tile === player || !dirt.has(tile));
  if (fact.rule === 'rectangle-off-board') {
    const off = [from, to].filter((corner) => tileOf(corner) === undefined);
    yield 'a rectangle leaves the board';
    if (covered.length === 0) yield 'a rectangle is wholly off the board';
    else if (off.length === 1 && taken.length === 0) yield* offBoard('a corner of a rectangle', off[0]!);
    return;
  }
  yield 'a rectangle covers an occupied tile';
  if (taken.length > 1) return;
  yield `a rectangle covers ${NOUNS[fact.by]}`;
  const { row, col } = positionOf(fact.tile);
  const isCorner = [from.row, to.row].includes(row) && [from.col, to.col].includes(col);
  const place = !isCorner
    ? 'away from its corners'
    : fact.tile === covered.at(-1)
      ? 'with its last corner'
      : 'with a corner';
  if (covered.length > 1) yield `a rectangle covers something ${place}`;
}

const REFUSALS = [
  ['place-off-board', 'one that is off the board'],
  ['place-occupied', 'one that is on an occupied tile'],
  ['rectangle-off-board', 'a rectangle that is off the board'],
  ['rectangle-occupied', 'a rectangle that is on an occupied tile'],
] as const;

function* offBoard(what: string, { row, col }: Position): Features {
  const off = (
    [
      ['row', row],
      ['column', col],
    ] as const
  ).filter(([, index]) => CAVE.at(index, 0) === undefined);
  if (off.length > 1) yield `${what} is off the board both ways`;
  for (const [line, index] of off) {
    const place =
      index === -1 || index === CAVE.width ? `in ${line} ${index}` : `in a ${line} far off the board`;
    if (off.length === 1) yield `${what} is ${place}`;
  }
}
