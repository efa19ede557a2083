import type { Closing, PlayedTurn, Spec } from '../../game/spec.ts';
import { OVERLAY_OF_PHASE } from '../explanations/overlays.ts';
import { type CaverunEvent, INPUT_ENDED, START, toEvent } from '../rules/events.ts';
import type { CaverunFact } from '../rules/facts.ts';
import { stageOf, STAGES } from '../rules/rulebook.ts';
import { type CaverunState, NOWHERE } from '../rules/state.ts';
import { unknownCommand } from '../syntax/reader.ts';
import { UNKNOWN_COMMANDS } from './caves.ts';
import { CAUSES_FIRST, explainTile } from './explain-tile.ts';
import { allows, stageNeeded } from './fair.ts';
import { featuresOf } from './features/features.ts';
import { opening, QUESTIONS, randomPhrase } from './phrases.ts';
import { simpler } from './simplify.ts';
import suite from './suite.json' with { type: 'json' };

const QUIT = toEvent({ type: 'quit' });

export const spec: Spec<CaverunState, CaverunEvent, CaverunFact> = {
  stages: STAGES,
  weights: [35, 30, 20, 15],
  // Later stages have more ways for rules to meet.
  // prettier-ignore
  shares: {
    '1.1': 1, '1.2': 1, '1.3': 2, '1.4': 4, '1.5': 5,
    '2.1': 3, '2.2': 4, '2.3': 4, '2.4': 7, '2.5': 9,
    '3.1': 13, '3.2': 14, '3.3': 17, '3.4': 13, '3.5': 19,
    '4.1': 52, '4.2': 32,
  },
  suite,
  sourceName: 'cs_caverun.c',
  stageOf,
  stageNeeded,
  allows,
  unknownCommand: (line) => (UNKNOWN_COMMANDS.includes(line) ? unknownCommand(line) : undefined),
  closings,
  features: featuresOf,
  opening,
  phrase: randomPhrase,
  questions: QUESTIONS,
  simpler,
  causesFirst: CAUSES_FIRST,
  explainTile,
  overlays: OVERLAY_OF_PHASE,
  unspaced: (input) => input.replace(/\s+(?=[a-z])/gi, ''),
};

function closings(
  { after, stage }: PlayedTurn<CaverunState>,
  claimed: string | undefined,
): Closing<CaverunEvent>[] {
  if (after.player === NOWHERE) return [];
  const events = after.status === 'setup' ? [START, QUIT] : [QUIT];
  if (stage >= '2.1') return [{ events }];
  // Stages 1.1 and 1.2 end with the first board, and the rest of stage 1 with the second. A program that stops at
  // stage 1 prints that at the end of input, and one that goes further may do anything there.
  const playing = { events, judged: stage < '1.3' ? 0 : 1 };
  const stopping = { events: [INPUT_ENDED], judged: stage < '1.3' ? 0 : undefined };
  if (claimed === undefined) return [playing, stopping];
  return claimed < '2.1' ? [stopping, playing] : [playing];
}
