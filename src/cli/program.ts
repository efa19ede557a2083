import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { printable } from '../core/words.ts';
import { print, printAside } from '../system/terminal.ts';
import { EXIT } from './exit-codes.ts';
import { examples } from './options.ts';

type AddCommand = (program: Command) => void;

/** Only the command that is named is loaded, as loading them all takes longer than most of them run. */
const COMMANDS: Readonly<Record<string, () => Promise<AddCommand>>> = {
  play: async () => (await import('./commands/play.ts')).addPlay,
  traffic: async () => (await import('./commands/traffic.ts')).addTraffic,
  replay: async () => (await import('./commands/replay.ts')).addReplay,
  debug: async () => (await import('./commands/debug.ts')).addDebug,
  explain: async () => (await import('./commands/explain.ts')).addExplain,
  verify: async () => (await import('./commands/verify.ts')).addVerify,
  check: async () => (await import('./commands/check.ts')).addCheck,
  suite: async () => (await import('./commands/suite.ts')).addSuite,
  mark: async () => (await import('./commands/mark.ts')).addMark,
  solve: async () => (await import('./commands/solve.ts')).addSolve,
};

/** Arguments that begin this way are for the program itself or name a command. Any others are for `play`. */
const NOT_FOR_PLAY = /^([^-]|-h$|--help$|-V$|--version$)/;

export async function runProgram(args: readonly string[]): Promise<void> {
  const program = new Command('caverun')
    .description(`${description}.\nWith no command, it plays Caverun.`)
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the usage.')
    .configureOutput({ writeOut: print, writeErr: (text) => printAside(printable(text)) })
    .exitOverride()
    .addHelpText('after', examples('caverun --level cave.in --record run.jsonl', 'caverun debug run.jsonl'));
  const [name, ...rest] = commandFirst(args);
  const wanted = Object.hasOwn(COMMANDS, name) ? [COMMANDS[name]!] : Object.values(COMMANDS);
  for (const load of wanted) (await load())(program);
  try {
    await program.parseAsync([name, ...rest], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.badInput;
  }
}

/** Commander's own default command would swallow a mistyped one, and so lose its suggestion. */
function commandFirst(args: readonly string[]): [string, ...string[]] {
  const game = args.slice(0, args[0] === '--game' ? 2 : args[0]?.startsWith('--game=') ? 1 : 0);
  const [next = '', ...rest] = args.slice(game.length);
  const isLevel =
    game.length > 0 && !next.startsWith('-') && next !== 'help' && !Object.hasOwn(COMMANDS, next);
  return NOT_FOR_PLAY.test(next) && !isLevel ? [next, ...game, ...rest] : ['play', ...args];
}
