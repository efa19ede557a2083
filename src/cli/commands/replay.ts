import type { Command } from 'commander';
import type { FullGame } from '../../core/game/full-game.ts';
import { count } from '../../core/words.ts';
import type { Loaded } from '../../events/loading/loader.ts';
import { Disagreements } from '../../events/recording/disagreements.ts';
import { harmless, type Output } from '../../events/stream/output.ts';
import { BURST, type Turn, withOutput } from '../../events/stream/stream.ts';
import { isRead, print, tell } from '../../system/terminal.ts';
import { EXIT } from '../exit-codes.ts';
import { loadGoodPart } from '../files/load-games.ts';
import { displayName, readBytes } from '../files/read-files.ts';
import { chosenGame, folderOf, gameOption, type GameOptions } from '../games/choose-game.ts';
import { loadChosen } from '../games/load-chosen.ts';
import { checkTurn, examples, wholeNumber } from '../options.ts';
import { TurnPrinter } from '../play/turn-printer.ts';

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('print exactly what a game printed')
    .argument('<file>', 'a recording, a file of commands or a board; - is standard input')
    .option('--turn <n>', "print only that turn's board", wholeNumber(0))
    .addHelpText('after', examples('caverun replay run.jsonl', 'caverun replay run.jsonl --turn 12'))
    .addOption(gameOption())
    .action(async (file: string, { turn, ...options }: GameOptions & { turn?: number }) => {
      const loaded = await (turn === undefined ? replay(file, options) : showTurn(file, turn, options));
      reportDisagreements(file, loaded, turn ?? Infinity);
      if (loaded.damage) process.exitCode = EXIT.badInput;
    });
}

/** A recording is played as it is read, so it is printed then too, and not played again. */
async function replay(file: string, options: GameOptions): Promise<Loaded> {
  if (folderOf(options) !== undefined) return printAll(await loadChosen(file, options));
  let printer: TurnPrinter | undefined;
  const onMainTurn = (output: Output, game: FullGame): void =>
    (printer ??= new TurnPrinter(game)).add([{ output }]);
  async function* paced(): AsyncGenerator<Uint8Array> {
    for await (const chunk of readBytes(file)) {
      yield chunk;
      if (printer?.isFull) await printer.flush();
    }
  }
  const loaded = await loadGoodPart(file, { game: await chosenGame(options), onMainTurn }, paced()).finally(
    () => printer?.flush(),
  );
  return printer ? loaded : printAll(loaded);
}

async function printAll(loaded: Loaded): Promise<Loaded> {
  const [{ timeline, disagreements }] = loaded.recording.branches;
  const { game } = timeline;
  const printer = new TurnPrinter(game);
  const recorded = Disagreements.of(disagreements);
  const asRecorded = (turn: Turn): Turn => {
    const output = recorded.get(turn.number) ?? (game.appearance && turn.output);
    return output ? withOutput(turn, harmless(game, output)) : turn;
  };
  printer.add([asRecorded(timeline.turnAt(0))]);
  try {
    for (let origin = timeline.originAt(0); origin.number < timeline.length;) {
      const [first, last] = [origin.number + 1, Math.min(origin.number + BURST, timeline.length)];
      if (recorded.between(first, last).size === 0 && !game.appearance)
        origin = printer.play(origin, timeline.events(first - 1, last));
      else {
        for (const turn of timeline.turns(first, last)) printer.add([asRecorded(turn)]);
        origin = timeline.originAt(last);
      }
      if (printer.isFull) await printer.flush();
      if (!isRead()) break;
    }
    return loaded;
  } finally {
    await printer.flush();
  }
}

async function showTurn(file: string, turn: number, options: GameOptions): Promise<Loaded> {
  const loaded = await loadChosen(file, options);
  const { timeline, disagreements } = loaded.recording.branches[0];
  const { display } = timeline.game;
  checkTurn(timeline, turn, displayName(file));
  print(display.frame.print(disagreements.get(turn)?.board ?? display.picture(timeline.stateAt(turn))));
  return loaded;
}

function reportDisagreements(file: string, { recording, kind }: Loaded, lastTurn: number): void {
  const disagreements = Disagreements.of(recording.branches[0].disagreements).between(0, lastTurn);
  const [first] = disagreements.keys();
  if (first === undefined) return;
  const others = disagreements.size > 1 ? ` and ${count(disagreements.size - 1, 'later turn')}` : '';
  tell(
    `${displayName(file)}: the ${kind} disagrees with today's rules at turn ${first}${others}; "caverun verify" shows both`,
  );
  process.exitCode = EXIT.difference;
}
