import { type Direction, DIRECTIONS, type Tile } from '../../grid.ts';
import { Random } from '../../random.ts';
import { type CaverunEvent, DASHES, GRAVITIES, REST, STEPS, toEvent } from '../events.ts';
import { LAVA_RULES } from '../lava.ts';
import { CAVE, type Layer } from '../layer.ts';
import { squaredDistance } from '../light.ts';
import { laterStage, type Stage, STAGES } from '../rules.ts';
import { type CaverunState, initialState } from '../state.ts';
import { randomCave } from './caves.ts';
import { addDeeds, circumstances, Coverage, type Encounter, type Tag } from './coverage.ts';
import { attempt, type Case } from './fair.ts';

/** Commands that belong together, such as a lava code. */
type Phrase = readonly CaverunEvent[];

/** A game so far. Drafts share their past, so any may be taken up again. */
interface Draft {
  readonly state: CaverunState;
  readonly stage: Stage;
  readonly previous: Draft | undefined;
  readonly phrase: Phrase;
  readonly length: number;
  readonly encounter: Encounter;
}

const START = toEvent({ type: 'start' });
const SCORE = toEvent({ type: 'score' });
const STATISTICS = toEvent({ type: 'statistics' });
const SHADOWS = toEvent({ type: 'shadows' });
const LIGHTS = [1, 1, 2, 2, 3, 3, 4, 5, 5, 7, 10, 12, 99, 0, 0, -1].map((radius) =>
  toEvent({ type: 'light', radius }),
);
const CODES = LAVA_RULES.map(({ code }): Phrase => {
  return [
    ...code.split('').map((key) => STEPS.find(({ text }) => text === key)!),
    toEvent({ type: 'lava-code' }),
  ];
});

/** How many phrases are tried for each one that is played. */
const RIVALS = 4;
/** A pair met fewer times than this is rare: it may end a game early, and its game is taken up again. */
const RARE = 8;
const MOST_LEADS = 200;
const LONGEST_LEAD = 40;

/**
 * Makes games that aim at the rules. At each turn it tries a few commands with the real reducer, and plays
 * the one whose trace holds the pair of rules that it has seen least.
 */
export class Generator {
  private readonly random: Random;
  private readonly stages = new Map<Stage, { coverage: Coverage; leads: Draft[] }>();

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  /** A game that a program finished up to `limit` must play correctly. */
  next(limit: Stage): Case {
    const { random } = this;
    if (!this.stages.has(limit)) this.stages.set(limit, { coverage: new Coverage(), leads: [] });
    const { coverage, leads } = this.stages.get(limit)!;
    let draft = leads.length > 0 && random.chance(35) ? random.pick(leads) : this.setUp(limit);

    for (let left = random.pick([4, 8, 12, 16, 30]); left > 0 && draft.state.status === 'playing'; left--) {
      const best = this.bestNext(draft, limit, coverage, left <= 3);
      if (!best) continue;
      if (coverage.familiarity(best.encounter) < RARE && draft.length < LONGEST_LEAD) {
        const lead = best.state.status === 'playing' ? best : draft;
        leads[leads.length < MOST_LEADS ? leads.length : random.between(0, MOST_LEADS - 1)] = lead;
      }
      coverage.add(best.encounter);
      draft = best;
    }
    // A wrong score or count shows only when it is asked for.
    for (const event of [SCORE, STATISTICS]) draft = extend(draft, [event], limit) ?? draft;
    const phrases: Phrase[] = [];
    for (let each: Draft | undefined = draft; each; each = each.previous) phrases.push(each.phrase);
    return { events: phrases.reverse().flat(), stage: draft.stage };
  }

  private setUp(limit: Stage): Draft {
    const { random } = this;
    const opening = [
      ...(random.chance(limit === '4.2' ? 80 : 0) ? [[SHADOWS]] : []),
      ...(random.chance(limit === '3.4' ? 70 : 15) ? [[random.pick(LIGHTS)]] : []),
      ...(random.chance(limit === '4.1' ? 40 : 20) ? [random.pick(CODES)] : []),
    ];
    const phrases = [...randomCave(random, limit).map((event) => [event]), [START], ...opening];
    return phrases.reduce((draft: Draft, phrase) => extend(draft, phrase, limit) ?? draft, emptyDraft());
  }

  private bestNext(draft: Draft, limit: Stage, coverage: Coverage, mayEnd: boolean): Draft | undefined {
    const around = circumstances(draft.state);
    let best: Draft | undefined;
    let least = Infinity;
    for (let rival = 0; rival < RIVALS; rival++) {
      const next = extend(draft, this.phrase(draft.state, limit), limit, around);
      if (!next) continue;
      const familiarity = coverage.familiarity(next.encounter);
      const endsEarly = next.state.status !== 'playing' && !mayEnd && familiarity >= RARE;
      if (!endsEarly && familiarity < least) [best, least] = [next, familiarity];
    }
    return best;
  }

  private phrase(state: CaverunState, limit: Stage): Phrase {
    const { random } = this;
    const roll = random.between(0, 99);
    if (roll < 18)
      return [towardsGoal(state, random, limit >= '3.1' && state.breath !== 'spent' && roll < 9)];
    if (roll < 26) return [REST];
    if (roll < 30) return [this.aside(limit)];
    if (roll < 48 && limit >= '3.1') return [random.pick(DASHES)];
    if (roll < 54 && limit >= '3.1') return [random.pick(DASHES), this.aside(limit), random.pick(DASHES)];
    if (roll < 58 && limit >= '3.1') return [random.pick(DASHES), random.pick(DASHES), random.pick(DASHES)];
    if (roll < 68 && limit >= '3.5') return [random.pick(GRAVITIES)];
    if (roll < 74 && limit >= '4.1')
      return [
        ...(random.chance(25) ? random.pick(CODES).slice(0, random.between(1, 4)) : []),
        ...random.pick(CODES),
      ];
    return [random.pick(STEPS)];
  }

  /** A command that is no round. */
  private aside(limit: Stage): CaverunEvent {
    const { random } = this;
    if (limit >= '4.2' && random.chance(30)) return SHADOWS;
    return limit >= '3.4' && random.chance(45) ? random.pick(LIGHTS) : random.pick([SCORE, STATISTICS]);
  }
}

function emptyDraft(): Draft {
  const encounter = { deeds: [], circumstances: [], earlier: [] };
  return { state: initialState(), stage: STAGES[0], previous: undefined, phrase: [], length: 0, encounter };
}

/** The draft with a phrase played, or as much of it as comes before the end, if all of that is fair. */
function extend(
  previous: Draft,
  phrase: Phrase,
  limit: Stage,
  around: readonly Tag[] = [],
): Draft | undefined {
  let { state, stage } = previous;
  const deeds: Tag[] = [];
  let played = 0;
  for (const event of phrase) {
    if (played > 0 && state.status !== 'playing') break;
    const made = attempt(state, event, limit);
    if (!made) return undefined;
    addDeeds(deeds, state, made.state, made.facts);
    state = made.state;
    stage = laterStage(stage, made.stage);
    played++;
  }
  const encounter = { deeds, circumstances: around, earlier: previous.encounter.deeds };
  return {
    state,
    stage,
    previous,
    phrase: phrase.slice(0, played),
    length: previous.length + played,
    encounter,
  };
}

/** Plain random play seldom takes every gem, and so seldom wins. */
function towardsGoal({ player, gems, exits }: CaverunState, random: Random, dashing: boolean): CaverunEvent {
  const towards = (from: Tile, goals: Layer): Direction => {
    const [goal = from] = goals.tiles().sort((a, b) => squaredDistance(from, a) - squaredDistance(from, b));
    const nearer = DIRECTIONS.filter(
      (each) => squaredDistance(CAVE.next(from, each) ?? from, goal) < squaredDistance(from, goal),
    );
    return random.pick(nearer.length > 0 ? nearer : DIRECTIONS);
  };
  const first = towards(player, gems.isEmpty ? exits : gems);
  if (!dashing) return STEPS[DIRECTIONS.indexOf(first)]!;
  const between = CAVE.next(player, first) ?? player;
  const left = gems.without(between);
  return toEvent({ type: 'dash', first, second: towards(between, left.isEmpty ? exits : left) });
}
