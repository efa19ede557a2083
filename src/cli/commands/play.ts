import type { Command } from 'commander';
import { caverun } from '../../core/caverun/index.ts';
import { Timeline } from '../../events/timeline.ts';
import { examples, withSessionOptions } from '../options.ts';
import { loadOpening, playNew, playOn, type SessionOptions } from '../start-game.ts';

interface Options extends SessionOptions {
  readonly level?: string;
  readonly resume?: string;
}

export function addPlay(program: Command): void {
  withSessionOptions(program.command('play'))
    .description('play Caverun on standard input and output (the default)')
    .option('--level <file>', 'read commands from this file first')
    .addHelpText(
      'after',
      examples('caverun --level cave.in --record run.jsonl', 'caverun --resume run.jsonl'),
    )
    .action(async ({ level, resume, ...options }: Options) => {
      if (resume !== undefined) return playOn(caverun, resume, options);
      return playNew(level === undefined ? Timeline.of(caverun) : await loadOpening(caverun, level), options);
    });
}
