import { fstatSync } from 'node:fs';
import type { FullGame } from '../../core/game/full-game.ts';
import type { CommandReader, GameEvent, Problem } from '../../core/game/syntax.ts';
import { InputError } from '../../core/input-error.ts';
import { readLines } from '../../events/loading/lines.ts';
import { tellProblem } from '../../system/terminal.ts';
import { displayName, isTyped, readBytes, STDIN } from '../files/read-files.ts';

/** How long a game keeps its greeting back for a pipe that is open but silent, as when a program plays it. */
const PATIENCE_MILLISECONDS = 250;

const NAME = displayName(STDIN);

/** Standard input as a game reads it. */
export class Input {
  private stream: NodeJS.ReadStream | undefined;
  private batches: AsyncGenerator<string[]> | undefined;
  private first: Promise<IteratorResult<string[]>> | undefined;
  private skipped = 0;

  /** The puzzle that piped input begins with, as an exported `.in` file does. Its lines are then no commands. */
  async takeSetup(game: FullGame): Promise<string | undefined> {
    if (!game.files.puzzleReader || isTyped()) return undefined;
    // A stream, unlike a plain read, does not keep the process from exiting while it waits.
    if (!fstatSync(0).isFile()) this.stream = process.stdin;
    this.batches = readLines(this.stream ?? readBytes(STDIN));
    this.first = this.batches.next();
    const silence = new Promise<undefined>((resolve) =>
      setTimeout(() => resolve(undefined), PATIENCE_MILLISECONDS).unref(),
    );
    const head = await Promise.race([this.first.catch(() => undefined), silence]);
    if (!head || head.done) return undefined;
    const { understood, foreign, open } = game.files.recognise(
      head.value.map((text, index) => ({ text, number: index + 1 })),
    );
    const file = understood > foreign ? InputError.within(NAME, open) : undefined;
    if (!file?.setup) return undefined;
    for (const notice of file.notices) tellProblem(NAME, notice);
    this.skipped = Math.min(file.setupLines, head.value.length);
    return file.setup;
  }

  /** The commands as they arrive, with the problems among them. */
  async *commands(reader: CommandReader): AsyncGenerator<readonly GameEvent[] | Problem> {
    let lineNumber = 0;
    let burst: GameEvent[] = [];
    try {
      for await (const lines of this.lines()) {
        for (const line of lines) {
          if (++lineNumber <= this.skipped) continue;
          const { events, problem } = reader.read(line, lineNumber);
          if (problem) {
            // Earlier lines are answered first. If they end the game, nothing after them matters.
            yield burst;
            burst = [];
            yield problem;
          }
          for (const event of events) burst.push(event);
        }
        yield burst;
        burst = [];
      }
    } catch (error) {
      yield burst;
      throw error instanceof InputError ? error.inFile(NAME) : error;
    }
    const { events, problem } = reader.end();
    if (problem) yield problem;
    yield events;
  }

  close(): void {
    this.stream?.destroy();
  }

  private async *lines(): AsyncGenerator<string[]> {
    const first = await this.first;
    if (first && !first.done) yield first.value;
    yield* this.batches ?? readLines(readBytes(STDIN));
  }
}
