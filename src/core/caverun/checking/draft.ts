import type { CaverunEvent } from '../events.ts';
import { laterStage, type Stage, STAGES } from '../rules.ts';
import { type CaverunState, initialState } from '../state.ts';
import { addDeeds, circumstances, type Encounter, type Tag } from './coverage.ts';
import { attempt } from './fair.ts';

/** Commands that belong together, such as a lava code. */
export type Phrase = readonly CaverunEvent[];

/** A game so far. Drafts share their past, so any may be taken up again. */
export interface Draft {
  readonly state: CaverunState;
  readonly stage: Stage;
  readonly previous: Draft | undefined;
  readonly phrase: Phrase;
  readonly length: number;
  readonly encounter: Encounter;
}

const EMPTY: Draft = {
  state: initialState(),
  stage: STAGES[0],
  previous: undefined,
  phrase: [],
  length: 0,
  encounter: { deeds: [], circumstances: [], earlier: [] },
};

/** A draft of those phrases that are fair. */
export function draftOf(phrases: readonly Phrase[], limit: Stage): Draft {
  return phrases.reduce((draft, phrase) => extend(draft, phrase, limit) ?? draft, EMPTY);
}

export function phrasesOf(draft: Draft): Phrase[] {
  const phrases: Phrase[] = [];
  for (let each = draft; each.previous; each = each.previous) phrases.push(each.phrase);
  return phrases.reverse();
}

/** The draft with a phrase played, or as much of it as comes before the end, if all of that is fair. */
export function extend(
  previous: Draft,
  phrase: Phrase,
  limit: Stage,
  around: readonly Tag[] = [],
): Draft | undefined {
  let { state, stage } = previous;
  let met = around;
  const deeds: Tag[] = [];
  let played = 0;
  for (const event of phrase) {
    if (played > 0 && state.status !== 'playing') break;
    // The earlier commands of a phrase only lead up to its last.
    if (played > 0 && played === phrase.length - 1) met = circumstances(state);
    const made = attempt(state, event, limit);
    if (!made) return undefined;
    addDeeds(deeds, state, made.state, made.facts);
    state = made.state;
    stage = laterStage(stage, made.stage);
    played++;
  }
  const encounter = { deeds, circumstances: met, earlier: previous.encounter.deeds };
  return {
    state,
    stage,
    previous,
    phrase: phrase.slice(0, played),
    length: previous.length + played,
    encounter,
  };
}
