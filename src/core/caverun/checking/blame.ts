import type { Moment } from '../../game.ts';
import type { Tile } from '../../grid.ts';
import { describeFact, NOUNS } from '../describe.ts';
import { describeDistance, describeRay, explainLava } from '../explain.ts';
import { type CaverunFact, type CaverunTurn, concerns, type RuleName } from '../facts.ts';
import { CAVE } from '../layer.ts';
import { beyondLight } from '../light.ts';
import { print } from '../messages.ts';
import { type Look, lookOf, picture } from '../picture.ts';
import { RULES } from '../rules.ts';
import { castRay, opaqueTiles } from '../shadows.ts';
import type { CaverunState } from '../state.ts';

/** The rule that another program most likely missed, and what it should have done. */
export interface Blame {
  readonly rule: RuleName;
  readonly sentence: string;
  readonly tile?: Tile;
}

type CaverunMoment = Moment<CaverunState, CaverunFact>;

/** For a line that should have been printed. */
export function blameMissingLine(turn: CaverunTurn, line: string, instead: string | undefined): Blame {
  const prints = ({ fact, state }: CaverunMoment): boolean => {
    let text = '';
    print(fact, state, { say: (said) => void (text += said), show: () => {} });
    return text.includes(line);
  };
  const moment = turn.moments.find(prints);
  const sentence = `It should print "${line}"${instead === undefined ? '' : `, not "${instead}"`}.`;
  if (!moment) return { rule: mainRule(turn), sentence };
  return { rule: moment.fact.rule, sentence: `${sentence} ${describeFact(moment.fact, moment.state)}` };
}

/** For a board that differs from ours. */
export function blameBoard(turn: CaverunTurn, theirs: string): Blame {
  const { after } = turn;
  const ours = picture(after);
  const wrong = CAVE.tiles.filter((tile) => ours[tile] !== theirs[tile]);
  // A misplaced player moves the light, and a misplaced boulder its shadow, so causes come before darkness.
  const urgency = (tile: Tile): number => {
    const looks = [lookOf(ours[tile]), lookOf(theirs[tile])];
    return tile === after.player ? 0 : looks.includes('hidden') && !looks.includes('lava') ? 2 : 1;
  };
  const [tile] = wrong.sort((a, b) => urgency(a) - urgency(b));
  if (tile === undefined) {
    const rule = turn.moments.some(({ fact }) => fact.rule === 'life-lost') ? 'life-lost' : mainRule(turn);
    return { rule, sentence: `The board should show "Lives: ${after.lives}".` };
  }
  return { ...blameTile(turn, tile, lookOf(ours[tile])!, lookOf(theirs[tile])), tile };
}

/** The rule that says most about a turn: the one of the latest stage, leaving aside how the board is lit. */
export function mainRule({ moments }: CaverunTurn): RuleName {
  const rules = moments.map(({ fact }) => fact.rule);
  const ending = rules.find((rule) => rule === 'won');
  const telling = rules.filter((rule) => !['light-limited', 'shadows-cast', 'lava-in-shadow'].includes(rule));
  return (
    ending ?? telling.reduce((a, b) => (RULES[b].stage > RULES[a].stage ? b : a), telling[0] ?? 'spawned')
  );
}

function blameTile(turn: CaverunTurn, tile: Tile, ours: Look, theirs: Look | undefined): Blame {
  const { after } = turn;
  const place = CAVE.label(tile);
  const involves = (look: Look): boolean => ours === look || theirs === look;
  if (involves('hidden') && !involves('lava') && ours !== 'player')
    return blameSight(after, tile, ours === 'hidden');

  const should = `${place} should show ${NOUNS[ours]}${theirs ? `, not ${NOUNS[theirs]}` : ''}.`;
  const last = (wanted: (fact: CaverunFact) => boolean): CaverunMoment | undefined =>
    turn.moments.findLast(({ fact }) => wanted(fact));
  if (involves('lava') && ours !== 'player' && last(({ rule }) => rule === 'lava-evolved')) {
    return { rule: 'lava-evolved', sentence: [should, ...explainLava(turn, tile)].join(' ') };
  }
  const moment =
    (involves('boulder')
      ? last((fact) => RULES[fact.rule].phase === 'Boulders' && concerns(fact, tile))
      : undefined) ??
    (involves('boulder') ? last(({ rule }) => rule === 'won') : undefined) ??
    (involves('open exit') ? last(({ rule }) => rule === 'exits-opened') : undefined) ??
    (ours === 'player'
      ? last(({ rule }) => ['respawned', 'out-of-breath', 'dash-cancelled'].includes(rule))
      : undefined) ??
    last((fact) => concerns(fact, tile));
  if (!moment) return { rule: mainRule(turn), sentence: should };
  return { rule: moment.fact.rule, sentence: `${should} ${describeFact(moment.fact, moment.state)}` };
}

function blameSight(state: CaverunState, tile: Tile, hidden: boolean): Blame {
  const { player, lightRadius, shadows } = state;
  const should = `${CAVE.label(tile)} should be ${hidden ? 'hidden' : 'visible'}`;
  if (shadows && !beyondLight(state).has(tile)) {
    return {
      rule: 'shadows-cast',
      sentence: `${should}: ${describeRay(castRay(player, tile, opaqueTiles(state)))}.`,
    };
  }
  if (lightRadius === 0)
    return { rule: 'light-set', sentence: `${should}: illumination and shadows are both off.` };
  return { rule: 'light-limited', sentence: `${should}: ${describeDistance(state, tile)}.` };
}
