import { complete } from '../defaults/complete.ts';
import { plainExplainer } from '../defaults/explainer.ts';
import type { Printer } from '../game/display.ts';
import type { FullGame } from '../game/full-game.ts';
import type { Game } from '../game/game.ts';
import { END_OF_INPUT, type GameEvent } from '../game/syntax.ts';
import type { Fact, Trace } from '../game/trace.ts';
import { commonest } from '../words.ts';
import type { Appearance } from './appearance.ts';
import { numbersOf, partsOf } from './board-layout.ts';
import { findLayouts } from './find-layouts.ts';
import { LayoutFrame } from './layout-frame.ts';
import { PROGRAM_SYNTAX } from './syntax.ts';

// A program as a game. It has no rules: each event carries what was printed for it, and its setup is the greeting.

export const PROGRAM_ID = 'program';

export interface ProgramState {
  /** The last board that was printed. It is empty until there is one. */
  picture: string;
  /** From the status lines of that board. Each is NaN until then. */
  numbers: Readonly<Record<string, number>>;
  /** The last lines of the terminal, with what was typed among them. */
  screen: string;
  greeting: string;
  hasEnded: boolean;
}

type ProgramFact = Fact & { readonly text?: string };

const SCREEN_LENGTH = 2000;

const RULES = {
  printed: { phase: 'Output', statement: 'Text is printed.' },
  'board-shown': { phase: 'Output', statement: 'The board is printed.' },
  unanswered: { phase: 'Input', statement: 'The model has not been given this line.' },
};

const games = new Map<string, FullGame>();

/** One appearance always gives the same game. */
export function programGame({ name = '', prompt = '', layouts = [] }: Partial<Appearance> = {}): FullGame {
  const appearance = { name, prompt, layouts };
  const key = JSON.stringify(appearance);
  if (!games.has(key)) games.set(key, complete(gameOf(appearance)) as FullGame);
  return games.get(key)!;
}

/** How a program looks, from what some of its turns printed. */
export function appearanceOf(outputs: readonly string[], name = ''): Appearance {
  const tails = outputs
    .map((output) => output.slice(output.lastIndexOf('\n') + 1))
    .filter((tail) => tail.trim());
  const usual = commonest(tails.reverse());
  // Output is cut after each prompt, so text that is also part of something else is none.
  const isOnlyPrompt = (text: string): boolean =>
    outputs.every(
      (output) => !output.slice(0, output.endsWith(text) ? -text.length : undefined).includes(text.trimEnd()),
    );
  return { name, prompt: usual && isOnlyPrompt(usual) ? usual : '', layouts: findLayouts(outputs) };
}

function gameOf(appearance: Appearance): Game<ProgramState, GameEvent, ProgramFact> {
  const { name, prompt, layouts } = appearance;
  const frame = new LayoutFrame(layouts);
  const labels = layouts.flatMap((layout) => numbersOf(layout, layout.sample)).map(([label]) => label);
  const board = ({ picture }: ProgramState): string[][] => (picture ? frame.tiles(picture) : [[' ']]);
  const picture = (state: ProgramState): string => state.picture;

  function take(
    state: ProgramState,
    output: string,
    trace?: Pick<Trace<ProgramState, ProgramFact>, 'report'>,
  ): void {
    const screen = state.screen + output;
    state.screen = screen.length > SCREEN_LENGTH ? screen.slice(-SCREEN_LENGTH).replace(/^.*\n/, '') : screen;
    for (const part of partsOf(layouts, output)) {
      if ('picture' in part) {
        const shown = numbersOf(frame.layoutOf(part.picture)!, part.picture.split('\n'));
        [state.picture, state.numbers] = [part.picture, { ...state.numbers, ...Object.fromEntries(shown) }];
        trace?.report({ rule: 'board-shown' }, state);
      } else {
        for (const text of part.text.split(/(?<=\n)/))
          trace?.report({ rule: text === prompt ? 'prompted' : 'printed', text }, state);
      }
    }
  }
  function print({ rule, text }: ProgramFact, state: ProgramState, printer: Printer<ProgramState>): void {
    if (rule === 'board-shown') printer.show(state);
    else if (text) printer.say(text);
  }
  function start(greeting: string, report?: Trace<ProgramState, ProgramFact>['report']): ProgramState {
    const numbers = Object.fromEntries(labels.map((label) => [label, NaN]));
    const state = { picture: '', numbers, screen: '', greeting, hasEnded: false };
    take(state, greeting, report && { report });
    return state;
  }

  return {
    id: PROGRAM_ID,
    name: name || 'A program',
    appearance,
    prompt,
    flat: true,
    start: (greeting) => start(greeting),
    reduce(state, { name: command, text, printed }, trace?: Trace<ProgramState, ProgramFact>) {
      state.hasEnded = command === END_OF_INPUT;
      if (!state.hasEnded) state.screen += `${text}\n`;
      if (printed === undefined) trace?.report({ rule: 'unanswered' }, state);
      else take(state, printed, trace);
    },
    board,
    status: (state) =>
      state.hasEnded ? 'left' : state.picture === '' && layouts.length > 0 ? 'setup' : 'playing',
    syntax: PROGRAM_SYNTAX,
    files: {
      isRemark: () => false,
      recognise: () => ({
        understood: 1,
        foreign: 0,
        open: () => ({ setup: '', setupLines: 0, notices: [] }),
      }),
      plainFile: 'its input',
      spellSetup: () => '',
    },
    display: {
      greet: ({ greeting }, printer) => void start(greeting, (fact, state) => print(fact, state, printer)),
      print,
      picture,
      truth: picture,
      frame,
    },
    rules: { ...RULES, prompted: { phase: 'Output', statement: 'It asks for a line.' } },
    describeFact: ({ rule, text }) =>
      text === undefined
        ? RULES[rule as keyof typeof RULES].statement
        : text.trim()
          ? `Printed "${text.trimEnd()}"`
          : 'Printed a blank line.',
    explain: {
      ...plainExplainer({}, board as (state: object) => string[][]),
      state: ({ numbers }) =>
        Object.fromEntries(
          Object.entries(numbers).map(([label, value]) => [label, Number.isNaN(value) ? '' : String(value)]),
        ),
    },
  };
}
