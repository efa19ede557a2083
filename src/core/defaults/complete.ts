import { PLAIN_FRAME } from '../frames/plain-frame.ts';
import type { AnyGame, FullGame } from '../game/full-game.ts';
import type { Game, Row } from '../game/game.ts';
import type { GameEvent } from '../game/syntax.ts';
import type { Fact } from '../game/trace.ts';
import { Grid } from '../grid.ts';
import { InputError } from '../input-error.ts';
import { breadthFirst } from '../search/breadth-first.ts';
import { finish } from '../work.ts';
import { checkedBoard, gridOfBoard } from './board.ts';
import { plainExplainer } from './explainer.ts';
import { calling } from './game-error.ts';
import { levelFiles } from './level-files.ts';
import { lineSyntax } from './line-syntax.ts';
import { checkMembers } from './members.ts';
import { namedRules } from './named-rules.ts';
import { flatStates, NESTED_STATES } from './nested-state.ts';
import { printing, refereed } from './referee.ts';

/** What is loosely typed here is checked as it runs, since an author's game may be JavaScript. */
type Given = Game<object, unknown, Fact>;

const completed = new WeakMap<object, FullGame>();

/** The one door by which every game comes in. A game always gives the same full game, and a full game itself. */
export function complete<State extends object, Event extends GameEvent, F extends Fact>(
  game: AnyGame<State, Event, F> | Game<State, Event, F>,
): FullGame<State, Event, F> {
  let full = completed.get(game);
  if (!full) {
    checkMembers(game);
    full = withDefaults(game as Given);
    completed.set(game, full).set(full, full);
  }
  return full as FullGame<State, Event, F>;
}

function withDefaults(game: Given): FullGame {
  const { id, name = id, prompt = '', keys, tiles, size, appearance } = game;
  const status = game.status?.bind(game) ?? NESTED_STATES.status;
  const board = (state: object): readonly Row[] =>
    calling('board', () => (game.display ? game.board(state) : checkedBoard(game.board(state))));
  const picture = (state: object): string => board(state).join('\n');
  const grid = size === undefined ? undefined : new Grid(size);
  const overlays = game.overlays?.map((overlay) => ({
    name: overlay.name,
    annotate: (state: object, facts: readonly Fact[]) =>
      calling(`overlay "${overlay.name}"`, () => [...overlay.annotate(state, facts)]),
  }));

  const full: FullGame = {
    id,
    name,
    prompt,
    keys,
    tiles,
    size,
    appearance,
    overlays,
    board,
    ...(game.flat ? flatStates(game.copy?.bind(game)) : NESTED_STATES),
    ...namedRules(game),
    status,
    start: (setup) => startOf(game, setup),
    reduce: game.display ? (game.reduce.bind(game) as FullGame['reduce']) : refereed(game),
    gridOf: (state) => grid ?? gridOfBoard(board(state)),
    syntax: game.syntax ?? lineSyntax(game, status),
    files: game.files ?? levelFiles(game),
    display: game.display ?? { ...printing(game), picture, truth: picture, frame: PLAIN_FRAME },
    explain: game.explain ?? plainExplainer({ tiles, overlays }, board),
    commands: game.commands && ((state) => calling('commands', () => game.commands!(state).map(String))),
    movesLeftIn: game.movesLeftIn?.bind(game),
    ...(game.solve || !game.commands
      ? { solve: game.solve?.bind(game) }
      : {
          search: (state, budget) => breadthFirst(full, state, budget),
          solve: (state, budget) => finish(breadthFirst(full, state, budget)),
        }),
  };
  return full;
}

function startOf(game: Given, setup: string): object {
  if (game.files) return game.start(setup);
  const state: unknown = calling('start', () => game.start(setup));
  if (typeof state === 'object' && state !== null) return state;
  throw new InputError("the game's start should return its state, as in start: () => ({ score: 0 })");
}
