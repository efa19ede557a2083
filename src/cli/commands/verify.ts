import type { Command } from 'commander';
import { InputError } from '../../core/input-error.ts';
import { programGame } from '../../core/program/game.ts';
import { printable } from '../../core/words.ts';
import { forShell } from '../../programs/shell-words.ts';
import type { Target } from '../../programs/target.ts';
import { print, tell } from '../../system/terminal.ts';
import { EXIT } from '../exit-codes.ts';
import { findGames } from '../files/find-games.ts';
import { outputOf } from '../files/pairs.ts';
import { displayName } from '../files/read-files.ts';
import { removeOwnFile, replaceOwnFile } from '../files/write-files.ts';
import { chosenGame, chosenModel, folderOf, gameOption, type GameOptions } from '../games/choose-game.ts';
import { examples, withProgram } from '../options.ts';
import type { Shortfall } from '../own-program/hold-against.ts';
import { compilerOption, type CompilerOptions } from '../own-program/operands.ts';
import { colours, indent } from '../style.ts';
import { isJunitReport, junitReport, type TestResult } from '../verify/junit.ts';
import { updateFile, type Verifier, verifyFile } from '../verify/verify-file.ts';

interface Options extends GameOptions, CompilerOptions {
  readonly update?: boolean;
  readonly junit?: string;
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description("replay recordings and .in/.out pairs against today's rules, or against your program")
    .usage('[options] <paths...> [-- program]')
    .argument('<paths...>', 'files, or folders to search')
    .option('--update', "accept today's output: the rules', or in a program's own recording, the program's")
    .option('--junit <file>', 'write a JUnit report')
    .addHelpText(
      'after',
      examples(
        'caverun verify tests/ --junit report.xml',
        'caverun verify run.jsonl --update',
        'caverun verify tests/ -- ./cs_caverun',
      ),
    )
    .addOption(gameOption())
    .addOption(compilerOption())
    .action(verify);
}

async function verify(operands: string[], { update = false, junit, ...options }: Options): Promise<void> {
  // With no path before it, "--" only ends the options.
  const split = withProgram(operands, options);
  const { paths, target: named } = split.paths.length > 0 ? split : { paths: operands, target: undefined };
  const target = named ?? (await chosenModel(options));
  // If this run is cut short, the last one's report must not stand for it.
  if (junit !== undefined) removeOwnFile(junit, isJunitReport);
  // An example that its model does not match must not stop this, which is how to find out why.
  const game = folderOf(options) === undefined ? await chosenGame(options) : programGame();
  const files = findGames(paths, passOver);
  const verifier = await verifierFor(update, target, !named);
  const results: TestResult[] = [];
  let updated = 0;
  for (const file of files) {
    const [name, started] = [displayName(file.path), Date.now()];
    const outcome = await verifier.verify(file, game).catch((error: unknown) => {
      if (error instanceof InputError) return error;
      throw error;
    });
    if (outcome === 'no output' || outcome === 'no rules') {
      const advice = `only its program can say if it still holds: caverun verify ${forShell([name])} -- PROGRAM`;
      passOver(name, outcome === 'no rules' ? advice : `there is no ${outputOf(name)}`);
      continue;
    }
    if (outcome === 'updated') print(`${colours.yellow('UPDATED')} ${printable(name)}\n`);
    updated += +(outcome === 'updated');
    const problem = typeof outcome === 'string' ? undefined : report(name, outcome);
    results.push({ name, seconds: (Date.now() - started) / 1000, problem });
  }
  verifier.close?.();
  if (results.length === 0) {
    throw new InputError(
      `nothing to verify in ${paths.join(', ')}: expected recordings, or .in files with .out files`,
    );
  }
  if (junit !== undefined) await replaceOwnFile(junit, junitReport(results), isJunitReport);
  const failed = results.filter(({ problem }) => problem).length;
  const passed = results.length - failed - updated;
  print(`${passed} passed, ${failed} failed${updated > 0 ? `, ${updated} updated` : ''}\n`);
}

async function verifierFor(update: boolean, target: Target | undefined, isModel: boolean): Promise<Verifier> {
  if (!target) return { verify: update ? updateFile : verifyFile };
  return (await import('../verify/verify-program.ts')).programVerifier(target, update, isModel);
}

function passOver(path: string, reason: string): void {
  tell(`${path}: not verified, as ${reason}`);
}

function report(name: string, problem: Shortfall | InputError): TestResult['problem'] {
  if (problem instanceof InputError) {
    process.exitCode = EXIT.badInput;
    tell(problem.message);
    return { kind: 'error', summary: problem.reason, details: problem.message };
  }
  process.exitCode ??= EXIT.difference;
  const { summary, details } = problem;
  print(`${colours.red('FAIL')} ${printable(name)} ${summary}\n\n${indent(details(colours.red))}\n\n`);
  return { kind: 'failure', summary, details: details() };
}
