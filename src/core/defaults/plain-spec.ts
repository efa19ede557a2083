import memoizeOne from 'memoize-one';
import type { FullGame } from '../game/full-game.ts';
import { eventsUpTo, type PlayedTurn, type Spec } from '../game/spec.ts';
import { isOver } from '../game/status.ts';
import type { Fact } from '../game/trace.ts';
import { eventsOffered } from '../search/breadth-first.ts';
import { quote } from '../words.ts';
import { cellsOf } from './board.ts';
import { nameOfCharacter } from './explainer.ts';
import { lineSaid } from './referee.ts';

const ONLY_STAGE = '1';
const SEARCH_BUDGET = 20_000;
const PERCENT_ON_A_ROUTE = 15;

/** The spec of a game that has none of its own. It knows the game by its `commands`, messages and board. */
export function plainSpec(game: FullGame): Spec {
  const named = [...new Set(Object.values(game.rules).flatMap(({ stage }) => stage ?? []))];
  const stages =
    named.length > 0 ? named.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })) : [ONLY_STAGE];
  // Wandering seldom wins.
  const route = memoizeOne(() => game.solve?.(game.start(''), SEARCH_BUDGET));

  return {
    stages,
    weights: [...new Set(stages.map((stage) => stage.split('.')[0]))].map(() => 1),
    stageOf: ({ rule }) => game.rules[rule]?.stage ?? stages[0]!,
    // A command that is not on offer may mean anything to another program.
    allows: ({ after }, event) => eventsOffered(game, after).some(({ name }) => name === event.name),
    // One more command shows whether a program plays on after the end.
    closings: (last) => [{ events: isOver(game.status(last.after)) ? eventsUpTo(last).slice(0, 1) : [] }],
    features: (turn) => featuresOf(game, turn),
    opening(random, _limit, parent) {
      if (parent) return { setup: '', events: eventsUpTo(parent) };
      const solution = random.chance(PERCENT_ON_A_ROUTE) ? route() : undefined;
      return { setup: '', events: solution?.outcome === 'won' ? solution.events : [] };
    },
    phrase(random, state) {
      const offered = eventsOffered(game, state);
      return offered.length > 0 ? [random.pick(offered)] : [];
    },
  };
}

function featuresOf(game: FullGame, turn: PlayedTurn): string[] {
  const outcomesOf = ({ facts }: PlayedTurn): string[] =>
    facts.flatMap((fact) => outcomeOf(game, fact) ?? []);
  const outcomes = outcomesOf(turn);
  const earlier = new Set<string>();
  for (let each = turn.previous; each && outcomes.length > 0; each = each.previous)
    for (const outcome of outcomesOf(each)) earlier.add(outcome);
  const { text } = turn.event!;
  const kind = `the command is ${/\d/.test(text) ? 'like ' : ''}${quote(withoutNumbers(text))}`;
  return [
    kind,
    `the command is ${quote(text)}`,
    ...outcomes,
    ...[...outcomes, ...changesOf(game, turn)].map((outcome) => `${kind} and ${outcome}`),
    ...outcomesOf(turn.previous!).flatMap((before) =>
      outcomes.map((now) => `${now} straight after ${before}`),
    ),
    ...[...earlier].flatMap((before) => outcomes.map((now) => `${now} some time after ${before}`)),
  ];
}

function outcomeOf(game: FullGame, fact: Fact): string | undefined {
  const line = lineSaid(fact);
  if (line !== undefined)
    return line.trim() === '' ? undefined : `the game says ${quote(withoutNumbers(line))}`;
  const { phase, statement } = game.rules[fact.rule]!;
  return phase === 'Output'
    ? undefined
    : statement.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, '');
}

function changesOf(game: FullGame, { before, after }: PlayedTurn): string[] {
  const [was, now] = [game.board(before), game.board(after)];
  const changes = now.flatMap((row, index) => {
    if (row === was[index]) return [];
    const [old, characters] = [cellsOf(was[index]), cellsOf(row)];
    return characters.flatMap((character, col) =>
      (old[col] ?? character) === character
        ? []
        : `${nameOfCharacter(game, old[col]!)} becomes ${nameOfCharacter(game, character)}`,
    );
  });
  return changes.length > 0 ? [...new Set(changes)] : ['the board stays as it is'];
}

const withoutNumbers = (line: string): string => line.trim().replace(/-?\d+(\.\d+)?/g, 'N');
