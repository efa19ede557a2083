import type { Command } from 'commander';
import { InputError } from '../../core/input-error.ts';
import { printable } from '../../core/words.ts';
import { openProgram } from '../../programs/open.ts';
import { print, printAside } from '../../system/terminal.ts';
import { EXIT } from '../exit-codes.ts';
import { chosenAssignment, gameOption, type GameOptions, moduleOf } from '../games/choose-game.ts';
import { chosenReference, tellOfModelFaults } from '../games/choose-reference.ts';
import { checkProgram, type Plan, textOf } from '../mistakes/check-program.ts';
import { prepareFolder } from '../mistakes/evidence.ts';
import { namedGames } from '../mistakes/named-games.ts';
import { examples, wholeNumber } from '../options.ts';
import {
  compilerOption,
  type CompilerOptions,
  splitOperands,
  timeoutOption,
} from '../own-program/operands.ts';
import { casesOption, type CasesOptions, chosenSuite } from '../suite/choose-suite.ts';

interface Options extends GameOptions, CompilerOptions, CasesOptions {
  readonly stage?: string;
  readonly fuzz?: number;
  readonly seed?: number;
  readonly out?: string;
  readonly watch?: boolean;
  readonly all?: boolean;
  readonly json?: boolean;
  readonly exact?: boolean;
  readonly timeout: number;
  readonly jobs?: number;
}

const USUAL_GAMES = 2000;
const USUAL_MILLISECONDS = 60_000;

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('find each mistake in your own program, with its cause and its smallest input')
    .usage('[options] [paths...] <file.c>\n       caverun check [options] [paths...] -- <program> [args...]')
    .argument('[paths...]', 'your .c file; and recordings, .in files or folders of them, to try as well')
    .addOption(gameOption())
    .addOption(compilerOption())
    .option('--watch', 'check again on each save, the last mistakes first')
    .option('--stage <s>', 'ask only what this stage asks: 3.2, 03_02, or 3 for all of stage 3')
    .addOption(casesOption())
    .option('--all', 'show every mistake in full, and not only the first')
    .option(
      '--fuzz <n>',
      `generate this many games (default: ${USUAL_GAMES}, or a minute's worth)`,
      wholeNumber(0),
    )
    .option('--seed <n>', 'repeat the games of an earlier run', wholeNumber(0, 2 ** 32 - 1))
    .option('--out <dir>', 'where to write the failures (default: a temporary folder)')
    .option('--json', 'print the report as JSON')
    .option('--exact', 'count trailing spaces, blank lines and CRLF')
    .addOption(timeoutOption())
    .option('--jobs <n>', 'runs at a time (default: enough for every core)', wholeNumber(1, 256))
    .addHelpText(
      'after',
      examples(
        'caverun check cs_caverun.c --watch',
        'caverun check --game traffic traffic.c',
        'caverun check harbour.c --game tests',
        'caverun check --stage 3.2 tests/ -- python3 caverun.py',
      ),
    )
    .addHelpText('after', "\nThe program is not sandboxed. For other people's programs, use caverun mark.")
    .action(runCheck);
}

async function runCheck(operands: string[], options: Options): Promise<void> {
  const { paths, target } = splitOperands(operands, options);
  if (!target)
    throw new InputError(
      `name a .c file, or put the program after "--", as in: caverun check -- ${operands.at(-1) ?? './cs_caverun'}`,
    );
  if (options.watch)
    return (await import('../mistakes/watch.ts')).watch(await planOf(paths, options), target);

  // The cases are made ready while the compiler runs.
  const opening = openProgram(target);
  opening.catch(() => {});
  const plan = await planOf(paths, options);
  const program = await opening;
  printAside(printable(program.warnings));
  const report = await checkProgram(plan, program).finally(() => program.close());
  if (report.firstFailure) process.exitCode = EXIT.difference;
  print(textOf(plan, report));
  await tellOfModelFaults(options);
}

async function planOf(paths: readonly string[], options: Options): Promise<Plan> {
  const { out, fuzz } = options;
  const reference = await chosenReference(options);
  const assignment = await chosenAssignment(options);
  const checking = {
    // With no model to play them, games of one's own need their .out files.
    named:
      assignment && !assignment.folder.model
        ? await (await import('../assignments/own-cases.ts')).adoptCases(assignment, paths)
        : await namedGames(paths, reference.game),
    games: fuzz ?? USUAL_GAMES,
    generatingMilliseconds: fuzz === undefined ? USUAL_MILLISECONDS : Infinity,
    seed: options.seed ?? Math.floor(Math.random() * 1_000_000),
    jobs: options.jobs,
    exact: options.exact,
    timeoutMilliseconds: options.timeout * 1000,
  };
  if (out !== undefined) prepareFolder(out);
  return {
    reference,
    suite: await chosenSuite(reference, options),
    module: moduleOf(options),
    options: checking,
    json: options.json ?? false,
    showsAll: options.all ?? false,
    out,
  };
}
