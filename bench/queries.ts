import { readFileSync } from 'node:fs';
import {
  type Breakpoint,
  caverun,
  findAll,
  findNext,
  finish,
  readCommands,
  Timeline,
} from '../dist/lib/index.js';
import { gameFile, race, report, time } from './measure.ts';

export function queries(): void {
  const events = readCommands(caverun, caverun.start(''), readFileSync(gameFile(1_000_000), 'utf8'));
  const timeline = Timeline.of(caverun, events);
  timeline.stateAt(timeline.length);
  // None of these is ever met, so running to them crosses the whole game.
  const never: Breakpoint[] = [
    { kind: 'mark', mark: 'death' },
    { kind: 'field', field: 'lives' },
  ];
  const { load, ...others } = race(5, {
    load: () => time(() => Timeline.of(caverun, events).stateAt(events.length)),
    'Tile history': () => time(() => finish(findAll(timeline, [{ kind: 'tile', tile: 55 }]))),
    Search: () => time(() => finish(findAll(timeline, [{ kind: 'text', text: 'pulls left' }]))),
    'Run to a breakpoint': () => time(() => finish(findNext(timeline, never, 0))),
  });
  for (const [work, ours] of Object.entries(others)) {
    report({
      work: `${work} in 1,000,000`,
      beside: 'One load of it',
      unit: 'ms',
      ours,
      theirs: load,
      target: { within: 2 },
    });
  }
}
