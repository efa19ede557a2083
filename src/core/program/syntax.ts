import { END_OF_INPUT, type GameEvent, type Syntax } from '../game/syntax.ts';

const BLANK_LINE = '(blank line)';
/** A line that was typed just like one of our two names is stored after a backslash. */
const LIKE_A_NAME = /^\\*\((blank line|end of input)\)$/;

export const INPUT_ENDED: GameEvent = Object.freeze({ text: '', name: END_OF_INPUT });

export function eventOfLine(text: string): GameEvent {
  return { text, name: text === '' ? BLANK_LINE : LIKE_A_NAME.test(text) ? `\\${text}` : text };
}

/** Each line is a command, exactly as it was typed. */
export const PROGRAM_SYNTAX: Syntax<{ readonly hasEnded: boolean }> = {
  reader: ({ hasEnded }) => ({
    read: (line) => ({ events: [eventOfLine(line)] }),
    end: () => ({ events: hasEnded ? [] : [INPUT_ENDED] }),
  }),
  eventNamed(name) {
    if (name === '' || name.includes('\n')) return undefined;
    if (name === END_OF_INPUT) return INPUT_ENDED;
    return eventOfLine(name === BLANK_LINE ? '' : LIKE_A_NAME.test(name) ? name.slice(1) : name);
  },
  fits: ({ hasEnded }) => !hasEnded,
};
