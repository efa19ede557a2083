import type { TileVerdict } from '../../game/spec.ts';
import type { Moment } from '../../game/trace.ts';
import type { Tile } from '../../grid.ts';
import { type Look, lookOf, LOOKS, picture } from '../display/picture.ts';
import { describeFact, NOUNS } from '../explanations/describe.ts';
import { describeDistance, describeRay, explainLava } from '../explanations/explain.ts';
import { CAVE } from '../layers/layer.ts';
import { type CaverunFact, type CaverunTurn, concerns, factsOf, type RuleName } from '../rules/facts.ts';
import { RULES } from '../rules/rulebook.ts';
import { castRay, opaqueTiles } from '../rules/shadows.ts';
import type { CaverunState } from '../rules/state.ts';

/** By the looks that are confused. A boulder moves its shadow, so causes come before darkness. */
const HEADINGS: readonly (readonly [heading: string, ...looks: Look[]])[] = [
  ['The player is in the wrong place', 'player'],
  ['The lava is wrong', 'lava'],
  ['The wrong tiles are hidden', 'hidden'],
  ['A boulder is in the wrong place', 'boulder'],
  ['An exit is wrong', 'locked exit', 'open exit'],
  ['A wall is wrong', 'wall'],
  ['A gem is wrong', 'gem'],
  ['The dirt is wrong', 'dirt', 'empty'],
];

export const CAUSES_FIRST = HEADINGS.flatMap(([, ...looks]) =>
  looks.map((look) => LOOKS[look].character),
).join('');

export function explainTile(
  turn: CaverunTurn,
  tile: Tile,
  printed: readonly string[],
): TileVerdict | undefined {
  const [ours, theirs] = [lookOf(picture(turn.after)[tile])!, lookOf(printed[tile])];
  if (!theirs) return undefined;
  const [heading] = HEADINGS.find(([, ...looks]) => looks.includes(ours) || looks.includes(theirs))!;
  return { heading, ...explainLooks(turn, tile, ours, theirs) };
}

function explainLooks(turn: CaverunTurn, tile: Tile, ours: Look, theirs: Look): TileVerdict {
  const involves = (look: Look): boolean => ours === look || theirs === look;
  if (involves('hidden') && !involves('lava') && ours !== 'player')
    return explainSight(turn, tile, ours === 'hidden');

  const should = `${CAVE.label(tile)} should show ${NOUNS[ours]}, not ${NOUNS[theirs]}.`;
  const last = (wanted: (fact: CaverunFact) => boolean): Moment<CaverunState, CaverunFact> | undefined =>
    turn.moments.findLast(({ fact }) => wanted(fact));
  if (involves('lava') && ours !== 'player') {
    if (last(({ rule }) => rule === 'lava-evolved'))
      return { rule: 'lava-evolved', sentence: [should, ...explainLava(turn, tile)].join(' ') };
    if (theirs === 'hidden') return { sentence: `${should} Lava shows in darkness and in shadow.` };
  }
  const named = (...rules: RuleName[]): ReturnType<typeof last> => last(({ rule }) => rules.includes(rule));
  const moment =
    (ours === 'player' && named('life-lost', 'respawned', 'out-of-breath', 'dash-cancelled')) ||
    (involves('boulder') &&
      (last((fact) => RULES[fact.rule].phase === 'Boulders' && concerns(fact, tile)) ?? named('won'))) ||
    (involves('open exit') && named('exits-opened')) ||
    // The tile that a step leaves was settled earlier.
    last((fact) => concerns(fact, tile) && (fact.rule !== 'stepped' || involves('player')));
  const explanation = because(should, moment);
  // Whatever rule a program has missed, it shows as a step that goes wrong.
  return explanation.rule === 'stepped' ? { sentence: explanation.sentence } : explanation;
}

function because(sentence: string, moment: Moment<CaverunState, CaverunFact> | undefined): TileVerdict {
  return moment
    ? { rule: moment.fact.rule, sentence: `${sentence} ${describeFact(moment.fact, moment.state)}` }
    : { sentence };
}

function explainSight(turn: CaverunTurn, tile: Tile, isHidden: boolean): TileVerdict {
  const { after } = turn;
  const [light] = factsOf(turn, 'light-limited');
  const should = `${CAVE.label(tile)} should be ${isHidden ? 'hidden' : 'visible'}`;
  if (after.shadows && !light?.hidden.has(tile)) {
    const ray = castRay(after.player, tile, opaqueTiles(after));
    return { rule: 'shadows-cast', sentence: `${should}: ${describeRay(ray)}.` };
  }
  if (!light) return { sentence: `${should}: illumination and shadows are both off.` };
  return { rule: 'light-limited', sentence: `${should}: ${describeDistance(after, tile)}.` };
}
