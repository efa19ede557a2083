import type { CommandReader, Problem, Reading } from '../../game/syntax.ts';
import { quote } from '../../words.ts';
import {
  type CaverunEvent,
  type Command,
  INPUT_ENDED,
  START,
  toEvent,
  UNKNOWN_PREFIX,
} from '../rules/events.ts';
import { tileOf } from '../rules/setup.ts';
import { type CaverunState, NOWHERE } from '../rules/state.ts';
import { parseCommand, type Phase, tokenise, tokensOf } from './grammar.ts';

/** What a run of tokens holds, and where it leaves the reader. */
interface Sentence extends Reading<CaverunEvent> {
  readonly phase: Phase;
  readonly unfinished?: Unfinished;
}

interface Unfinished {
  readonly tokens: readonly string[];
  readonly usage: string;
}

/** Long games repeat a few short lines, so those are parsed once. */
const REMEMBERED_LINES = 1000;
const REMEMBERED_LENGTH = 12;

/** Equal commands share an event, however they are spread over lines. */
const eventsBySpelling = new Map<string, CaverunEvent>();
const REMEMBERED_EVENTS = 20_000;

export class CaverunReader implements CommandReader<CaverunEvent> {
  private last: Sentence;
  private lastLine = 0;
  private readonly playLines = new Map<string, Sentence>();

  constructor({ status, player }: CaverunState) {
    this.last = { events: [], phase: player === NOWHERE ? 'spawn' : status === 'setup' ? 'setup' : 'play' };
  }

  read(line: string, lineNumber: number): Reading<CaverunEvent> {
    const { phase, unfinished } = this.last;
    const sentence = unfinished ? parse(line, phase, unfinished) : this.parseAlone(line);
    if (typeof sentence !== 'string') return this.accept(sentence, lineNumber);

    // Were an unfinished command kept at all costs, one slip would swallow every good line after it.
    const alone = unfinished ? this.parseAlone(line) : sentence;
    if (typeof alone === 'string') {
      return {
        events: [],
        problem: { line: lineNumber, message: `skipped ${quote(line.trim())}: ${sentence}` },
      };
    }
    const problem = this.dropUnfinished();
    return { events: this.accept(alone, lineNumber).events, problem };
  }

  end(): Reading<CaverunEvent> {
    const events = this.last.phase === 'setup' ? [INPUT_ENDED] : [];
    return { events, problem: this.dropUnfinished() };
  }

  private accept(sentence: Sentence, lineNumber: number): Sentence {
    if (!this.last.unfinished || sentence.events.length > 0) this.lastLine = lineNumber;
    return (this.last = sentence);
  }

  private dropUnfinished(): Problem | undefined {
    const { phase, unfinished } = this.last;
    if (!unfinished) return undefined;
    this.last = { events: [], phase };
    const message = `skipped the unfinished ${quote(unfinished.tokens.join(' '))}: ${unfinished.usage}`;
    return { line: this.lastLine, message };
  }

  private parseAlone(line: string): Sentence | string {
    const { phase } = this.last;
    if (phase !== 'play' || line.length > REMEMBERED_LENGTH) return parse(line, phase);
    const known = this.playLines.get(line);
    if (known) return known;
    const sentence = parse(line, phase);
    if (typeof sentence !== 'string' && this.playLines.size < REMEMBERED_LINES)
      this.playLines.set(line, sentence);
    return sentence;
  }
}

/** Reads a whole line, which may finish a command, or says why it does not read as commands. */
function parse(line: string, from: Phase, begun?: Unfinished): Sentence | string {
  const events: CaverunEvent[] = [];
  let [phase, unfinished] = [from, begun];
  for (const token of tokensOf(line)) {
    const tokens = unfinished ? [...unfinished.tokens, token] : [token];
    const parsed = parseCommand(tokens, 0, phase);
    if (parsed.kind === 'wrong') return parsed.cause;
    unfinished = parsed.kind === 'unfinished' ? { tokens, usage: parsed.usage } : undefined;
    if (parsed.kind === 'unfinished') continue;
    events.push(sharedEvent(parsed.command, phase + tokens.join(' ')));
    phase = phaseAfter(parsed.command, phase);
  }
  return { events, phase, unfinished };
}

function sharedEvent(command: Command, spelling: string): CaverunEvent {
  let event = eventsBySpelling.get(spelling);
  if (!event) {
    if (eventsBySpelling.size === REMEMBERED_EVENTS) eventsBySpelling.clear();
    eventsBySpelling.set(spelling, (event = toEvent(command)));
  }
  return event;
}

function phaseAfter(command: Command, phase: Phase): Phase {
  if (command.type === 'spawn' && tileOf(command.at) !== undefined) return 'setup';
  return command.type === 'start' ? 'play' : phase;
}

/** A letter that means nothing in setup, as an event. */
export function unknownCommand(letter: string): CaverunEvent | undefined {
  const isUnknown = /^[a-z]$/i.test(letter) && parseCommand([letter], 0, 'setup').kind === 'wrong';
  return isUnknown ? toEvent({ type: 'unknown', letter }) : undefined;
}

export function eventNamed(name: string): CaverunEvent | undefined {
  if (name === START.name) return START;
  if (name === INPUT_ENDED.name) return INPUT_ENDED;
  if (name.startsWith(UNKNOWN_PREFIX)) return unknownCommand(name.slice(UNKNOWN_PREFIX.length));
  const tokens = tokenise(name);
  for (const phase of ['play', 'setup', 'spawn'] as const) {
    const parsed = parseCommand(tokens, 0, phase);
    if (parsed.kind === 'command' && parsed.length === tokens.length) return toEvent(parsed.command);
  }
  return undefined;
}
