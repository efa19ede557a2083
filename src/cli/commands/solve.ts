import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { Game, Puzzle, Solution } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { count } from '../../core/words.ts';
import { recordingLines } from '../../events/format.ts';
import { readLines } from '../../events/lines.ts';
import { Loader } from '../../events/loader.ts';
import { newRecording, resumePoint } from '../../events/recording.ts';
import { describeSolution } from '../../events/solution-text.ts';
import { Timeline } from '../../events/timeline.ts';
import { alreadyExists, EXIT } from '../failure.ts';
import { examples, wholeNumber } from '../options.ts';
import { displayName, readBytes } from '../read-files.ts';
import { Progress } from '../style.ts';
import { print, tell, tellProblem } from '../terminal.ts';
import { createFile } from '../write-files.ts';

interface Options {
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
    .argument('<file>', 'a level, a recording or Traffic puzzles; - is standard input')
    .option('--json', 'print a line of JSON for each puzzle')
    .option('--record <file>', 'save the solution as a new recording')
    .option('--budget <n>', 'give up after this many positions', wholeNumber(1, 20_000_000))
    .addHelpText(
      'after',
      examples('caverun solve cave.in --record win.jsonl', 'caverun solve puzzles.txt --json'),
    )
    .action(solve);
}

async function solve(file: string, { json, record, budget }: Options): Promise<void> {
  if (record !== undefined && existsSync(record)) throw alreadyExists(record);
  const { tasks, title } = await readTasks(file);
  if (record !== undefined && tasks.length > 1) {
    throw new InputError(
      `--record saves one solution, but this holds ${count(tasks.length, 'puzzle')}`,
      undefined,
      file,
    );
  }
  const progress = new Progress();
  for (const [index, task] of tasks.entries()) {
    progress.show('Puzzles', index, tasks.length);
    const timeline = task.timeline();
    const solution = timeline.game.solve(timeline.stateAt(timeline.length), budget);
    if (solution.outcome !== 'won') process.exitCode = EXIT.difference;
    else if (record !== undefined) {
      await createFile(
        record,
        recordingLines(newRecording(timeline.append(solution.events), `${title}, solved`)),
      );
    }
    progress.makeRoom();
    print(`${json ? JSON.stringify(asJson(solution, task)) : asText(solution, task)}\n`);
  }
  progress.clear();
}

async function readTasks(file: string): Promise<{ tasks: Task[]; title: string }> {
  const name = displayName(file);
  const chunks: Uint8Array[] = [];
  async function* remembering(): AsyncGenerator<Uint8Array> {
    for await (const chunk of readBytes(file)) {
      chunks.push(chunk);
      yield chunk;
    }
  }
  const { recording, kind, notices, damage } = await new Loader(name).readAll(remembering());
  if (damage) throw damage;
  const { game, title, branches } = recording;
  const puzzles = kind === 'plain' ? await readPuzzles(game, chunks, name) : [];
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

async function readPuzzles(game: Game, chunks: readonly Uint8Array[], name: string): Promise<Puzzle[]> {
  const reader = game.puzzleReader?.();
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
    ...(solution.outcome === 'won' && { usesOpenRuling: solution.usesOpenRuling }),
    ...(solution.outcome === 'impossible' && { reason: solution.reason }),
    explored,
  };
}

function asText(solution: Solution, { line }: Task): string {
  const moves = solution.outcome === 'won' ? solution.events.map(({ text }) => text) : [];
  const summary = describeSolution(solution);
  return line === undefined ? [summary, ...moves].join('\n') : [`Line ${line}:`, summary, ...moves].join(' ');
}
