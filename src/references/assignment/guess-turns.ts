import { tailOf } from '../../check/differences/lines.ts';
import type { RunTurn } from '../../check/run.ts';
import { type BoardLayout, partsOf, wordingOf } from '../../core/program/board-layout.ts';
import { commonest } from '../../core/words.ts';
import { Observation } from './observation.ts';

/** How the answer to a line ends. */
type Ending = 'silence' | 'prompt' | 'board' | 'line';

/** Shares some output out among the lines that led to it, by how the answers to like lines end in other cases. */
export class TurnGuesser {
  private readonly prompts = new Set<string>();
  private readonly endings = new Map<string, Ending[]>();

  constructor(
    others: readonly Observation[],
    private readonly layouts: readonly BoardLayout[],
  ) {
    for (const other of others) {
      for (const [turn, output] of other.outputs.slice(0, other.read + 1).entries()) {
        const prompt = tailOf(output).trim() && tailOf(output);
        if (prompt) this.prompts.add(prompt);
        const ending =
          output === '' ? 'silence' : prompt ? 'prompt' : other.hasBoardAt(turn) ? 'board' : 'line';
        const key =
          turn === 0
            ? ''
            : keyOf(other.lines[turn - 1]!, other.promptAt(turn - 1), other.isInPlayAt(turn - 1));
        if (!this.endings.get(key)?.push(ending)) this.endings.set(key, [ending]);
      }
    }
  }

  guess(lines: readonly string[], output: string): Observation {
    const turns: RunTurn[] = [];
    let [rest, prompt, isInPlay] = [output, '', false];
    for (const line of [undefined, ...lines]) {
      const key = line === undefined ? '' : keyOf(line, prompt, isInPlay);
      const usual = commonest(this.endings.get(key) ?? []) ?? (this.prompts.size > 0 ? 'prompt' : 'board');
      const own = rest.slice(0, this.lengthOf(usual, rest));
      turns.push({ output: own, features: [] });
      rest = rest.slice(own.length);
      if (own) prompt = tailOf(own).trim();
      isInPlay ||= partsOf(this.layouts, own).some((part) => 'picture' in part);
    }
    return new Observation(
      lines,
      { turns: [...turns, { output: rest, features: [] }], isGuess: true },
      this.layouts,
    );
  }

  private lengthOf(ending: Ending, text: string): number {
    if (ending === 'silence') return 0;
    if (ending === 'line') return text.indexOf('\n') + 1;
    if (ending === 'prompt')
      return Math.min(
        text.length,
        ...[...this.prompts]
          .filter((each) => text.includes(each))
          .map((each) => text.indexOf(each) + each.length),
      );
    const board = partsOf(this.layouts, text).find((part) => 'picture' in part);
    return board ? text.indexOf(board.picture) + board.picture.length + 1 : text.indexOf('\n') + 1;
  }
}

/** A line's first word may be a number that is a command. */
const keyOf = (line: string, prompt: string, isInPlay: boolean): string =>
  JSON.stringify([isInPlay, prompt, prompt ? '' : /\S*/.exec(line)![0], wordingOf(line)]);
