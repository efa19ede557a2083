import { sameValue } from '../../core/defaults/plain-data.ts';
import type { Printer } from '../../core/game/display.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import type { Fact } from '../../core/game/trace.ts';
import type { Tile } from '../../core/grid.ts';
import { inSlices, type Work } from '../../core/work.ts';
import type { Question } from '../formats/questions.ts';
import { fold } from '../stream/fold.ts';
import { markBit } from './marks.ts';
import type { Timeline } from './timeline.ts';

/** A question that each turn answers with yes or no. */
export type Breakpoint =
  /** The turn has one of the game's marks. */
  | { readonly kind: 'mark'; readonly mark: string }
  /** The turn changed what is on a tile, even if it changed back. */
  | { readonly kind: 'tile'; readonly tile: Tile }
  /** The turn changed a field of the state. A nested one is named by its path, as in `boxes.2.row`. */
  | { readonly kind: 'field'; readonly field: string }
  /** The turn is one of those that are the answer to a question about a program's run. */
  | {
      readonly kind: 'program';
      readonly label: string;
      readonly question: Question;
      readonly turns: readonly number[];
    }
  /** The turn's command or one of its messages holds this text, in any letter case. */
  | { readonly kind: 'text'; readonly text: string };

/** Every turn that any of the breakpoints matches. */
export function* findAll(timeline: Timeline, breakpoints: readonly Breakpoint[], after = 0): Work<number[]> {
  const found: number[] = [];
  yield* inSlices(
    after,
    timeline.length,
    (from, to) => void found.push(...matches(timeline, breakpoints, from, to)),
  );
  return found;
}

/** The nearest match after a turn. */
export function findNext(
  timeline: Timeline,
  breakpoints: readonly Breakpoint[],
  turn: number,
): Work<number | undefined> {
  return inSlices(turn, timeline.length, (from, to) => matches(timeline, breakpoints, from, to)[0]);
}

/** The nearest match before a turn. */
export function findPrevious(
  timeline: Timeline,
  breakpoints: readonly Breakpoint[],
  turn: number,
): Work<number | undefined> {
  return inSlices(0, turn - 1, (from, to) => matches(timeline, breakpoints, from, to).at(-1), true);
}

/** Is shown each turn in order, and says whether it matches. */
interface Test {
  /** Is shown each fact of the turn first. */
  report?(fact: Fact, state: object): void;
  matches(state: object, event: GameEvent): boolean;
}

/** The matching turns after `from`, up to and including `to`. */
function matches(timeline: Timeline, breakpoints: readonly Breakpoint[], from: number, to: number): number[] {
  const { game } = timeline;
  const found: number[] = [];
  const marks = breakpoints.reduce(
    (bits, each) => bits | (each.kind === 'mark' ? markBit(game, each.mark) : 0),
    0,
  );
  const listed = new Set(breakpoints.flatMap((each) => (each.kind === 'program' ? each.turns : [])));
  const isMarked = (turn: number): boolean =>
    (marks !== 0 && (timeline.marksAt(turn) & marks) !== 0) || listed.has(turn);
  const others = breakpoints.filter((each) => each.kind !== 'mark' && each.kind !== 'program');
  // Playing the whole slice at once is quicker than turn by turn, as `marksAt` would.
  timeline.stateAt(to);
  if (others.length === 0) {
    for (let turn = from + 1; turn <= to; turn++) if (isMarked(turn)) found.push(turn);
    return found;
  }

  const start = timeline.stateAt(from);
  const tests = others.map((each) => testFor(game, each, start));
  const report = (fact: Fact, state: object): void => tests.forEach((test) => test.report?.(fact, state));
  let turn = from;
  fold(game, start, timeline.events(from, to), {
    trace: { detailed: false, report },
    afterEvent(state, event) {
      let matched = isMarked(++turn);
      // No short cut: a test that watches for changes must see every turn.
      for (const test of tests) matched = test.matches(state, event) || matched;
      if (matched) found.push(turn);
    },
  });
  return found;
}

function testFor(
  game: FullGame,
  breakpoint: Exclude<Breakpoint, { kind: 'mark' | 'program' }>,
  start: object,
): Test {
  switch (breakpoint.kind) {
    case 'tile':
      return tileTest(game, breakpoint.tile, start);
    case 'field': {
      const path = game.appearance ? ['numbers', breakpoint.field] : breakpoint.field.split('.');
      // A nested field changes in place, so its old value must be kept apart.
      return { matches: changeOf((state) => valueAt(game.copy(state), path), start) };
    }
    case 'text':
      return textTest(game, breakpoint.text.toLowerCase());
  }
}

function tileTest(game: FullGame, tile: Tile, start: object): Test {
  const hasChanged = changeOf((state) => game.explain.contents(state, tile), start);
  let changed = false;
  return {
    // A death is marked, and is how a tile comes to change and change back.
    report(fact, state) {
      if (game.rules[fact.rule]?.mark) changed = hasChanged(state) || changed;
    },
    matches(state) {
      const matched = hasChanged(state) || changed;
      changed = false;
      return matched;
    },
  };
}

function textTest(game: FullGame, wanted: string): Test {
  const holds = (text: string): boolean =>
    text.length >= wanted.length && text.toLowerCase().includes(wanted);
  let messages = '';
  // Boards are not drawn, as they are not searched.
  const printer: Printer = { say: (text) => void (messages += text === game.prompt ? '' : text), show() {} };
  return {
    report: (fact, state) => game.display.print(fact, state, printer),
    matches(_, event) {
      const matched = holds(event.name) || holds(messages);
      messages = '';
      return matched;
    },
  };
}

function changeOf(read: (state: object) => unknown, start: object): (state: object) => boolean {
  let previous = read(start);
  return (state) => {
    const before = previous;
    previous = read(state);
    return !sameValue(before, previous);
  };
}

function valueAt(state: object, path: readonly string[]): unknown {
  return path.reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], state);
}
