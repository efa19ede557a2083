import { nameOfLine } from '../../check/differences/lines.ts';
import { type Form, type Use, wordsOf } from './form.ts';
import type { Grammar } from './grammar.ts';
import type { Observation } from './observation.ts';

// What the examples cannot show of a grammar is asked of the model.

/** Undefined if the model breaks down. `constants` are those that it compared the probe with. */
export type Probe = (
  lines: readonly string[],
  probe?: number,
) => Promise<{ observation: Observation; constants: readonly number[] } | undefined>;

/** No example has it, and it fits in a short. */
const FAR_AWAY = 7777;
const USES_TO_PROBE = 3;
const EXAMPLES_TO_ASK = 8;

/**
 * Lets each number pass a limit that the model itself tests for, by one. A limit is a constant that the model holds
 * the number against, in a turn that then has a message which it lacks when all is well.
 */
export async function widenToLimits({ forms }: Grammar, probe: Probe): Promise<void> {
  const messagesOf = ({ example, line }: Use): string[] => example.messagesAt(line + 1).map(nameOfLine);

  async function widen(form: Form, index: number, far: number): Promise<void> {
    for (const { example, line } of form.uses.slice(0, USES_TO_PROBE)) {
      const text = wordsOf(example.lines[line]!).with(index, String(far)).join('');
      const { observation, constants = [] } =
        (await probe([...example.lines.slice(0, line), text], far)) ?? {};
      const isRefusal = (message: string): boolean =>
        form.uses.some((use) => !messagesOf(use).includes(message));
      const limits = constants.filter((constant) => Math.abs(constant) < FAR_AWAY);
      if (!observation || limits.length === 0 || !messagesOf({ example: observation, line }).some(isRefusal))
        continue;
      return form.widen(index, far > 0 ? Math.max(...limits) + 1 : Math.min(...limits) - 1);
    }
  }
  for (const form of forms)
    await Promise.all(
      [...form.ranges.keys()].flatMap((index) => [FAR_AWAY, -FAR_AWAY].map((far) => widen(form, index, far))),
    );
}

/** The commands that change nothing, and show what the board does not. */
export async function findQueries(grammar: Grammar, probe: Probe): Promise<Form[]> {
  const queries: Form[] = [];
  for (const form of grammar.forms.filter(
    ({ ranges, place }) => ranges.size === 0 && grammar.mayEndAt(place),
  )) {
    const line = form.spell([]);
    const games = grammar.examples
      .filter(({ places }) => places.at(-1) === form.place)
      .slice(-EXAMPLES_TO_ASK);
    const answers = await Promise.all(
      games.map(async ({ lines, outputs }) => {
        const twice = (await probe([...lines, line, line]))?.observation;
        const [first, second, last] = twice?.outputs.slice(-3) ?? [];
        const shown = outputs.filter((_, turn) => lines[turn - 1] !== line).join('');
        const isBoardAgain = twice
          ?.partsAt(lines.length + 1)
          .some((part) => 'picture' in part && shown.includes(part.picture));
        return first === second && last === outputs.at(-1) && !isBoardAgain ? first : undefined;
      }),
    );
    if (answers.every(Boolean) && new Set(answers).size > 1) queries.push(form);
  }
  return queries;
}
