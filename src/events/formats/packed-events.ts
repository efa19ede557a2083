import type { FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { checkSize } from './limits.ts';
import { eventFinder } from './schema.ts';

/** Some commands as JSON. */
export interface PackedEvents {
  /** Their names, a line each. */
  readonly commands: string;
  /** For a program's game: what it printed for each, where that is known. */
  readonly printed?: readonly (string | null | undefined)[] | undefined;
  /** Indexes among these. */
  readonly skipped: readonly number[];
}

export function packEvents(timeline: Timeline, after: number): PackedEvents {
  const events = timeline.events(after);
  const skipped: number[] = [];
  const nameOf = (event: GameEvent, index: number): string => {
    if (event.skipped) skipped.push(index);
    return event.name;
  };
  const printed = timeline.game.appearance && events.map((event) => event.printed);
  return { commands: events.map(nameOf).join('\n'), printed, skipped };
}

export function eventUnpacker(game: FullGame): (packed: PackedEvents) => GameEvent[] {
  const findEvent = eventFinder(game);
  return ({ commands, printed, skipped }) => {
    const names = commands === '' ? [] : commands.split('\n');
    checkSize(names.length, 0);
    const skips = new Set(skipped);
    const events = names.map((name, index) => findEvent(name, skips.has(index)));
    return game.appearance
      ? events.map((event, index) => ({ ...event, printed: printed?.[index] ?? undefined }))
      : events;
  };
}
