import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { caverun } from '../../core/caverun/index.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { count, printable } from '../../core/words.ts';
import type { Viewpoint } from '../../events/formats/packed.ts';
import { pagePieces, SERVER, withGameCode } from '../../events/formats/page.ts';
import { timelineOf } from '../../events/formats/pair.ts';
import { timelineOfRun } from '../../events/recording/program-games.ts';
import { mapBranches, newRecording, type Recording } from '../../events/recording/recording.ts';
import type { Target } from '../../programs/target.ts';
import { print, printAside, tell } from '../../system/terminal.ts';
import type { OpenAssignment } from '../assignments/opened.ts';
import { debuggerPage } from '../bundled.ts';
import { EXIT } from '../exit-codes.ts';
import { modeOf, STDIN } from '../files/read-files.ts';
import { createFile } from '../files/write-files.ts';
import { bundleForPage } from '../games/bundle.ts';
import {
  chosenAssignment,
  chosenGame,
  gameOption,
  type GameOptions,
  moduleOf,
} from '../games/choose-game.ts';
import { loadChosenWithOutput } from '../games/load-chosen.ts';
import { examples, wholeNumber } from '../options.ts';
import { compilerOption, type CompilerOptions, splitOperands } from '../own-program/operands.ts';
import type { Serving } from '../server/server.ts';

interface Options extends GameOptions, CompilerOptions {
  readonly html?: string;
  readonly port?: number;
  readonly open: boolean;
}

/** What the debugger is to show. */
interface Subject {
  readonly recording: Recording | undefined;
  readonly viewpoint: Viewpoint | undefined;
  /** The file that the recording is, if the page can follow it. */
  readonly followed: string | undefined;
  readonly target: Target | undefined;
  readonly assignment: OpenAssignment | undefined;
}

export function addDebug(program: Command): void {
  program
    .command('debug')
    .description(
      'open the debugger, following the file as it grows, and beside your own program if you name one',
    )
    .usage('[options] [file] [program.c | -- program...]')
    .argument('[file...]', 'a recording, a file of commands or a board; - is standard input')
    .option('--html <out>', 'write the debugger and the game as one new HTML file instead')
    .option(
      '--port <n>',
      'the port to listen on (default: 7411, or any that is free)',
      wholeNumber(0, 65_535),
    )
    .option('--no-open', 'print the address without opening a browser')
    .addHelpText(
      'after',
      examples(
        'caverun debug run.jsonl',
        'caverun debug cave.in -- cs_caverun.c',
        'caverun debug cave.in --html cave.html',
        'caverun debug game.in --game harbour -- harbour.c',
      ),
    )
    .addOption(gameOption())
    .addOption(compilerOption())
    .action(debug);
}

/** A browser keeps saves by address, so the same port brings back earlier games. */
const USUAL_PORT = 7411;

/** A little of everything in the first three stages, for a program that is given no file. */
const FIRST_CAVE = '4 4 W 7 2 7 5 b 2 6 g 4 7 e 8 8 s';

async function debug(operands: string[], options: Options): Promise<void> {
  const { paths, target } = splitOperands(operands, options);
  const [file] = paths;
  if (paths.length > 1)
    throw new InputError(
      `debug opens one file, but was given ${count(paths.length, 'file')}. A program goes after "--"`,
    );
  const game = await chosenGame(options);
  const loaded = file === undefined ? undefined : await loadChosenWithOutput(file, options);
  const assignment = await chosenAssignment(options);
  // A program's own output takes the place of the .out file's. An assignment's right output is in no file.
  const isWhole = (loaded?.kind !== 'pair' || target !== undefined) && !assignment;
  const subject: Subject = {
    recording:
      loaded?.recording ??
      (assignment ? firstExample(assignment) : game || target ? newGame(game ?? caverun) : undefined),
    viewpoint: loaded?.viewpoint,
    followed: file !== undefined && file !== STDIN && isWhole && statSync(file).isFile() ? file : undefined,
    target,
    assignment,
  };
  const module = moduleOf(options);
  const page =
    module === undefined
      ? await debuggerPage()
      : withGameCode(await debuggerPage(), await bundleForPage(module));
  if (options.html !== undefined && loaded?.damage) process.exitCode = EXIT.badInput;
  if (options.html !== undefined)
    return createFile(options.html, await exported(page, subject), modeOf(file));

  const serving = await served(page, subject, options.port);
  print(`${serving.address}\n`);
  tell('the debugger is at the address above; press Ctrl+C to stop');
  if (options.open) await openBrowser(serving.invite());
}

function newGame(game: FullGame): Recording {
  return newRecording(timelineOf(game, game === caverun ? FIRST_CAVE : ''), 'New game');
}

function firstExample({ reference: { game }, examples: [first] }: OpenAssignment): Recording {
  const outputs = first!.turns.map(({ output }) => output);
  return newRecording(timelineOfRun(game, first!.case.lines, outputs), first!.case.title ?? game.name);
}

async function exported(
  page: string,
  { recording, viewpoint, target, assignment }: Subject,
): Promise<Iterable<string>> {
  if (!recording || !target) return pagePieces(page, recording, viewpoint);
  const [{ openProgram }, { runOn }] = await Promise.all([
    import('../../programs/open.ts'),
    import('../server/program.ts'),
  ]);
  const program = await openProgram(target);
  printAside(printable(program.warnings));
  const { disagreements, verdict } = await runOn(
    recording.branches[0].timeline,
    program,
    assignment?.examples,
  )
    .then(async ({ inside, ...run }) => ({
      ...run,
      verdict: { ...run.verdict, inside: await inside?.near(run.verdict.turn ?? 0) },
    }))
    .finally(() => program.close());
  const ran = mapBranches(recording, (branch, index) => ({
    ...branch,
    disagreements: index === 0 ? disagreements : new Map(),
  }));
  return pagePieces(page, ran, undefined, { verdict });
}

async function served(
  page: string,
  { recording, viewpoint, followed, target, assignment }: Subject,
  port: number | undefined,
): Promise<Serving> {
  // Node's HTTP server takes several milliseconds to load, which an export should not pay.
  const [{ serve }, { fileRoute, pageRoute }] = await Promise.all([
    import('../server/server.ts'),
    import('../server/routes.ts'),
  ]);
  const blank = await debuggerPage();
  const withModel = assignment?.folder.model && assignment;
  const offered = {
    hasFile: followed !== undefined,
    hasProgram: target !== undefined,
    model: withModel?.reference.game.appearance,
  };
  const held = followed === undefined ? recording : undefined;
  const site = {
    locked: pageRoute(() => pagePieces(blank, undefined, undefined, { served: { isLocked: true } })),
    routes: {
      'GET /': pageRoute(() => pagePieces(page, held, viewpoint, { served: offered })),
      ...(followed !== undefined && { [`GET /${SERVER.file}`]: fileRoute(followed) }),
      ...(target &&
        (await (
          await import('../server/program.ts')
        ).programRoutes(target, recording!.game, assignment?.examples))),
      ...(withModel && (await import('../server/model.ts')).modelRoutes(withModel)),
    },
  };
  return port === undefined ? serve(site, USUAL_PORT).catch(() => serve(site, 0)) : serve(site, port);
}

async function openBrowser(address: string): Promise<void> {
  const advise = (): void => tell('could not start a browser, so open the address yourself');
  const { default: open } = await import('open');
  await open(address).then((browser) => browser.once('error', advise), advise);
}
