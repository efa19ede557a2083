import type { Command } from 'commander';
import { count } from '../../core/words.ts';
import type { Branch } from '../../events/recording.ts';
import { EXIT } from '../failure.ts';
import { loadGoodPart } from '../load-games.ts';
import { checkTurn, examples, wholeNumber } from '../options.ts';
import { displayName } from '../read-files.ts';
import { print, tell } from '../terminal.ts';
import { TurnPrinter } from '../turn-printer.ts';

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('print exactly what a game printed')
    .argument('<file>', 'a recording, a file of commands or a board; - is standard input')
    .option('--turn <n>', "print only that turn's board", wholeNumber(0))
    .addHelpText('after', examples('caverun replay run.jsonl', 'caverun replay run.jsonl --turn 12'))
    .action((file: string, { turn }: { turn?: number }) =>
      turn === undefined ? replay(file) : showTurn(file, turn),
    );
}

async function replay(file: string): Promise<void> {
  let printer: TurnPrinter | undefined;
  const { recording, damage } = await loadGoodPart(file, {
    onTurns: (turns, game) => (printer ??= new TurnPrinter(game.frame)).print(turns),
  });
  reportDisagreements(file, recording.branches[0], Infinity);
  if (damage) process.exitCode = EXIT.badInput;
}

async function showTurn(file: string, turn: number): Promise<void> {
  const { game, branches } = (await loadGoodPart(file)).recording;
  const [main] = branches;
  checkTurn(main.timeline, turn, displayName(file));
  const board = main.disagreements.get(turn)?.board ?? game.picture(main.timeline.stateAt(turn));
  print(game.frame.print(board));
  reportDisagreements(file, main, turn);
}

function reportDisagreements(file: string, { disagreements }: Branch, lastTurn: number): void {
  const turns = [...disagreements.keys()].filter((turn) => turn <= lastTurn);
  if (turns.length === 0) return;
  const others = turns.length > 1 ? ` and ${count(turns.length - 1, 'later turn')}` : '';
  tell(
    `${displayName(file)}: the recording disagrees with today's rules at turn ${turns[0]}${others}; ` +
      '"caverun verify" shows both',
  );
  process.exitCode = EXIT.difference;
}
