import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../../core/input-error.ts';
import {
  AppearanceSchema,
  checkVersion,
  parseJson,
  TurnNumber,
  validate,
  VERSION,
} from '../../events/formats/schema.ts';
import type { GameReference } from '../../references/game-reference.ts';
import { readWholeText } from '../files/read-files.ts';
import type { NamedCase } from '../suite/cases.ts';

// What `suite` writes beside an assignment's pairs: all that they cannot say of themselves. docs/recording-format.md has it.

export const INDEX_FILE = 'assignment.json';

const Entry = v.object({
  title: v.string(),
  /** Of the pair as it was written. If that has changed, the members below no longer hold. */
  digest: v.string(),
  /** For each turn that the model played: the length of its output, and its stage. */
  lengths: v.array(TurnNumber),
  stages: v.array(v.string()),
  tested: v.optional(v.array(TurnNumber)),
});

const IndexSchema = v.object({
  source: v.string(),
  appearance: AppearanceSchema,
  cases: v.record(v.string(), Entry),
});

export type Index = v.InferOutput<typeof IndexSchema>;

export const digestOf = (input: string, output: string): string =>
  createHash('sha256')
    .update(JSON.stringify([input, output]))
    .digest('hex')
    .slice(0, 16);

export function indexText({ game, sourceName }: GameReference, cases: readonly NamedCase[]): string {
  const entries = cases.map(
    ({ name, case: { title, tested, lines }, input, output, turns, hasGuessedTurns }) => {
      const over = turns.findIndex(({ isGameOver }) => isGameOver);
      const played = turns.slice(0, Math.max(over, lines.length) + 1);
      const entry = {
        title,
        digest: hasGuessedTurns ? '' : digestOf(input, output),
        lengths: played.map((turn) => turn.output.length),
        stages: played.map((turn) => turn.stages[0]),
        tested,
      };
      return `${JSON.stringify(name)}:${JSON.stringify(entry)}`;
    },
  );
  const head = JSON.stringify({ version: VERSION, source: sourceName, appearance: game.appearance });
  return `${head.slice(0, -1)},"cases":{\n${entries.join(',\n')}\n}}\n`;
}

export async function readIndex(folder: string): Promise<Index | undefined> {
  const path = join(folder, INDEX_FILE);
  if (!existsSync(path)) return undefined;
  const text = await readWholeText(path);
  return InputError.within(path, () => {
    const data = parseJson(text);
    checkVersion(data);
    return validate(IndexSchema, data);
  });
}
