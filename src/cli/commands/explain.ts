import { type Command, InvalidArgumentError } from 'commander';
import type { Explanation } from '../../core/game/explainer.ts';
import type { Grid, Tile } from '../../core/grid.ts';
import { InputError } from '../../core/input-error.ts';
import { count, printable } from '../../core/words.ts';
import { finish } from '../../core/work.ts';
import { messagesOf } from '../../events/stream/output.ts';
import { findAll } from '../../events/timeline/breakpoints.ts';
import { stepsOf } from '../../events/timeline/steps.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { print, tell } from '../../system/terminal.ts';
import { EXIT } from '../exit-codes.ts';
import { outputOf } from '../files/pairs.ts';
import { displayName } from '../files/read-files.ts';
import { gameOption, type GameOptions } from '../games/choose-game.ts';
import { loadChosenWithOutput } from '../games/load-chosen.ts';
import { checkTurn, examples, wholeNumber } from '../options.ts';
import { compilerOption, type CompilerOptions, splitOperands } from '../own-program/operands.ts';

type Place = readonly [row: number, col: number];

interface Options extends GameOptions, CompilerOptions {
  readonly turn: number;
  readonly tile?: Place;
  readonly json?: boolean;
}

/** The text lists this many of the turns that changed a tile. The JSON has them all. */
const LISTED_CHANGES = 40;

export function addExplain(program: Command): void {
  program
    .command('explain')
    .description('say what happened in a turn and why: the overlays as text')
    .usage('[options] <file> [-- program.c...]')
    .argument('<file...>', 'a recording, a file of commands or a board; - is standard input')
    .requiredOption('--turn <n>', 'the turn: 0 is before any command, and setup counts', wholeNumber(0))
    .option('--tile <row,col>', 'explain this tile', parsePlace)
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples(
        'caverun explain run.jsonl --turn 12 --tile 3,6',
        'caverun explain game.in --turn 5 -- cs_caverun.c',
      ),
    )
    .addOption(compilerOption())
    .addOption(gameOption())
    .action(explain);
}

async function explain(operands: string[], { turn, tile: place, json, ...options }: Options): Promise<void> {
  const { paths, target } = splitOperands(operands, options);
  const [file] = paths;
  if (file === undefined || paths.length > 1)
    throw new InputError(
      `explain takes one file, but was given ${count(paths.length, 'file')}. A program goes after "--"`,
    );
  const { recording, kind, damage } = await loadChosenWithOutput(file, options);
  const { game, branches } = recording;
  if (damage) process.exitCode = EXIT.badInput;
  const { timeline, disagreements } = branches[0];
  checkTurn(timeline, turn, displayName(file));
  const tile = place && tileAt(game.gridOf(timeline.stateAt(turn)), place);
  if (disagreements.has(turn)) {
    const how = kind === 'pair' ? `is different in ${outputOf(file)}` : 'was recorded differently';
    tell(`turn ${turn} ${how}; this explains it by today's rules`);
  }
  const inside =
    target && (await (await import('../inside/explain-inside.ts')).explainInside(target, timeline, turn));
  print(
    json
      ? `${JSON.stringify({ ...asJson(timeline, turn, tile), ...inside?.json })}\n`
      : printable(asText(timeline, turn, tile, inside?.sections ?? [])),
  );
}

function asJson(timeline: Timeline, turn: number, tile: Tile | undefined): object {
  const { game } = timeline;
  const grid = game.gridOf(timeline.stateAt(turn));
  const traced = timeline.trace(turn);
  const { event, applied, output } = timeline.turnAt(turn);
  return {
    game: game.id,
    turn,
    command: event?.text ?? null,
    applied,
    messages: messagesOf(game, output),
    steps: stepsOf(game, traced).map(({ fact, rule, sentence }) => {
      return { rule: fact.rule, phase: rule.phase, stage: rule.stage, open: rule.open ?? false, sentence };
    }),
    ...game.explain.overlays(traced),
    ...(tile !== undefined && {
      tile: {
        row: grid.row(tile),
        col: grid.col(tile),
        explanations: game.explain.tile(traced, tile),
        changedAt: changesOf(timeline, tile),
      },
    }),
  };
}

function asText(
  timeline: Timeline,
  turn: number,
  tile: Tile | undefined,
  more: readonly Explanation[],
): string {
  const { game } = timeline;
  const traced = timeline.trace(turn);
  const { event, applied } = timeline.turnAt(turn);
  const heading = `Turn ${turn} of ${timeline.length}${event ? `: ${event.name}` : ''}`;
  const steps = stepsOf(game, traced).map(
    ({ rule, sentence }) => `${sentence}${rule.open ? ' [open ruling]' : ''}`,
  );
  const sections: Explanation[] = [
    {
      topic: heading,
      lines: applied ? steps : ['This command is skipped or does not fit here, so it did nothing.'],
    },
    {
      topic: 'Board',
      lines: game.display.frame.print(game.display.picture(traced.after)).split('\n').filter(Boolean),
    },
    ...(tile === undefined ? game.explain.board(traced) : tileSections(timeline, turn, tile)),
    ...more,
  ];
  return sections
    .filter(({ topic, lines }) => topic !== 'Board' || lines.length > 0)
    .map(({ topic, lines }) => `${topic}\n${lines.map((line) => `  ${line}\n`).join('')}`)
    .join('\n');
}

function tileSections(timeline: Timeline, turn: number, tile: Tile): Explanation[] {
  const { game } = timeline;
  const label = game.gridOf(timeline.stateAt(turn)).label(tile);
  const changes = changesOf(timeline, tile);
  const upToNow = changes.findLastIndex((change) => change <= turn) + 1;
  const first = Math.max(0, Math.min(upToNow - LISTED_CHANGES / 2, changes.length - LISTED_CHANGES));
  const listed = changes.slice(first, first + LISTED_CHANGES);
  const lines = listed.map(
    (change) => `Turn ${change}: ${game.explain.contents(timeline.stateAt(change), tile)}`,
  );
  if (listed.length < changes.length)
    lines.push(`These are the nearest of ${changes.length}; --json lists all.`);
  return [
    ...game.explain
      .tile(timeline.trace(turn), tile)
      .map(({ topic, lines }) => ({ topic: `${label} ${topic}`, lines })),
    { topic: `${label} Changes`, lines: lines.length > 0 ? lines : ['No turn changes this tile.'] },
  ];
}

function changesOf(timeline: Timeline, tile: Tile): number[] {
  return finish(findAll(timeline, [{ kind: 'tile', tile }]));
}

function parsePlace(text: string): Place {
  const match = /^\(?\s*(-?\d+)\s*[, ]\s*(-?\d+)\s*\)?$/.exec(text);
  if (!match) throw new InvalidArgumentError('Expected a row and a column, such as 3,6.');
  return [Number(match[1]), Number(match[2])];
}

function tileAt(grid: Grid, [row, col]: Place): Tile {
  const tile = grid.at(row, col);
  if (tile !== undefined) return tile;
  throw new InputError(
    `--tile ${row},${col} is off the board; rows run from 0 to ${grid.height - 1}, and columns from 0 to ${grid.width - 1}`,
  );
}
