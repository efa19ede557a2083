import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { Puzzle } from '../../core/game/files.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { describeSolution } from '../../core/search/solution-text.ts';
import type { Solution } from '../../core/search/solution.ts';
import { count } from '../../core/words.ts';
import { recordingLines } from '../../events/formats/format.ts';
import { readLines } from '../../events/loading/lines.ts';
import { Loader } from '../../events/loading/loader.ts';
import { newRecording, resumePoint } from '../../events/recording/recording.ts';
import { Timeline } from '../../events/timeline/timeline.ts';
import { alreadyExists } from '../../system/file-errors.ts';
import { isRead, print, tell, tellProblem } from '../../system/terminal.ts';
import { EXIT } from '../exit-codes.ts';
import { displayName, modeOf, rereadable } from '../files/read-files.ts';
import { createFile } from '../files/write-files.ts';
import { chosenGame, gameOption, type GameOptions } from '../games/choose-game.ts';
import { examples, wholeNumber } from '../options.ts';
import { Progress } from '../style.ts';

interface Options extends GameOptions {
  readonly json?: boolean;
  readonly record?: string;
  readonly budget?: number;
}

/** A game to solve from its last turn. */
interface Task {
  readonly timeline: () => Timeline;
  /** Its line, in a file of many. */
  readonly line?: number;
}

export function addSolve(program: Command): void {
  program
    .command('solve')
    .description('find a way to win a level, a recording from its end, or each puzzle of a file')
    .argument(
      '[file]',
      'a level, a recording or puzzles; - is standard input (default: the start of the --game)',
    )
    .option('--json', 'print a line of JSON for each puzzle')
    .option('--record <file>', 'save the solution as a new recording')
    .option('--budget <n>', 'give up after this many positions', wholeNumber(1, 20_000_000))
    .addHelpText(
      'after',
      examples('caverun solve cave.in --record win.jsonl', 'caverun solve puzzles.txt --json'),
    )
    .addOption(gameOption())
    .action(solve);
}

async function solve(file: string | undefined, { json, record, budget, ...options }: Options): Promise<void> {
  if (record !== undefined && existsSync(record)) throw alreadyExists(record);
  const game = await chosenGame(options);
  const { tasks, title } = file === undefined ? startOf(game) : await readTasks(file, game);
  if (record !== undefined && tasks.length > 1) {
    throw new InputError(
      `--record saves one solution, but this holds ${count(tasks.length, 'puzzle')}`,
      undefined,
      file,
    );
  }
  const progress = new Progress();
  for (const [index, task] of tasks.entries()) {
    if (!isRead()) return void (process.exitCode = EXIT.unread);
    progress.show('Puzzles', index, tasks.length);
    const timeline = InputError.within(file, task.timeline, task.line);
    if (!timeline.game.solve)
      throw new InputError(`${timeline.game.name} cannot be solved, as it has no "commands" to try`);
    const solution = timeline.game.solve(timeline.stateAt(timeline.length), budget);
    if (solution.outcome !== 'won') process.exitCode = EXIT.difference;
    else if (record !== undefined) {
      await createFile(
        record,
        recordingLines(newRecording(timeline.append(solution.events), `${title}, solved`)),
        modeOf(file),
      );
    }
    progress.makeRoom();
    print(`${json ? JSON.stringify(asJson(solution, task)) : asText(solution, task)}\n`);
  }
  progress.clear();
}

function startOf(game: FullGame | undefined): { tasks: Task[]; title: string } {
  if (!game) throw new InputError('name a file to solve, or a --game to solve from its start');
  return { title: game.name, tasks: [{ timeline: () => Timeline.of(game) }] };
}

async function readTasks(file: string, given?: FullGame): Promise<{ tasks: Task[]; title: string }> {
  const [name, bytes] = [displayName(file), rereadable(file)];
  const { recording, kind, notices, damage } = await new Loader(name, { game: given }).readAll(bytes());
  if (damage) throw damage;
  const { game, title, branches } = recording;
  const puzzles = kind === 'plain' ? await readPuzzles(game, bytes(), name) : [];
  if (puzzles.length > 1) {
    const renamed = puzzles.filter(({ notice }) => notice);
    if (renamed[0])
      tell(
        `${name}: letters were changed in ${count(renamed.length, 'puzzle')}; at line ${renamed[0].firstLine}, ${renamed[0].notice}`,
      );
    return {
      title,
      tasks: puzzles.map(({ setup, firstLine }) => ({
        line: firstLine,
        timeline: () => Timeline.of(game, [], setup),
      })),
    };
  }
  for (const notice of notices) tellProblem(name, notice);
  const { timeline } = branches[0];
  return { title, tasks: [{ timeline: () => timeline.until(resumePoint(timeline)) }] };
}

async function readPuzzles(
  game: FullGame,
  chunks: AsyncIterable<Uint8Array>,
  name: string,
): Promise<Puzzle[]> {
  const reader = game.files.puzzleReader?.();
  if (!reader) return [];
  const puzzles: Puzzle[] = [];
  let lineNumber = 0;
  try {
    for await (const lines of readLines(chunks)) {
      for (const line of lines) for (const puzzle of reader.read(line, ++lineNumber)) puzzles.push(puzzle);
    }
    return puzzles.concat(reader.end());
  } catch (error) {
    throw error instanceof InputError ? error.inFile(name) : error;
  }
}

function asJson(solution: Solution, { line }: Task): object {
  const { outcome, explored } = solution;
  return {
    line,
    outcome,
    moves: solution.outcome === 'won' ? solution.events.map(({ text }) => text) : null,
    ...(solution.outcome === 'won' && {
      usesOpenRuling: solution.usesOpenRuling,
      livesLost: solution.livesLost,
    }),
    ...(solution.outcome === 'impossible' && { reason: solution.reason }),
    explored,
  };
}

function asText(solution: Solution, { line }: Task): string {
  const moves = solution.outcome === 'won' ? solution.events.map(({ text }) => text) : [];
  const summary = describeSolution(solution);
  return line === undefined ? [summary, ...moves].join('\n') : [`Line ${line}:`, summary, ...moves].join(' ');
}
