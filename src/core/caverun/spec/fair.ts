import { eventsUpTo, type PlayedTurn, whatIf } from '../../game/spec.ts';
import { type CaverunEvent, type Position, REST } from '../rules/events.ts';
import { reduce } from '../rules/reducer.ts';
import { RULES } from '../rules/rulebook.ts';
import { statistics } from '../rules/score.ts';
import { type CaverunState, copyOf } from '../rules/state.ts';

// What another program may fairly be given, beyond what the stages of the rules say.

const LARGEST_NUMBER = 99;

export const RULEBOOK = { copy: copyOf, reduce };

export function allows(previous: PlayedTurn<CaverunState, CaverunEvent>, event: CaverunEvent): boolean {
  const { after } = previous;
  if (after.status === 'setup' && mixesInUnknown([...eventsUpTo(previous), event])) return false;
  switch (event.type) {
    case 'spawn':
    case 'place':
      return isSmall(event.at);
    case 'rectangle':
      return isSmall(event.from) && isSmall(event.to);
    case 'light':
      return Math.abs(event.radius) <= LARGEST_NUMBER;
    case 'statistics':
      return !isFragileTie(after);
    default:
      // A case's closing is added to it.
      return event.type !== 'quit' && event.type !== 'end-of-input';
  }
}

/** Only stages 1.3 and 1.4 ask a program to ignore an unknown command, so no later command may be beside one. */
function mixesInUnknown(setup: readonly CaverunEvent[]): boolean {
  const isLater = (event: CaverunEvent): boolean =>
    event.type === 'place'
      ? event.feature === 'exit' || event.feature === 'lava'
      : event.type === 'rectangle' || event.type === 'start';
  return setup.some(({ type }) => type === 'unknown') && setup.some(isLater);
}

function isSmall({ row, col }: Position): boolean {
  return Math.abs(row) <= LARGEST_NUMBER && Math.abs(col) <= LARGEST_NUMBER;
}

/** 23 of 80 is a tie at 28.75%, but falls just short of it for a correct program that divides before it multiplies. */
function isFragileTie(state: CaverunState): boolean {
  const share = statistics(state).collected / state.collectible;
  return Math.round(share * 1e6) % 1000 === 500 && !Number.isInteger(share * 16);
}

/** Before their stages, no boulder may have fallen, and a rest must neither drop one nor cost a life. */
export function stageNeeded(before: CaverunState, after: CaverunState, sofar: string): string {
  if (after.status === 'setup' || after.boulders.isEmpty || sofar >= RULES['life-lost'].stage) return sofar;
  const rested = whatIf(RULEBOOK, { ...after, status: 'playing' }, REST);
  if (rested.facts.some(({ rule }) => rule === 'life-lost')) return RULES['life-lost'].stage;
  const isStill = [before, rested.after].every(({ boulders }) => boulders.equals(after.boulders));
  return isStill ? sofar : RULES['boulder-fell'].stage;
}
