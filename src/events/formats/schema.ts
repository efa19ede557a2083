import * as v from 'valibot';
import { LONGEST_SIDE } from '../../core/defaults/board.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import { GAMES } from '../../core/games.ts';
import { InputError } from '../../core/input-error.ts';
import type { Appearance } from '../../core/program/appearance.ts';
import { startsOf } from '../../core/program/board-layout.ts';
import { PROGRAM_ID, programGame } from '../../core/program/game.ts';
import { list, quote } from '../../core/words.ts';
import { withSkip } from '../recording/recording.ts';
import type { Output } from '../stream/output.ts';

// What files, links and browser saves have in common. `docs/recording-format.md` specifies all three.

export const VERSION = 1;

export const TurnNumber = v.pipe(v.number(), v.integer(), v.minValue(0));

export const outputEntries = {
  said: v.optional(v.string(), ''),
  saw: v.optional(v.string()),
  later: v.optional(v.string(), ''),
};

const Cells = (most: number): v.GenericSchema<number> => v.pipe(TurnNumber, v.minValue(1), v.maxValue(most));
const Axis = v.object({
  first: TurnNumber,
  count: Cells(LONGEST_SIDE),
  step: Cells(LONGEST_SIDE),
  size: Cells(LONGEST_SIDE),
});
const BoardLayout = v.pipe(
  v.object({ sample: v.array(v.nullable(v.string())), rows: Axis, columns: Axis, characters: v.string() }),
  v.check(
    ({ sample, rows, columns }) =>
      [rows, columns].every(({ size, step }) => size <= step) &&
      startsOf(rows).at(-1)! + rows.size <= sample.length,
  ),
);

export const AppearanceSchema = v.object({
  name: v.string(),
  prompt: v.string(),
  layouts: v.array(BoardLayout),
});

export const titleEntries = {
  game: v.string(),
  appearance: v.optional(AppearanceSchema),
  title: v.optional(v.string(), ''),
  notes: v.optional(v.string(), ''),
  byProgram: v.optional(v.boolean()),
  setup: v.optional(v.string(), ''),
};

export interface StoredOutput {
  readonly said?: string;
  readonly saw?: string;
  readonly later?: string;
}

/** Empty parts are `undefined`, which JSON leaves out. */
export function storeOutput({ before, board, after }: Output): StoredOutput {
  return { said: before || undefined, saw: board, later: after || undefined };
}

export function restoreOutput(game: FullGame, { said = '', saw, later = '' }: StoredOutput): Output {
  const fault = saw === undefined ? undefined : game.display.frame.fault(saw);
  if (fault) throw new InputError(`"saw" ${fault}`);
  return { before: said, board: saw, after: later };
}

/** All of a stored output of a program's game, whose pictures are their own text. */
export function storedText({ said = '', saw, later = '' }: StoredOutput): string {
  return said + (saw === undefined ? '' : `${saw}\n`) + later;
}

export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, FIRST_ISSUE);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = quote(v.getDotPath(issue) ?? 'the value');
  if (issue.input === undefined) throw new InputError(`${field} is missing`);
  throw new InputError(
    `${field} should be ${issue.expected ?? 'a whole number'}, but is ${quote(typeof issue.input === 'string' ? issue.input : issue.received)}`,
  );
}

const FIRST_ISSUE = { abortEarly: true };

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`expected JSON, but found ${quote(text.trim())}`);
  }
}

/** Comes before any other check, as a newer version may have changed anything else. */
export function checkVersion(data: unknown): void {
  const { version } = validate(v.object({ version: v.pipe(TurnNumber, v.minValue(1)) }), data);
  if (version > VERSION) {
    throw new InputError(
      `this is format version ${version}, from a newer Caverun; this one reads up to version ${VERSION}, so upgrade it`,
    );
  }
}

/** The game that something stored names. It is only ever looked up: a name never causes code to be loaded. */
export function gameNamed(
  { game: id, appearance }: { game: string; appearance?: Appearance },
  given?: FullGame,
): FullGame {
  if (id === PROGRAM_ID && !given) return programGame(appearance);
  const game = (given ? [given] : GAMES).find((each) => each.id === id);
  if (game) return game;
  if (given) throw new InputError(`this is a recording of the game ${quote(id)}, not ${quote(given.id)}`);
  throw new InputError(
    `this needs the game ${quote(id)}; give its module, as with --game ./game.js (${list(GAMES.map((each) => quote(each.id)))} need none)`,
  );
}

/** Finds events by name, parsing each name once so that equal commands share an object. */
export function eventFinder(game: FullGame): (name: string, skipped?: boolean) => GameEvent {
  const [played, passed] = [new Map<string, GameEvent>(), new Map<string, GameEvent>()];
  return (name, skipped = false) => {
    const known = skipped ? passed : played;
    let event = known.get(name);
    if (!event) {
      event = game.syntax.eventNamed(name);
      if (!event) throw new InputError(`${quote(name)} is not a ${game.name} command`);
      known.set(name, (event = withSkip(event, skipped)));
    }
    return event;
  };
}
